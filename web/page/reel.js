// One press can play many moves. The reel shows the positions between them, one after another.

/** @import { Cards, Piles } from "./protocol.js" */

import { reducedMotion } from "./dom.js";
import { STOCK } from "./piles.js";

/** A drawn card stays long enough to be read, unless the whole press would then drag. */
const PACE_MS = { draw: 300, move: 140, whole: 2400 };

export class Reel {
  /** @type {{cards: Cards, ms: number}[]} */
  #frames = [];
  #timer = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @returns {Cards | undefined} */
  get showing() {
    return this.#frames[0]?.cards;
  }

  /**
   * @param {Cards[]} steps
   * @param {(piles: Piles) => boolean} isForeseen picks out the step that the page already shows
   */
  start(steps, isForeseen) {
    clearTimeout(this.#timer);
    /** @type {Cards[]} */
    const whole = [];
    for (const step of reducedMotion.matches ? [] : steps) {
      whole.push({ ...step, piles: { ...whole.at(-1)?.piles, ...step.piles } });
    }
    const foreseen = whole.findIndex(({ piles }) => isForeseen(piles));
    const frames = whole.slice(Math.max(0, foreseen)).map((cards, n, all) => {
      const draws = stockOf(cards) !== stockOf(all[n + 1] ?? all[n - 1] ?? cards);
      return { cards, ms: draws ? PACE_MS.draw : PACE_MS.move };
    });
    const haste = Math.min(1, PACE_MS.whole / frames.reduce((sum, { ms }) => sum + ms, 0));
    this.#frames = frames.map(({ cards, ms }) => ({ cards, ms: ms * haste }));
    this.#schedule();
  }

  /** Jump to the end, and say whether anything was left to show. */
  hurry() {
    if (!this.showing) return false;
    clearTimeout(this.#timer);
    this.#frames = [];
    this.#onChange();
    return true;
  }

  #schedule() {
    if (!this.showing) return;
    this.#timer = setTimeout(() => {
      this.#frames.shift();
      this.#schedule();
      this.#onChange();
    }, this.#frames[0].ms);
  }
}

/** @param {Cards} cards */
function stockOf({ piles }) {
  return piles[STOCK]?.length;
}
