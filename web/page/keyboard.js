// For the keyboard and screen readers, an unseen button lies over each card that shows.

/** @import { Board } from "./board.js" */
/** @import { Card } from "./card.js" */
/** @import { Point } from "./layout.js" */
/** @import { Game } from "./game.js" */
/** @import { Hello, Move, Pile } from "./protocol.js" */
/** @typedef {{label: string[], spot: Point, card?: Card, height?: number}} Stop */
/**
 * A cursor is a place among the buttons. `depth` counts from the pile's top card.
 * @typedef {{pile: Pile, depth: number}} Cursor
 */

import { byId, create, moveTo, shake } from "./dom.js";
import { clamp } from "./layout.js";
import { STOCK, TALON, WASTE } from "./piles.js";
import { isSecondTap } from "./taps.js";

/** @type {Record<string, string>} */
const SHORTCUTS = { z: "undo", y: "redo", h: "hint" };

export class Keyboard {
  /** @type {Map<Pile, HTMLElement>} */
  #groups = new Map();
  /**
   * This says where the card that has been picked up lies, and where it may go.
   * @type {Cursor & {moves: Move[]} | null}
   */
  #held = null;
  #revision = 0;
  /** @type {Cursor} */
  #cursor;
  #hello;
  #game;
  #board;

  /**
   * @param {Hello} hello
   * @param {Game} game
   * @param {Board} board
   * @param {AbortSignal} signal
   */
  constructor(hello, game, board, signal) {
    this.#hello = hello;
    this.#game = game;
    this.#board = board;
    const { reserve, foundations, columns } = hello.shape;
    for (const pile of [...reserve, ...foundations, ...columns, TALON]) {
      const ariaLabel = hello.pileNames[pile] ?? hello.words.talon;
      this.#groups.set(pile, create("div", { role: "group", ariaLabel, className: pile }));
    }
    this.#cursor = { pile: reserve[0] ?? columns[0], depth: 0 };
    byId("piles").replaceChildren(...this.#groups.values());
    addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  draw() {
    if (this.#revision !== this.#game.table.revision) this.#putBack();
    this.#revision = this.#game.table.revision;
    const hadFocus = byId("piles").contains(document.activeElement);
    for (const [pile, group] of this.#groups) this.#drawPile(pile, group);
    const { pile, depth } = this.#cursor;
    this.#point(this.#groups.get(pile)?.hidden ? this.#successorOf(pile) : pile, depth, hadFocus);
  }

  /**
   * Choose where the cursor goes when its pile is gone. On the stock, one more Enter would draw.
   * @param {Pile} pile
   */
  #successorOf(pile) {
    const [{ layout }, { covered }] = [this.#board, this.#game.table];
    const isFree = (/** @type {Pile} */ each) =>
      layout.rowOf(each) !== undefined && !covered.includes(each);
    return (pile !== TALON && this.#nearest(pile, isFree)) || STOCK;
  }

  /**
   * @param {Pile} pile
   * @param {(other: Pile) => boolean} isWanted
   * @returns {Pile | undefined}
   */
  #nearest(pile, isWanted) {
    const { layout } = this.#board;
    const distance = (/** @type {Pile} */ other) => {
      const [from, to] = [layout.origin(pile), layout.origin(other)];
      return Math.hypot(to.x - from.x, to.y - from.y);
    };
    const wanted = this.#board.pilesInSight().filter(isWanted);
    return wanted.sort((a, b) => distance(a) - distance(b))[0];
  }

  /**
   * Buttons are kept from move to move, so that a screen reader keeps its place.
   * @param {Pile} pile
   * @param {HTMLElement} group
   */
  #drawPile(pile, group) {
    const stops = this.#stops(pile);
    group.hidden = !stops.length;
    while (group.children.length > stops.length) group.firstElementChild?.remove();
    while (group.children.length < stops.length) group.prepend(this.#button(pile));
    for (const [n, button] of this.#buttons(pile).entries()) {
      const { label, spot, height } = stops[n];
      button.ariaLabel = label.filter(Boolean).join(", ");
      const isHeld = this.#held?.pile === pile && this.#held.depth === stops.length - 1 - n;
      button.ariaPressed = isHeld ? "true" : null;
      moveTo(button, spot);
      button.style.height = height ? `${height}px` : "";
    }
  }

  /**
   * List what the cursor can rest on in a pile, the top card last.
   * @param {Pile} pile
   * @returns {Stop[]}
   */
  #stops(pile) {
    const [board, { words, cardNames, pileNames, shape }] = [this.#board, this.#hello];
    if (pile === TALON) {
      return board.talon.minis.map((mini) => ({
        label: [cardNames[mini.face], words.talon, mini.inReach ? "" : words.outOfReach],
        spot: mini.spot,
        card: board.cardOf(mini),
      }));
    }
    if (!board.pilesInSight().includes(pile)) return [];
    const isCovered = this.#game.table.covered.includes(pile);
    const [cards, hidden] = [board.piles[pile], board.faceDown(pile)];
    const isColumn = board.layout.isColumn(pile);
    const showing = cards.slice(hidden).slice(isColumn ? 0 : pile === WASTE ? -shape.fan : -1);
    const beneath = hidden ? words.faceDown.replace("{count}", String(hidden)) : "";
    if (!showing.length) {
      const label = [cards.length ? "" : words.empty, pileNames[pile], beneath];
      return [{ label, spot: board.topOf(pile) }];
    }
    return showing.map((card, n) => ({
      label: [
        cardNames[card.face ?? -1],
        pileNames[pile],
        n ? "" : beneath,
        isCovered ? words.outOfReach : "",
      ],
      spot: card.spot,
      card,
      height: isColumn ? showing[n + 1]?.spot.y - card.spot.y : 0,
    }));
  }

  /** @param {Pile} pile */
  #button(pile) {
    const button = create("button", { type: "button", tabIndex: -1 });
    const depth = () => this.#buttons(pile).reverse().indexOf(button);
    button.onfocus = () => this.#point(pile, depth(), false);
    button.onclick = () => {
      if (isSecondTap()) return;
      const chosen = depth();
      const card = this.#cardAt(pile, chosen);
      this.#game.whenReady(() => {
        if (this.#cardAt(pile, chosen) === card) this.#activate(pile, chosen);
      });
    };
    return button;
  }

  /**
   * @param {Pile} pile
   * @param {number} depth
   */
  #cardAt(pile, depth) {
    return this.#stops(pile).at(-1 - depth)?.card;
  }

  /** @param {Pile} pile */
  #buttons(pile) {
    return [...(this.#groups.get(pile)?.querySelectorAll("button") ?? [])];
  }

  /**
   * Tab stops at this one button of them all.
   * @param {Pile} pile
   * @param {number} depth
   * @param {boolean} focus
   */
  #point(pile, depth, focus) {
    const buttons = this.#buttons(pile).reverse();
    this.#cursor = { pile, depth: clamp(depth, 0, buttons.length - 1) };
    const button = buttons[this.#cursor.depth];
    for (const other of byId("piles").querySelectorAll("button")) {
      other.tabIndex = other === button ? 0 : -1;
    }
    if (focus) button.focus({ preventScroll: true });
  }

  /**
   * A card with one move plays it. One with several is picked up, and its best place is offered.
   * @param {Pile} pile
   * @param {number} depth
   */
  #activate(pile, depth) {
    const game = this.#game;
    if (!game.playable) return;
    const [held, card] = [this.#held?.moves ?? [], this.#cardAt(pile, depth)];
    const own = card ? game.movesOf(card.pile, card.index) : [];
    const moves = held.length ? held.filter((move) => move.to === pile) : own;
    this.#putBack();
    if (pile === STOCK && !held.length) {
      game.draw();
    } else if (moves.length === 1) {
      game.play(moves[0]);
    } else if (card && moves.length) {
      const mini = pile === TALON ? this.#board.talon.of(card.face) : undefined;
      const places = moves.map((move) => move.to);
      this.#held = { pile, depth, moves };
      this.#board.light(places, mini ? [mini] : this.#board.runFrom(card));
      game.say(game.words.pickPlace);
      this.#point(moves[0].to, 0, true);
    } else {
      if (card && !held.length) shake(this.#board.runFrom(card));
      game.say(game.words.nothingMoved);
    }
  }

  #putBack() {
    if (this.#held) this.#board.light([]);
    this.#held = null;
  }

  /**
   * Step left or right: among the held card's places, along the stock's row, or to the next pile.
   * @param {1 | -1} step
   */
  #walk(step) {
    const { pile, depth } = this.#cursor;
    if (!this.#held && pile === TALON && this.#buttons(TALON)[depth - step]) {
      return this.#point(TALON, depth - step, true);
    }
    const shown = [...this.#groups.keys()].filter((each) => !this.#groups.get(each)?.hidden);
    const piles = this.#held?.moves.map((move) => move.to) ?? shown;
    const next = piles[(piles.indexOf(pile) + step + piles.length) % piles.length];
    this.#point(next, next === TALON && step > 0 ? Infinity : 0, true);
  }

  /**
   * Step up or down a pile, or a spread's rows. The stock's row lies under the columns.
   * @param {1 | -1} step
   */
  #climb(step) {
    const [{ pile, depth }, { layout }] = [this.#cursor, this.#board];
    const isAtFoot = layout.isColumn(pile) && depth + step < 0;
    if (this.#held) return;
    if (pile === TALON) {
      if (step > 0) this.#point(layout.isSpread ? STOCK : this.#hello.shape.columns[0], 0, true);
    } else if (layout.isSpread) {
      const isThatWay = (/** @type {Pile} */ other) =>
        (layout.origin(pile).y - layout.origin(other).y) * step > 0;
      this.#point(this.#nearest(pile, isThatWay) ?? pile, 0, true);
    } else if (isAtFoot && this.#buttons(TALON).length) {
      this.#point(TALON, Infinity, true);
    } else {
      this.#point(pile, depth + step, true);
    }
  }

  #escape() {
    const held = this.#held;
    this.#putBack();
    this.#game.say("");
    if (held) this.#point(held.pile, held.depth, true);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [key, game] = [event.key.toLowerCase(), this.#game];
    const isChord = event.ctrlKey || event.metaKey;
    if (event.altKey || (isChord && key !== "z" && key !== "y")) return;
    if (document.querySelector("dialog[open]")) return;
    if (["d", "enter", " "].includes(key) && game.reel.hurry()) {
      // The key was aimed at cards that were still moving, so it only brings them to rest.
    } else if (key === "arrowleft" || key === "arrowright") {
      this.#walk(key === "arrowleft" ? -1 : 1);
    } else if (key === "arrowup" || key === "arrowdown") {
      this.#climb(key === "arrowup" ? 1 : -1);
    } else if (key === "escape") {
      this.#escape();
    } else if (key === "d" && this.#groups.has(STOCK)) {
      if (!(game.dealsToColumns && event.repeat)) game.whenReady(() => this.#activate(STOCK, 0));
    } else if (key in SHORTCUTS && byId(SHORTCUTS[key]).offsetParent) {
      byId(isChord && event.shiftKey ? "redo" : SHORTCUTS[key]).click();
    } else {
      return;
    }
    event.preventDefault();
  }
}
