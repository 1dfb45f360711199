// This module shows a game's ending, and a cheer.

/** @import { Board } from "./board.js" */
/** @import { Card } from "./card.js" */
/** @import { Game } from "./game.js" */

import { byId, create, reducedMotion, write } from "./dom.js";

const WREATH = { launchMs: 1500, flightMs: 900, lapMs: 40_000, steps: 72 };
const CONFETTI = 70;

export class Ending {
  #timer = 0;
  /** @type {Animation[]} */
  #animations = [];
  /** @type {Card[]} */
  #wreath = [];
  #game;
  #board;

  /**
   * @param {Game} game
   * @param {Board} board
   * @param {AbortSignal} signal
   */
  constructor(game, board, signal) {
    this.#game = game;
    this.#board = board;
    signal.addEventListener("abort", () => this.reset());
  }

  draw() {
    const { ending } = this.#game.table;
    if (!ending || this.#game.reel.showing) return;
    for (const [id, words] of Object.entries(ending)) write(id, words);
    this.#overlap();
    this.#timer ||= setTimeout(() => this.#begin(), this.#board.restsAt - performance.now());
  }

  reset() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    for (const animation of this.#animations.splice(0)) animation.cancel();
    this.#wreath = [];
    byId("places").classList.remove("cleared");
    byId("ending").hidden = true;
  }

  #begin() {
    byId("ending").hidden = false;
    byId("ending").focus();
    if (this.#game.table.state !== "won" || reducedMotion.matches) return;
    this.#weaveWreath();
    for (let n = 0; n < CONFETTI; n++) throwConfetti(n);
  }

  /** The cards leave the foundations one by one, and circle the result. */
  #weaveWreath() {
    const { width, height } = this.#board.layout;
    const felt = byId("felt");
    const centre = { x: (felt.clientWidth - width) / 2, y: (felt.clientHeight - height) / 2 };
    const across = Math.min(centre.x, 380) - width * 0.26;
    const down = Math.min(centre.y - height * 0.1, 300, across * 1.5);
    /** @param {number} turns */
    const pose = (turns) => {
      const angle = turns * 2 * Math.PI;
      const [x, y] = [centre.x + across * Math.sin(angle), centre.y - down * Math.cos(angle)];
      return { translate: `${x}px ${y}px`, rotate: `${turns}turn` };
    };
    const cards = Object.values(this.#board.piles).flat();
    const woven = WREATH.launchMs + WREATH.flightMs;
    for (const [n, { element, index }] of cards.entries()) {
      const start = n / cards.length;
      const delay = ((12 - (index % 13) + start) / 13) * WREATH.launchMs;
      const lap = Array.from({ length: WREATH.steps + 1 }, (_, s) =>
        pose(start + s / WREATH.steps),
      );
      const easing = "cubic-bezier(0.3, 1.35, 0.5, 1)";
      this.#animations.push(
        element.animate(pose(start), {
          delay,
          duration: WREATH.flightMs,
          easing,
          fill: "forwards",
        }),
        element.animate(lap, { delay: woven, duration: WREATH.lapMs, iterations: Infinity }),
      );
    }
    this.#wreath = cards;
    this.#overlap();
    byId("places").classList.add("cleared");
  }

  /** Each card of the wreath lies on the one before, whatever pile the board thinks it is in. */
  #overlap() {
    for (const [n, { element }] of this.#wreath.entries()) element.style.zIndex = String(n + 1);
  }
}

/** @param {number} n */
function throwConfetti(n) {
  const { clientWidth, clientHeight } = byId("felt");
  const x = Math.random() * clientWidth;
  const flight = {
    translate: [`${x}px -30px`, `${x + (Math.random() - 0.5) * 160}px ${clientHeight}px`],
    rotate: ["1 1 0.4 0turn", `1 1 0.4 ${2 + Math.random() * 4}turn`],
    opacity: [1, 1, 1, 0],
  };
  const timing = { delay: Math.random() * 1800, duration: 2200 + Math.random() * 1600 };
  release(create("i", { className: `confetti tint-${n % 4}` }), flight, timing);
}

/** @param {string} name */
export function applaud(name) {
  const rise = reducedMotion.matches ? {} : { translate: ["0 0", "0 -15vh"] };
  const bubble = create("span", { className: "applause", textContent: `👏 ${name}` });
  release(bubble, { ...rise, opacity: [0, 1, 1, 1, 0] }, { duration: 2600, easing: "ease-out" });
}

/**
 * @param {HTMLElement} element
 * @param {PropertyIndexedKeyframes} flight
 * @param {KeyframeAnimationOptions} timing
 */
function release(element, flight, timing) {
  byId("sky").append(element);
  element.animate(flight, timing).onfinish = () => element.remove();
}
