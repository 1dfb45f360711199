// The board keeps the cards on the felt.

/** @import { Face, Hello, Pile, Piles } from "./protocol.js" */
/** @import { Game } from "./game.js" */
/** @import { Point } from "./layout.js" */

import { Card, GLIDE_MS } from "./card.js";
import { byId, create, moveTo, Picture, reducedMotion } from "./dom.js";
import { Layout } from "./layout.js";
import { mayBe, STOCK, WASTE } from "./piles.js";
import { Talon } from "./talon.js";

const PROCESSION_MS = { each: 55, whole: 1700, deal: 800 };

export class Board {
  /** @type {Record<Pile, Card[]>} */
  piles = {};
  /** By this time, the cards now on their way will all have landed. */
  restsAt = 0;
  talon = new Talon();
  /** @type {Map<Pile, Picture>} */
  #places = new Map();
  #tray = create("div", { className: "tray" });
  #stockCount = create("span", { className: "count" });
  /** @type {Pile[]} */
  #targets = [];
  /** @type {{element: HTMLElement}[]} */
  #picked = [];
  #hello;
  #game;

  /**
   * @param {Hello} hello
   * @param {Game} game
   */
  constructor(hello, game) {
    this.#hello = hello;
    this.#game = game;
    for (const [pile, art] of Object.entries(hello.places)) {
      const place = new Picture("place");
      place.show(art);
      place.element.dataset.place = pile;
      if (hello.shape.discards.includes(pile)) place.element.dataset.caption = hello.words.discards;
      if (pile === WASTE) place.element.dataset.caption = hello.words.waste;
      this.#places.set(pile, place);
      this.piles[pile] = [];
    }
    const places = [...this.#places.values()].map((place) => place.element);
    byId("places").replaceChildren(this.#tray, ...places);
    this.layout = this.#measure();
    this.#deal();
  }

  resize() {
    this.layout = this.#measure();
    this.#withoutGliding(() => this.draw());
  }

  /** @param {number} [spread] the time over which the cards that change pile set off */
  draw(spread = PROCESSION_MS.whole) {
    const { table } = this.#game;
    const { piles, covered } = this.#game.shown;
    if (table.talon.length !== this.layout.talon.spots.length) this.layout = this.#measure();
    const travellers = this.#reassign(piles);
    const delays = this.#procession(travellers, spread);
    const deck = (table.fourColour ?? this.#hello.fourColour) ? "4" : "2";
    for (const [pile, cards] of Object.entries(this.piles)) {
      const hidden = this.faceDown(pile);
      const spots = this.layout.spots(pile, cards.length, hidden, piles);
      for (const [index, card] of cards.entries()) {
        const layer = this.layout.layerOf(pile) ?? index;
        Object.assign(card, { pile, index, layer, spot: spots[index] });
        card.element.classList.toggle("shaded", index >= hidden && covered.includes(pile));
        card.front = `face-${card.face}-${deck}`;
        Object.assign(card.element.dataset, { pile, index });
        const showing = index >= hidden && card.face !== null;
        const buried = !this.layout.isColumn(pile) && index > 0;
        card.element.classList.toggle("flat", buried && isSamePoint(spots[index], spots[0]));
        card.settle(showing ? `${card.spot.art}-${card.face}-${deck}` : "back", {
          flies: travellers.has(card),
          delay: delays.get(card) ?? 0,
        });
      }
    }
    this.talon.draw(table.talon, piles, this.layout.talon, deck);
    this.#drawStock();
    this.cover();
    this.#mark();
  }

  /** @param {Pile} pile */
  faceDown(pile) {
    const { faceDown } = this.#game.reel.showing ?? this.#game.table;
    return pile === STOCK ? this.piles[pile].length : (faceDown[pile] ?? 0);
  }

  /** A card that another lies on shows only its index, however far apart they are spread. */
  cover() {
    for (const [pile, cards] of Object.entries(this.piles)) {
      const isColumn = this.layout.isColumn(pile);
      for (const [n, card] of cards.entries()) {
        card.element.classList.toggle("covered", isColumn && cards[n + 1]?.held === card.held);
      }
    }
  }

  /**
   * Light up where the cards in hand may go.
   * @param {Pile[]} targets
   * @param {{element: HTMLElement}[]} [picked] those cards, if they stay where they lie
   */
  light(targets, picked = []) {
    this.#targets = targets;
    this.#picked = picked;
    this.#mark();
  }

  /**
   * Say where a pile's top card lies, or its empty place.
   * @param {Pile} pile
   * @returns {Point}
   */
  topOf(pile) {
    return this.piles[pile].at(-1)?.spot ?? this.layout.origin(pile);
  }

  /**
   * Find the pile at a point of the felt, and its uppermost card there.
   * @param {Point} point
   * @returns {{pile: Pile, card?: Card} | undefined}
   */
  at({ x, y }) {
    const { width, height } = this.layout;
    const slack = width * 0.05;
    /** @param {Point} corner */
    const covers = (corner) =>
      Math.abs(x - corner.x - width / 2) <= width / 2 + slack &&
      y >= corner.y &&
      y <= corner.y + height;
    for (const pile of this.pilesInSight().reverse()) {
      const card = this.piles[pile].findLast((each) => covers(each.spot));
      if (card || covers(this.layout.origin(pile))) return { pile, card };
    }
    return undefined;
  }

  /** A spread's place is gone once its card is. */
  pilesInSight() {
    const isGone = (/** @type {Pile} */ pile) =>
      this.layout.rowOf(pile) !== undefined && !this.piles[pile].length;
    return Object.keys(this.piles).filter((pile) => !isGone(pile));
  }

  /**
   * List a card and those that would move with it.
   * @param {Card} card
   */
  runFrom(card) {
    return this.layout.isColumn(card.pile) ? this.piles[card.pile].slice(card.index) : [card];
  }

  /**
   * Find the card that a small one stands for, unless it has just been played.
   * @param {{face: number}} mini
   */
  cardOf({ face }) {
    return this.#hello.shape.reserve
      .flatMap((pile) => this.piles[pile])
      .find((card) => card.face === face);
  }

  #measure() {
    const felt = byId("felt");
    const layout = new Layout(
      this.#hello.shape,
      felt.clientWidth,
      felt.clientHeight,
      this.#game.table.talon.length,
    );
    felt.style.setProperty("--card", `${layout.width}px`);
    for (const [pile, place] of this.#places) {
      moveTo(place.element, layout.origin(pile));
      place.element.hidden = layout.rowOf(pile) !== undefined;
    }
    const { foundations, discards } = this.#hello.shape;
    const homes = [...foundations, ...discards].map((pile) => layout.origin(pile));
    this.#tray.hidden = !homes.length;
    if (!homes.length) return layout;
    const [first, last] = [homes[0], homes[homes.length - 1]];
    moveTo(this.#tray, first);
    this.#tray.style.width = `${last.x - first.x + layout.width}px`;
    this.#tray.style.height = `${last.y - first.y + layout.height}px`;
    return layout;
  }

  /** Every card starts face down in one heap, and is dealt from there. */
  #deal() {
    const cards = Object.values(this.#game.shown.piles).flatMap((faces) =>
      faces.map(() => new Card()),
    );
    const heap = STOCK in this.piles ? STOCK : this.#hello.shape.foundations[0];
    this.piles[""] = cards;
    byId("cards").replaceChildren(...cards.map((card) => card.element), this.#stockCount);
    this.#withoutGliding(() => {
      for (const card of cards) moveTo(card.element, this.layout.origin(heap));
    });
    this.draw(PROCESSION_MS.deal);
  }

  /**
   * Give each place in `wanted` a card, moving as few as possible, and return those that moved.
   * @param {Piles} wanted
   */
  #reassign(wanted) {
    /** @type {Card[]} */
    const loose = [];
    for (const [pile, cards] of Object.entries(this.piles)) {
      const faces = wanted[pile] ?? [];
      const parting = cards.findIndex(
        (card, n) => n >= faces.length || !mayBe(card.face, faces[n]),
      );
      if (parting >= 0) loose.push(...cards.splice(parting).reverse());
    }
    delete this.piles[""];
    const travellers = new Set(loose);
    /** @type {((card: Card, face: Face) => boolean)[]} */
    const likenesses = [
      (card, face) => face !== null && card.face === face,
      (card, face) => mayBe(card.face, face),
      () => true,
    ];
    for (const isLike of likenesses) {
      for (const [pile, faces] of Object.entries(wanted)) {
        for (const [n, face] of faces.entries()) {
          const found = this.piles[pile][n] ? -1 : loose.findIndex((card) => isLike(card, face));
          if (found >= 0) [this.piles[pile][n]] = loose.splice(found, 1);
        }
      }
    }
    for (const [pile, faces] of Object.entries(wanted)) {
      for (const [n, face] of faces.entries()) this.piles[pile][n].face = face;
    }
    return travellers;
  }

