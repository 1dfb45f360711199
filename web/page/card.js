/** @import { Face, Pile } from "./protocol.js" */
/** @import { Point, Spot } from "./layout.js" */

import { moveTo, Picture, reducedMotion } from "./dom.js";

/** This matches the stylesheet's transition. */
export const GLIDE_MS = 240;
const TURN_MS = 90;
const IN_FLIGHT = 200;
const IN_HAND = 400;

/** A card keeps its element from pile to pile, so that it can glide. */
export class Card {
  /** @type {Face} */
  face = null;
  /** @type {Pile} */
  pile = "";
  index = 0;
  /** This says how high it lies among all the cards. */
  layer = 0;
  /** @type {Spot} */
  spot = { x: 0, y: 0, art: "face" };
  /** It shows this whole face in the hand, even if it lies face down. */
  front = "back";
  held = false;
  #picture = new Picture("card");
  #wanted = "back";
  #turning = false;
  #flying = false;
  #departure = 0;
  #landing = 0;
  #arrive = () => {};

  constructor() {
    this.element = this.#picture.element;
    this.#picture.show(this.#wanted);
  }

  /**
   * Go to `spot`, above the other cards if it is a journey to another pile.
   * @param {string} art
   * @param {{flies: boolean, delay: number}} journey
   */
  settle(art, { flies, delay }) {
    this.#arrive = () => {
      this.#departure = 0;
      if (this.held) return;
      this.#turnTo(art);
      this.#stack();
      moveTo(this.element, this.spot);
    };
    if (this.#departure && !flies) return; // It keeps its turn in a procession under way.
    clearTimeout(this.#departure);
    if (delay) this.#departure = setTimeout(() => this.#depart(), delay);
    else if (flies) this.#depart();
    else this.#arrive();
  }

  #depart() {
    this.#takeOff();
    this.#arrive();
  }

  /** @param {Point} point */
  carry(point) {
    this.held = true;
    this.#turnTo(this.front);
    this.element.classList.add("held");
    this.element.style.zIndex = String(IN_HAND + this.index);
    moveTo(this.element, point);
  }

  release() {
    this.held = false;
    this.element.classList.remove("held");
    this.#depart();
  }

  #takeOff() {
    this.#flying = true;
    clearTimeout(this.#landing);
    this.#landing = setTimeout(() => {
      this.#flying = false;
      if (!this.held && !this.#departure) this.#stack();
    }, GLIDE_MS);
  }

  #stack() {
    this.element.style.zIndex = String(this.layer + (this.#flying ? IN_FLIGHT : 1));
  }

  /** @param {string} art */
  async #turnTo(art) {
    const turns = (art === "back") !== (this.#wanted === "back");
    this.#wanted = art;
    if (this.#turning) return;
    if (turns && !reducedMotion.matches) {
      const edgeOn = { scale: ["1 1", "0 1.06"] };
      this.#turning = true;
      await this.element.animate(edgeOn, { duration: TURN_MS, easing: "ease-in" }).finished;
      this.#turning = false;
      this.element.animate(edgeOn, { duration: TURN_MS, easing: "ease-in", direction: "reverse" });
    }
    this.#picture.show(this.#wanted);
  }
}
