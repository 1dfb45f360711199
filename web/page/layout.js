// A layout says where piles and cards go. Lengths in capitals are in card widths.

/** @import { Pile, Piles, Shape } from "./protocol.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {art: "face" | "tight" | "fanned"}} Spot */
/**
 * A plan gives a game's size, in pitches and card widths, and each pile's cell in the grid.
 * @typedef {{across: number, down: number, sides: boolean, rows: number, top: number,
 *   cells: Map<Pile, [number, number]>}} Plan
 */

import { WASTE } from "./piles.js";

const HEIGHT = 1.4;
const ROW = HEIGHT + 0.1;
const BELOW_TOP = 0.24;
const STEP = { up: 0.5, tight: 0.42, least: 0.27, down: 0.19, leastDown: 0.06, fan: 0.46 };
/** Where there is room, even small cards show enough for a fingertip. */
const FINGERTIP = { px: 26, step: 0.7 };
const MINI = { widestPx: 36, narrowestPx: 26, height: 1.72, shareOfFelt: 0.075 };
/** A spread steps down from row to row, and leaves an aisle before the reserve. */
const SPREAD = { step: 0.56, aisle: 0.3 };
/**
 * Cards this small overlap along their rows, to grow. At any less than two thirds of a card apart,
 * one would lie on cards of the row behind that it does not cover.
 */
const CROWDED = { belowPx: 42, pitch: 0.67 };
const WIDEST_PX = 112;
/** The familiar arrangement gives way only if its cards are small, and another's are larger. */
const SMALL_PX = 76;
const WORTH_CHANGING = 1.1;

/** @param {Shape} shape */
function depthOf(shape) {
  return HEIGHT + (shape.deep ? 3.9 : 1.7);
}

/**
 * The reserve and foundations go above one or two rows of columns.
 * @param {Shape} shape
 * @param {number} rows
 * @param {boolean} [wide] the foundations keep to one row, even if it outgrows the columns
 * @returns {Plan}
 */
function stacked(shape, rows, wide = false) {
  const { columns, foundations, reserve } = shape;
  const perRow = Math.ceil(columns.length / rows);
  const taken = reserve.length + (shape.fan > 1 ? 1 : 0);
  const homes = wide || taken + foundations.length <= perRow ? foundations.length : 4;
  const across = Math.max(perRow, taken + homes);
  const top = Math.ceil(foundations.length / homes) * ROW + BELOW_TOP;
  const indent = (across - perRow) / 2;
  const cells = new Map([
    ...grid(reserve, (n) => [n, 0]),
    ...grid(foundations, (n) => [across - homes + (n % homes), Math.floor(n / homes)]),
    ...grid(columns, (n) => [indent + (n % perRow), Math.floor(n / perRow)]),
  ]);
  return { across, down: top + rows * depthOf(shape), sides: false, rows, top, cells };
}

/**
 * The reserve and foundations go at either side, which leaves the columns the whole height.
 * @param {Shape} shape
 * @returns {Plan}
 */
function flanked(shape) {
  const { columns, foundations, reserve } = shape;
  const aisle = 0.3;
  const right = 1 + columns.length + 2 * aisle;
  const cells = new Map([
    ...grid(reserve, (n) => [0, n]),
    ...grid(foundations, (n) => [right + Math.floor(n / 4), n % 4]),
    ...grid(columns, (n) => [1 + aisle + n, 0]),
  ]);
  const across = right + Math.ceil(foundations.length / 4);
  return { across, down: 4 * ROW - 0.1, sides: true, rows: 1, top: 0, cells };
}

/**
 * The cards overlap, and the reserve goes in a row below them or in a column beside them.
 * @param {Shape} shape
 * @param {boolean} sides
 * @param {number} [pitch] the distance along a row from card to card
 * @returns {Plan}
 */
function spreadOut({ columns, spread, reserve }, sides, pitch = 1) {
  const wide = (Math.max(...spread.map(([, x]) => x)) / 2) * pitch + 1;
  const foot = Math.max(...spread.map(([row]) => row)) * SPREAD.step + 1;
  const indent = sides && reserve.length ? Math.ceil(reserve.length / 2) + SPREAD.aisle : 0;
  const first = (wide - reserve.length) / 2;
  const cells = new Map([
    ...grid(columns, (n) => [indent + (spread[n][1] / 2) * pitch, spread[n][0] * SPREAD.step]),
    ...grid(reserve, (n) =>
      sides ? [Math.floor(n / 2), n % 2] : [first + n, foot + SPREAD.aisle],
    ),
  ]);
  const down = (sides ? foot : foot + SPREAD.aisle + 1) * ROW;
  return { across: indent + wide, down, sides: false, rows: 1, top: 0, cells };
}

