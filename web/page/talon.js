// The seen stock is a row of small cards, as in chat. Taking one takes the card it stands for.

/** @import { Layout, Point } from "./layout.js" */
/** @import { Face, Piles, Table } from "./protocol.js" */

import { byId, moveTo, Picture } from "./dom.js";
import { WASTE } from "./piles.js";

/** @typedef {{face: number, inReach: boolean, spot: Point, element: HTMLElement}} Mini */

export class Talon {
  /** @type {Mini[]} */
  minis = [];
  /** @type {Picture[]} */
  #pictures = [];
  #size = { width: 0, height: 0 };

  constructor() {
    byId("talon").replaceChildren();
  }

  /**
   * @param {Table["talon"]} talon
   * @param {Piles} piles
   * @param {Layout["talon"]} layout
   * @param {string} deck
   */
  draw(talon, piles, layout, deck) {
    this.#size = layout;
    byId("felt").style.setProperty("--mini", `${layout.width}px`);
    for (const spare of this.#pictures.splice(talon.length)) spare.element.remove();
    this.minis = talon.map(([face, inReach], n) => {
      this.#pictures[n] ??= new Picture("mini");
      const { element } = this.#pictures[n];
      this.#pictures[n].show(`fanned-${face}-${deck}`);
      element.classList.toggle("far", !inReach);
      element.classList.toggle("drawn", n < piles[WASTE].length);
      moveTo(element, layout.spots[n]);
      if (!element.isConnected) byId("talon").append(element);
      return { face, inReach, spot: layout.spots[n], element };
    });
  }

  /** @param {Point} point */
  at({ x, y }) {
    const { width, height } = this.#size;
    return this.minis.find(
      ({ spot }) =>
        x >= spot.x && x < spot.x + width && Math.abs(y - spot.y - height / 2) < height / 2 + 3,
    );
  }

  /** @param {Face | undefined} face */
  of(face) {
    return this.minis.find((mini) => mini.face === face);
  }
}
