// Dialogs show the rules, offer a new game, and ask before one is given up.

/** @import { Game } from "./game.js" */
/** @import { Hello, OpenGame, Order } from "./protocol.js" */

import { byId, create, write } from "./dom.js";
import { isSecondTap } from "./taps.js";

const NEXT_DEAL = "next-deal";

export class Dialogs {
  #isPublic = /** @type {HTMLInputElement} */ (byId("public"));
  #game;

  /**
   * @param {Hello} hello
   * @param {Game} game
   */
  constructor({ guide, variants, variant, canBePublic }, game) {
    this.#game = game;
    byId("sentences").replaceChildren(...guide.map((textContent) => create("li", { textContent })));
    byId("variants").replaceChildren(
      ...Object.entries(variants).map(([key, textContent]) =>
        create("button", {
          textContent,
          className: key === variant ? "gold" : "",
          autofocus: key === variant,
          onclick: () => this.#deal({ variant: key }),
        }),
      ),
    );
    this.#isPublic.checked = canBePublic && !game.table.private;
    byId("privacy").hidden = !canBePublic;
    byId("rules").onclick = () => open("guide");
    byId("new").onclick = () => open("games");
    const next = game.table.byVote ? NEXT_DEAL : variant;
    byId("again").onclick = () => isSecondTap() || this.#deal({ variant: next });
    byId("quit").onclick = () => this.#confirm("", () => game.request("quit"));
    game.onNoRoom = (order, openGames) => this.#offerToMakeRoom(order, openGames);
  }

  draw() {
    byId("quit").hidden = this.#game.table.state !== "open";
  }

  /** @param {Partial<Order>} details */
  #deal(details) {
    this.#game.request("new", { public: this.#isPublic.checked, ...details });
  }

  /**
   * @param {Order} order
   * @param {OpenGame[]} openGames
   */
  #offerToMakeRoom({ variant }, openGames) {
    write("crowded-title", this.#game.remark);
    byId("open-games").replaceChildren(
      ...openGames.map(({ words, ...giveUp }) =>
        create("button", {
          textContent: words,
          onclick: () => this.#confirm(words, () => this.#deal({ variant, giveUp })),
        }),
      ),
    );
    open("crowded");
  }

  /**
   * @param {string} which names the game, if it is not the one on the table
   * @param {() => void} giveUp
   */
  #confirm(which, giveUp) {
    write("doomed", which);
    byId("yes").onclick = giveUp;
    open("confirm");
  }
}

/** @param {string} id */
function open(id) {
  /** @type {HTMLDialogElement} */ (byId(id)).showModal();
}

for (const dialog of document.querySelectorAll("dialog")) {
  /** Any press closes a dialog, except on its switch. */
  const close = (/** @type {Event} */ event) => {
    if (/** @type {Element} */ (event.target).closest("label")) return;
    if (isSecondTap()) event.stopPropagation();
    else dialog.close();
  };
  dialog.addEventListener("click", close, { capture: true });
}
