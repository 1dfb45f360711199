const SVG = "http://www.w3.org/2000/svg";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
export function create(tag, properties = {}) {
  return Object.assign(document.createElement(tag), properties);
}

/**
 * Words only ever reach the page as text. Unchanged ones are left, or they would be read out again.
 * @param {string} id
 * @param {string} words
 */
export function write(id, words) {
  if (byId(id).textContent !== words) byId(id).textContent = words;
}

/** This card-shaped element shows one picture of the sheet. */
export class Picture {
  #use = document.createElementNS(SVG, "use");

  /** @param {string} className */
  constructor(className) {
    const svg = document.createElementNS(SVG, "svg");
    svg.append(this.#use);
    this.element = create("div", { className });
    this.element.append(svg);
  }

  /** @param {string} name */
  show(name) {
    if (this.element.dataset.art === name) return;
    this.element.dataset.art = name;
    this.#use.setAttribute("href", `#${name}`);
  }
}

/**
 * @param {HTMLElement} element
 * @param {{x: number, y: number}} point
 */
export function moveTo(element, { x, y }) {
  element.style.translate = `${x}px ${y}px`;
}

/** @param {{element: HTMLElement}[]} cards */
export function shake(cards) {
  const sway = [0, -7, 6, -4, 2, 0].map((x) => ({ transform: `translateX(${x}px)` }));
  const blink = { opacity: [1, 0.55, 1] };
  for (const { element } of cards) {
    element.animate(reducedMotion.matches ? blink : sway, { duration: 320, id: "shake" });
  }
}

export async function loadPictures() {
  const sheet = await (await fetch(new URL("cards.svg", import.meta.url))).text();
  byId("icons").after(new DOMParser().parseFromString(sheet, "image/svg+xml").documentElement);
}
