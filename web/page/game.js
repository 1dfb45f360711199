// The page knows the server's last word on the game, and one order that it has yet to answer.
// No rule lives here. A move is legal if the server listed it.

/** @import { Cards, Done, Face, Move, OpenGame, Order, Pile, Piles, Table } from "./protocol.js" */

import { lookAlike, mayBe, STOCK, WASTE } from "./piles.js";
import { Reel } from "./reel.js";

const DRAW = "d";
const MAX_WAITING = 6;
/** Each of these moves the revision on, so the server plays a second copy as nothing. */
const SAFE_TO_REPEAT = ["move", "take", "undo", "redo", "finish", "quit"];
/** These can still be asked once a game is over. */
const AFTERWARDS = ["cheer", "new"];

/**
 * This order has no answer yet. `sent` is false if no socket was open to take it, and `adds` is
 * the piles that it puts cards on, as they would then be.
 * @typedef {{order: Order, sent: boolean, repeated: boolean, adds: [Pile, Face[]][]}} Pending
 */
/** @typedef {{act: () => void, drop?: () => void}} Intent */

export class Game extends EventTarget {
  /** This is said in place of the status, until the next order or news. */
  remark = "";
  /** @type {(order: Order, openGames: OpenGame[]) => void} */
  onNoRoom = () => {};
  reel = new Reel(() => this.dispatchEvent(new Event("change")));
  /** The server names only a few voters of each move, so the page remembers its own vote too. */
  ownVote = "";
  /** @type {Pending | null} */
  #pending = null;
  /** @type {Intent[]} */
  #waiting = [];
  #send;

  /**
   * @param {Table} table
   * @param {(order: Order) => boolean} send
   * @param {Record<string, string>} words
   */
  constructor(table, send, words) {
    super();
    this.table = table;
    this.words = words;
    this.#send = send;
  }

  get watching() {
    return this.table.role === "watcher";
  }

  get playable() {
    const { state, trap, takesVotes } = this.table;
    return state === "open" && !trap && (!this.watching || takesVotes);
  }

  /** A draw then changes the whole table, where one to the waste is often wanted twice over. */
  get dealsToColumns() {
    return !(WASTE in this.table.piles);
  }

  get busy() {
    return this.#pending !== null;
  }

  /** This move is shown, though the server has not confirmed it. */
  get unconfirmed() {
    const order = this.#pending?.order;
    const plays = order?.act === "move" || order?.act === "take";
    return plays && order.revision === this.table.revision ? order.move : undefined;
  }

  /** @returns {Cards} */
  get shown() {
    return this.reel.showing ?? { ...this.table, piles: this.#foreseen() };
  }

  /** @returns {Piles} */
  #foreseen() {
    const token = this.unconfirmed;
    if (!token) return this.table.piles;
    const piles = structuredClone(this.table.piles);
    const move = this.table.moves.find((each) => each.token === token);
    if (token === DRAW) {
      for (const [from, to, count] of this.table.draw) {
        piles[to].push(...piles[from].splice(-count).reverse());
      }
    } else if (move?.card !== undefined) {
      const talon = this.table.talon.map(([card]) => card);
      const place = talon.indexOf(move.card);
      piles[WASTE] = talon.slice(0, place);
      piles[STOCK] = talon.slice(place + 1).reverse();
      piles[move.to].push(move.card);
    } else if (move?.discard) {
      piles[move.discard].push(...piles[move.from].splice(-1), ...piles[move.to].splice(-1));
    } else if (move) {
      piles[move.to].push(...piles[move.from].splice(-move.size));
    }
    return piles;
  }

  /**
   * List the moves of a card with those that lie on it, best first.
   * @param {Pile} pile
   * @param {number} index
   */
  movesOf(pile, index) {
    if (this.unconfirmed || this.reel.showing) return [];
    const size = this.table.piles[pile].length - index;
    return this.table.moves.filter((move) => move.from === pile && move.size === size);
  }

