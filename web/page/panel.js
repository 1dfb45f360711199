// All that surrounds the cards: figures, status, buttons and people.

/** @import { Game } from "./game.js" */
/** @import { Audience, Hello, Order } from "./protocol.js" */

import { applaud } from "./celebration.js";
import { byId, create, write } from "./dom.js";

const TICK_MS = 250;

export class Panel {
  #cheers;
  #offered = "";
  /** The server's clock less the page's. */
  #skew;
  #game;

  /**
   * @param {Hello} hello
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  constructor(hello, game, signal) {
    this.#game = game;
    this.#cheers = game.table.cheers;
    this.#skew = hello.now - Date.now();
    document.documentElement.lang = hello.language;
    document.title = hello.title;
    write("title", hello.title);
    for (const element of document.querySelectorAll("[data-word]")) {
      element.textContent = hello.words[element.getAttribute("data-word") ?? ""];
    }
    for (const act of /** @type {const} */ (["undo", "redo", "hint", "cheer"])) {
      byId(act).onclick = () => this.#order(act);
    }
    this.#listGames(hello);
    byId("sentences").replaceChildren(
      ...hello.guide.map((textContent) => create("li", { textContent })),
    );
    opens(byId("rules"), byId("guide"));
    byId("offers").replaceChildren();
    const ticker = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticker));
  }

  draw() {
    const { table } = this.#game;
    const isOpen = table.state === "open";
    document.body.dataset.role = table.role;
    byId("felt").dataset.revision = String(table.revision);
    byId("felt").ariaBusy = String(this.#game.busy);
    write("standing", table.standing);
    write("moves", String(table.count));
    byId("record").hidden = table.best === null;
    write("best", clock(table.best ?? 0));
    this.#drawStatus();
    byId("undo").classList.toggle("gold", isOpen && table.stuck);
    const enabled = { undo: table.canUndo, redo: table.canRedo, hint: table.canHint };
    for (const [id, can] of Object.entries(enabled))
      byId(id).ariaDisabled = String(!(isOpen && can));
    this.#tick();
    this.#drawOffers();
    this.#drawCheers();
  }

  /** @param {Audience} audience */
  drawAudience({ count, names }) {
    const others = count - names.length;
    const listed = names.join(", ") + (others ? ` +${others}` : "");
    byId("audience").hidden = !count;
    write(
      "watchers",
      this.#game.words.watching.replace("{names}", () => listed),
    );
  }

  /**
   * @param {Order["act"]} act
   * @param {Partial<Order>} [details]
   */
  #order(act, details) {
    const game = this.#game;
    if (game.table.state === "open" || act === "cheer" || act === "new") {
      game.whenReady(() => game.order(act, details));
    }
  }

  /** @param {Hello} hello */
  #listGames({ variants, variant }) {
    const buttons = Object.entries(variants).map(([key, title]) =>
      create("button", {
        textContent: title,
        className: key === variant ? "gold" : "",
        autofocus: key === variant,
        onclick: () => this.#order("new", { variant: key }),
      }),
    );
    byId("variants").replaceChildren(...buttons);
    opens(byId("new"), byId("games"));
    byId("again").onclick = () => this.#order("new", { variant });
  }

  /** Its room is fixed, so that no card moves: long words get smaller instead. */
  #drawStatus() {
    const [{ table, remark }, status] = [this.#game, byId("status")];
    write("headline", remark.replaceAll("`", "") || table.status[0]);
    write("detail", remark ? "" : table.status[1]);
    status.className = table.stuck && !remark ? "stuck" : "";
    if (status.scrollHeight > status.clientHeight + 1) status.classList.add("long");
  }

  #tick() {
    const { state, startedAt, endsAt, time } = this.#game.table;
    const now = Date.now() + this.#skew;
    const running = state === "open" && startedAt !== null;
    write("clock", clock(running ? now - startedAt : time));
    byId("limit").hidden = !(running && endsAt);
    write("left", clock((endsAt ?? 0) - now));
  }

  /** @returns {[label: string, style: string, press: () => void][]} */
  #offers() {
    const { table, words, watching, remark } = this.#game;
    if (table.state !== "open") return [];
    if (!watching && table.canFinish) return [[words.finish, "gold", () => this.#order("finish")]];
    const { hint, votes } = table;
    if (hint || table.stuck || remark) return [];
    return votes.map(({ words = "", token }) => [
      `💡 ${words}`,
      "vote",
      () => this.#order(watching ? "vote" : "take", { move: token }),
    ]);
  }

  #drawOffers() {
    const offers = this.#offers();
    const { role, votes, hint } = this.#game.table;
    const offered = JSON.stringify([role, votes, hint, offers]);
    if (offered === this.#offered) return;
    this.#offered = offered;
    byId("offers").replaceChildren(
      ...offers.map(([textContent, className, onclick]) =>
        create("button", { textContent, className, onclick }),
      ),
    );
  }

  #drawCheers() {
    const { cheers, cheerers } = this.#game.table;
    write("cheers", cheers ? `👏 ${cheers}` : "");
    if (cheers > this.#cheers) applaud(cheerers[0] ?? "");
    this.#cheers = cheers;
  }
}

/**
 * Any press closes the dialog again.
 * @param {HTMLElement} button
 * @param {HTMLElement} element
 */
function opens(button, element) {
  const dialog = /** @type {HTMLDialogElement} */ (element);
  button.onclick = () => dialog.showModal();
  dialog.onclick = () => dialog.close();
}

/** @param {number} milliseconds */
function clock(milliseconds) {
  const seconds = Math.floor(Math.max(0, milliseconds) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  /** @param {number} part */
  const padded = (part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
