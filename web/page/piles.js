// These name the piles that the page treats specially, and compare what piles hold.

/** @import { Face, Piles } from "./protocol.js" */

export const STOCK = "s";
export const WASTE = "w";
/** The row of small cards is another way to reach those of the stock and waste. */
export const TALON = "talon";

/**
 * An unseen card may be any card.
 * @param {Face} one
 * @param {Face} other
 */
export function mayBe(one, other) {
  return one === other || one === null || other === null;
}

/**
 * @param {Piles} some
 * @param {Piles} others
 */
export function lookAlike(some, others) {
  return Object.entries(some).every(
    ([pile, faces]) =>
      faces.length === others[pile].length &&
      faces.every((face, n) => mayBe(face, others[pile][n])),
  );
}