  /**
   * A run travels as one. Cards bound for several piles, or for home, go one after another.
   * @param {Set<Card>} travellers
   * @param {number} spread
   */
  #procession(travellers, spread) {
    const bound = Object.entries(this.piles)
      .filter(([pile]) => pile !== STOCK && pile !== WASTE)
      .flatMap(([pile, cards]) => cards.map((card, index) => ({ card, pile, index })))
      .filter(({ card }) => travellers.has(card));
    const destinations = new Set(bound.map(({ pile }) => pile));
    const homeward = bound.some(({ pile }) => this.#hello.shape.foundations.includes(pile));
    /** @type {Map<Card, number>} */
    const delays = new Map();
    if (reducedMotion.matches || !(destinations.size > 1 || homeward)) return delays;
    const step = Math.min(PROCESSION_MS.each, spread / bound.length);
    bound.sort((a, b) => a.index - b.index);
    for (const [turn, { card }] of bound.entries()) delays.set(card, turn * step);
    this.restsAt = performance.now() + bound.length * step + GLIDE_MS;
    return delays;
  }

  #drawStock() {
    const stock = this.piles[STOCK];
    this.#stockCount.hidden = !stock?.length || this.#game.table.state === "won";
    if (!stock) return;
    this.#stockCount.textContent = String(stock.length);
    moveTo(this.#stockCount, this.topOf(STOCK));
    const turnsOver = this.#game.table.draw.some(([, to]) => to === STOCK);
    this.#places.get(STOCK)?.show(turnsOver ? "redeal" : this.#hello.places[STOCK]);
  }