/**
 * The reserve goes in the two top corners, if the spread leaves them empty. A lone stock and waste
 * are never parted.
 * @param {Shape} shape
 * @returns {Plan[]}
 */
function cornered(shape) {
  const plan = spreadOut({ ...shape, reserve: [] }, true);
  const half = Math.ceil(shape.reserve.length / 2);
  const isClear = [...plan.cells.values()].every(
    ([x, y]) => y >= 1 || (x >= half && x + 1 <= plan.across - half),
  );
  const right = plan.across - shape.reserve.length;
  const corners = grid(shape.reserve, (n) => [n < half ? n : right + n, 0]);
  return isClear && half > 1 ? [{ ...plan, cells: new Map([...plan.cells, ...corners]) }] : [];
}

/**
 * @param {Shape} shape
 * @param {(plan: Plan) => number} fit the width of a card under a plan
 */
function inSpread(shape, fit) {
  const usual = largest(fit, spreadOut(shape, false), spreadOut(shape, true), ...cornered(shape));
  const crowded = spreadOut(shape, false, CROWDED.pitch);
  return fit(usual) < CROWDED.belowPx && fit(crowded) > fit(usual) * 1.25 ? crowded : usual;
}

/**
 * Choose the plan for a game of columns.
 * @param {Shape} shape
 * @param {(plan: Plan) => number} fit the width of a card under a plan
 */
function inColumns(shape, fit) {
  const usual = largest(fit, stacked(shape, 1), stacked(shape, 1, true));
  const wraps = !shape.deep && shape.columns.length > 8;
  const other = largest(fit, flanked(shape), stacked(shape, wraps ? 2 : 1));
  return fit(usual) < SMALL_PX && fit(other) > fit(usual) * WORTH_CHANGING ? other : usual;
}

/**
 * @param {(plan: Plan) => number} fit
 * @param {Plan[]} plans
 */
function largest(fit, ...plans) {
  return plans.sort((a, b) => fit(b) - fit(a))[0];
}

/**
 * @param {Pile[]} piles
 * @param {(n: number) => [number, number]} cellOf
 * @returns {[Pile, [number, number]][]}
 */
function grid(piles, cellOf) {
  return piles.map((pile, n) => [pile, cellOf(n)]);
}

/**
 * Small cards lie along the felt's foot, in two lines if it is narrow and tall.
 * @param {number} count
 * @param {{width: number, height: number, span: number, margin: number}} felt
 * @param {number} [most] the cards are sized for a row this long, if it is longer
 */
function footRow(count, { width, height, span, margin }, most = 0) {
  const longest = Math.max(count, most);
  const lines = height > width && longest * MINI.narrowestPx > span ? 2 : Math.sign(longest);
  const perLine = Math.ceil(longest / lines);
  const pitch = Math.floor(
    Math.min(span / (perLine || 1), MINI.widestPx, height * MINI.shareOfFelt),
  );
  const line = Math.round(pitch * MINI.height) + 4;
  const spots = Array.from({ length: count }, (_, n) => ({
    x: Math.round((width - perLine * pitch) / 2 + (n % perLine) * pitch),
    y: Math.round(height - margin - (lines - Math.floor(n / perLine)) * line + 4),
  }));
  return { spots, width: pitch, height: line - 4, depth: lines * line };
}

export class Layout {
  /** @type {Map<Pile, Point>} */
  #origins = new Map();
  #shape;
  #sides;