  /**
   * What is legal next is not known until the server answers, so a quick hand's intents queue.
   * @param {Intent["act"]} act
   * @param {Intent["drop"]} [drop] called instead, if the table is no longer what the hand expected
   */
  whenReady(act, drop) {
    this.reel.hurry();
    if (!this.busy) act();
    else if (this.#waiting.length < MAX_WAITING) this.#waiting.push({ act, drop });
    else drop?.();
  }

  /**
   * Send an order that does not depend on the position, and so can wait its turn.
   * @param {Order["act"]} act
   * @param {Partial<Order>} [details]
   */
  request(act, details) {
    this.whenReady(() => this.order(act, details));
  }

  /** Where a row offers the stock's cards and no draw is listed, that row is the way to them. */
  draw() {
    const offersRow = this.table.moves.some((move) => move.card !== undefined);
    if (offersRow && !this.table.draw.length) this.say(this.words.noDraw);
    else this.play({ token: DRAW });
  }

  /** @param {Pick<Move, "token">} move */
  play({ token }) {
    this.order(this.watching ? "vote" : "move", { move: token });
  }

  /**
   * @param {Order["act"]} act
   * @param {Partial<Order>} details
   */
  order(act, details = {}) {
    if (this.busy || !(this.table.state === "open" || AFTERWARDS.includes(act))) return;
    this.reel.hurry();
    const order = { act, game: this.table.id, revision: this.table.revision, ...details };
    this.#pending = { order, sent: this.#send(order), repeated: false, adds: [] };
    this.#pending.adds = Object.entries(this.#foreseen()).filter(
      ([pile, faces]) => faces.length > this.table.piles[pile].length,
    );
    this.say("");
  }

  /** @param {string} remark */
  say(remark) {
    this.remark = remark;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Table} table */
  update(table) {
    const moved = table.revision !== this.table.revision;
    const hasNews = moved || String(table.status) !== String(this.table.status);
    if (moved) this.#showPress(table);
    this.table = table;
    this.say(hasNews ? "" : this.remark);
  }

  /** @param {Table} table */
  #showPress(table) {
    const foreseen = this.#foreseen();
    const isShownAlready = this.unconfirmed && lookAlike(foreseen, table.piles);
    this.ownVote = "";
    this.reel.start(isShownAlready ? [] : table.steps, (piles) => lookAlike(foreseen, piles));
    // A press that drew on by itself stopped at a card which the waiting hand has yet to see.
    if (table.steps.length && table.piles[STOCK]?.length !== foreseen[STOCK]?.length) {
      this.#dropWaiting();
    }
  }

  #dropWaiting() {
    for (const { drop } of this.#waiting.splice(0)) drop?.();
  }

  /** @param {Omit<Done, "type">} answer */
  settle({ refusal, stale, openGames }) {
    const pending = this.#pending;
    if (pending?.order.act === "new" && !refusal) return; // It is busy until the new game comes.
    if (pending?.order.act === "vote" && !refusal) this.ownVote = pending.order.move ?? "";
    this.#pending = null;
    this.say(stale && pending?.repeated ? this.#fateOf(pending) : (refusal ?? ""));
    if (pending && openGames.length) this.onNoRoom(pending.order, openGames);
    // What waits behind a move was aimed at a table with that move played.
    if (this.remark && pending?.order.act !== "why") this.#dropWaiting();
    if (this.#waiting.length) this.reel.hurry();
    while (this.#waiting.length && !this.busy) this.#waiting.shift()?.act();
  }

  /**
   * Explain an order that was repeated to a table that had moved on, by it or without it.
   * @param {Pending} pending
   */
  #fateOf({ sent, adds }) {
    if (!sent) return this.words.moveLost;
    const { piles, state } = this.table;
    const hasLanded = adds.every(([pile, faces]) =>
      faces.every((face, n) => n < piles[pile].length && mayBe(face, piles[pile][n])),
    );
    return state !== "open" || (adds.length && hasLanded) ? "" : this.words.moveUnsure;
  }

  /** After a reconnection, the last order may or may not have arrived. */
  resume() {
    if (!this.#pending) return;
    if (SAFE_TO_REPEAT.includes(this.#pending.order.act)) {
      this.#pending.repeated = true;
      // If the table has not moved on, this copy may be the one that is played.
      this.#pending.sent ||= this.#pending.order.revision === this.table.revision;
      this.#send(this.#pending.order);
    } else {
      this.#pending = null;
      this.settle({ refusal: null, stale: false, openGames: [] });
    }
  }
}
