// This module turns taps and drags into moves.

/** @import { Board } from "./board.js" */
/** @import { Card } from "./card.js" */
/** @import { Game } from "./game.js" */
/** @import { Point } from "./layout.js" */
/** @import { Mini } from "./talon.js" */
/**
 * A grip holds where a finger came down, where its cards lay, and where it has dragged the first.
 * @typedef {{id: number, start: Point, pile: string, card: Card, run: Card[], from: Point[],
 *   at?: Point, mini?: Mini}} Grip
 */

import { byId, shake } from "./dom.js";
import { STOCK, WASTE } from "./piles.js";
import { isSecondTap } from "./taps.js";

const TAP_SLOP_PX = 7;
/** A drop still counts this many card widths from a pile. */
const REACH = 0.95;

export class Pointer {
  /** @type {Grip | null} */
  #grip = null;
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
    const felt = byId("felt");
    felt.addEventListener("pointerdown", (event) => this.#press(event), { signal });
    // Chrome would take a quick drag for a fling, and spend the next tap on stopping it.
    felt.addEventListener("touchmove", (event) => event.preventDefault(), { signal });
    addEventListener("pointermove", (event) => this.#drag(event), { signal });
    addEventListener("pointerup", (event) => this.#lift(event), { signal });
    addEventListener("pointercancel", () => this.#cancel(), { signal });
  }

  /** The table has changed under the hand. */
  draw() {
    const grip = this.#grip;
    if (!grip?.at) return;
    if (this.#isIntact(grip)) this.#board.light(this.#movesOf(grip.card).map((move) => move.to));
    else this.#cancel();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (this.#grip || event.button !== 0) return;
    const start = onFelt(event);
    const aimedAt = this.#board.at(start)?.card;
    this.#game.reel.hurry();
    const { pile, card } = this.#board.at(start) ?? {};
    // A touch ends the showing of a long press, and acts only if its card is still there.
    if (card !== aimedAt || !this.#game.playable) return;
    const mini = card ? undefined : this.#board.talon.at(start);
    if (mini) {
      this.#pressMini(mini, event.pointerId, start);
    } else if (pile === STOCK) {
      if (!(this.#game.dealsToColumns && isSecondTap())) {
        this.#game.whenReady(() => this.#game.draw());
      }
    } else if (card && card.index >= this.#board.faceDown(card.pile)) {
      const top = this.#board.layout.isColumn(card.pile)
        ? card
        : this.#board.piles[card.pile].at(-1);
      const run = this.#board.runFrom(top ?? card);
      const from = run.map((each) => each.spot);
      this.#grip = { id: event.pointerId, start, pile: card.pile, card: run[0], run, from };
    }
  }

  /**
   * Its card comes to hand at full size.
   * @param {Mini} mini
   * @param {number} id
   * @param {Point} start
   */
  #pressMini(mini, id, start) {
    const card = this.#board.cardOf(mini);
    if (!card) return;
    const { width, height } = this.#board.layout;
    const from = [{ x: start.x - width / 2, y: start.y - height / 2 }];
    this.#grip = { id, start, pile: card.pile, card, run: [card], from, mini };
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const grip = this.#grip;
    if (grip?.id !== event.pointerId) return;
    const now = onFelt(event);
    const [dx, dy] = [now.x - grip.start.x, now.y - grip.start.y];
    const begins = !grip.at;
    if (begins && Math.hypot(dx, dy) < TAP_SLOP_PX) return;
    grip.at = { x: grip.from[0].x + dx, y: grip.from[0].y + dy };
    for (const [n, card] of grip.run.entries()) {
      card.carry({ x: grip.from[n].x + dx, y: grip.from[n].y + dy });
    }
    if (!begins) return;
    this.#board.cover();
    this.draw();
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    const grip = this.#grip;
    if (grip?.id !== event.pointerId) return;
    this.#grip = null;
    this.#board.light([]);
    const { at } = grip;
    if (!at && isSecondTap()) return;
    const play = () => {
      if (this.#game.playable && this.#isIntact(grip)) at ? this.#drop(grip, at) : this.#tap(grip);
      this.#release(grip);
    };
    this.#game.whenReady(play, () => this.#release(grip));
  }

  /** @param {Grip} grip */
  #release({ run }) {
    for (const card of run) if (card.held) card.release();
    this.#board.cover();
  }

  #cancel() {
    if (this.#grip) this.#release(this.#grip);
    this.#grip = null;
    this.#board.light([]);
  }

  /** @param {Grip} grip */
  #tap({ card, run, mini }) {
    const moves = this.#movesOf(card);
    const best = moves.find((move) => move.tap);
    if (best) return this.#game.play(best);
    shake(mini ? [mini] : run);
    if (moves.length) this.#game.say(this.#game.words.dragIt);
  }

  /**
   * @param {Grip} grip
   * @param {Point} at
   */
  #drop({ card, from }, at) {
    const to = this.#pileUnder(at, Math.hypot(at.x - from[0].x, at.y - from[0].y));
    const takesCards = to !== WASTE || this.#board.layout.isSpread;
    if (!to || !takesCards || [card.pile, STOCK].includes(to)) return;
    const [moves, homes] = [this.#movesOf(card), this.#board.layout.foundations];
    // A card that is dropped on any foundation goes to its own.
    const move =
      moves.find((each) => each.to === to) ??
      moves.find((each) => homes.includes(to) && homes.includes(each.to));
    const size = this.#game.table.piles[card.pile].length - card.index;
    const [drawsFrom, drawsTo] = this.#game.table.draw[0] ?? [];
    if (move) this.#game.play(move);
    else if (card.pile === drawsFrom && to === drawsTo) this.#game.draw();
    else this.#game.order("why", { drop: { from: card.pile, to, size } });
  }

  /**
   * Find the nearest pile, legal or not, unless the card is nearer to where it came from.
   * @param {Point} at
   * @param {number} travelled
   */
  #pileUnder(at, travelled) {
    const { layout } = this.#board;
    /** @param {string} pile */
    const distance = (pile) => {
      const [head, top] = [layout.origin(pile), this.#board.topOf(pile)];
      const foot = layout.isColumn(pile) ? head.y + layout.depth - layout.height : top.y;
      const above = Math.max(0, head.y - at.y, at.y - Math.max(foot, top.y));
      return Math.hypot(at.x - top.x, above * 0.75);
    };
    const piles = this.#board.pilesInSight();
    const [nearest] = piles.sort((a, b) => distance(a) - distance(b));
    return distance(nearest) < Math.min(layout.width * REACH, travelled) ? nearest : undefined;
  }

  /** @param {Card} card */
  #movesOf(card) {
    return this.#game.movesOf(card.pile, card.index);
  }

  /** @param {Grip} grip */
  #isIntact({ card, pile, run, mini }) {
    const isBuried = !mini && run.at(-1) !== this.#board.piles[pile].at(-1);
    return card.pile === pile && !isBuried;
  }
}

/** @param {PointerEvent} event */
function onFelt({ clientX, clientY }) {
  const { left, top } = byId("felt").getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}