  /**
   * @param {Shape} shape
   * @param {number} width
   * @param {number} height
   * @param {number} talon how many small cards lie at the foot
   */
  constructor(shape, width, height, talon) {
    const margin = Math.max(4, Math.min(width, height) * 0.016);
    const felt = { width, height, span: width - 2 * margin, margin };
    // A spread keeps room for its longest seen stock, so that the row never reaches a card.
    const room = { x: felt.span, y: height - 2 * margin - footRow(shape.seenRow, felt).depth };
    const isSpread = shape.spread.length > 0;
    const gap = shape.columns.length > 8 && (shape.deep || isSpread) ? 0.05 : 0.09;
    /** @param {Plan} plan */
    const fit = (plan) =>
      Math.min(room.x / (plan.across * (1 + gap) - gap), room.y / plan.down, WIDEST_PX);
    const plan = isSpread ? inSpread(shape, fit) : inColumns(shape, fit);

    const card = Math.floor(fit(plan));
    const pitch = Math.min((room.x - card) / (plan.across - 1), card * (isSpread ? 1.08 : 1.22));
    const left = (width - card - pitch * (plan.across - 1)) / 2;
    this.#shape = shape;
    this.isSpread = isSpread;
    this.foundations = shape.foundations;
    this.#sides = plan.sides;
    this.width = card;
    this.height = card * HEIGHT;
    const span = plan.sides ? pitch * shape.columns.length : room.x;
    this.talon = footRow(talon, { ...felt, span }, shape.seenRow);
    /** Each column may fill this height. */
    this.depth = (room.y - plan.top * card - this.talon.depth) / plan.rows;
    const top = margin + (isSpread ? (room.y - plan.down * card) * 0.4 : 0);
    for (const [pile, [across, down]] of plan.cells) {
      const y = this.isColumn(pile) ? plan.top * card + down * this.depth : down * ROW * card;
      this.#origins.set(pile, { x: Math.round(left + across * pitch), y: Math.round(top + y) });
    }
  }

  /** @param {Pile} pile */
  isColumn(pile) {
    return !this.#shape.spread.length && this.#shape.columns.includes(pile);
  }

  /**
   * Return a pile's row, if it is one card of a spread. Each row lies on the one before.
   * @param {Pile} pile
   * @returns {number | undefined}
   */
  rowOf(pile) {
    return this.#shape.spread[this.#shape.columns.indexOf(pile)]?.[0];
  }

  /**
   * In a spread, each card lies above those that were dealt before it.
   * @param {Pile} pile
   */
  layerOf(pile) {
    return this.rowOf(pile) === undefined ? undefined : this.#shape.columns.indexOf(pile);
  }

  /** @param {Pile} pile */
  origin(pile) {
    return /** @type {Point} */ (this.#origins.get(pile));
  }

  /**
   * @param {Pile} pile
   * @param {number} count
   * @param {number} faceDown
   * @param {Piles} piles
   * @returns {Spot[]}
   */
  spots(pile, count, faceDown, piles) {
    const { x, y } = this.origin(pile);
    const places = Array.from({ length: count }, (_, n) => n);
    if (this.isColumn(pile)) {
      const { down, up } = this.#steps(faceDown, count - faceDown);
      return places.map((n) => ({
        x,
        y: Math.round(y + Math.min(n, faceDown) * down + Math.max(0, n - faceDown) * up),
        art: up < STEP.tight * this.width && n < count - 1 ? "tight" : "face",
      }));
    }
    if (pile === WASTE) {
      const first = Math.max(0, count - this.#shape.fan);
      return places.map((n) => {
        const offset = Math.round(Math.max(0, n - first) * STEP.fan * this.width);
        if (this.#sides) return { x, y: y + offset, art: "face" };
        return { x: x + offset, y, art: n >= first && n < count - 1 ? "fanned" : "face" };
      });
    }
    return places.map(() => ({ x, y, art: this.#isOverlapped(pile, piles) ? "fanned" : "face" }));
  }

  /**
   * @param {Pile} pile
   * @param {Piles} piles
   */
  #isOverlapped(pile, piles) {
    const next = this.#shape.columns[(this.layerOf(pile) ?? Number.NaN) + 1];
    if (!piles[next]?.length || this.rowOf(next) !== this.rowOf(pile)) return false;
    return this.origin(next).x - this.origin(pile).x < this.width;
  }

  /**
   * A long column first squeezes its face-down cards, then the rest, then its last card's foot.
   * @param {number} hidden
   * @param {number} shown
   */
  #steps(hidden, shown) {
    const room = (this.depth - this.height) / this.width - 0.16;
    const covered = Math.max(shown - 1, 1);
    const down = clamp((room - covered * STEP.tight) / (hidden || 1), STEP.leastDown, STEP.down);
    const share = (room - hidden * down) / covered;
    const most = clamp(FINGERTIP.px / this.width, STEP.up, FINGERTIP.step);
    const up = clamp(share, Math.min(STEP.least, share + (HEIGHT - 0.5) / covered), most);
    return { down: down * this.width, up: up * this.width };
  }
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}