  #mark() {
    for (const marked of byId("felt").querySelectorAll("[data-mark]")) {
      marked.removeAttribute("data-mark");
    }
    /** @type {(pile: Pile, size: number, mark: string) => void} */
    const outline = (pile, size, mark) => {
      const cards = this.piles[pile]?.slice(-size) ?? [];
      for (const marked of cards.length ? cards : [this.#places.get(pile)]) {
        marked?.element.setAttribute("data-mark", mark);
      }
    };
    const { hint, votes, trap } = this.#game.table;
    if (this.#game.reel.showing) return;
    const isInPlay = this.#targets.length || this.#game.unconfirmed;
    const proposal = isInPlay ? null : (hint ?? votes[0]?.move);
    if (proposal) {
      const mini = this.talon.of(proposal.card);
      if (mini) mini.element.dataset.mark = "from";
      else outline(proposal.from, proposal.size, "from");
      outline(proposal.to, 1, "to");
    }
    if (trap) {
      const trapped = this.talon.of(trap.card) ?? this.piles[trap.from].at(-trap.size);
      trapped?.element.setAttribute("data-mark", "trap");
    }
    for (const pile of this.#targets) outline(pile, 1, "target");
    for (const { element } of this.#picked) element.dataset.mark = "picked";
  }

  /** @param {() => void} change */
  #withoutGliding(change) {
    const layer = byId("cards");
    layer.classList.add("still");
    change();
    layer.getBoundingClientRect(); // This applies the change before transitions come back.
    layer.classList.remove("still");
  }
}

/**
 * @param {Point} one
 * @param {Point} other
 */
function isSamePoint(one, other) {
  return one.x === other.x && one.y === other.y;
}
