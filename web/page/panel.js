// The panel is all that surrounds the cards: figures, status, votes, buttons and people.

/** @import { Game } from "./game.js" */
/** @import { Audience, Hello } from "./protocol.js" */

import { applaud } from "./celebration.js";
import { byId, create, write } from "./dom.js";
import { isSecondTap } from "./taps.js";

const TICK_MS = 250;
const VOTES_SHOWN = 3;

export class Panel {
  #cheers;
  #votesDrawn = "";
  /** The server's clock is this far ahead of the page's. */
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
      byId(act).onclick = () => game.request(act);
    }
    document.body.classList.toggle("by-vote", game.table.byVote);
    if (game.table.byVote) {
      byId("undo").onclick = () => game.table.canUndo && game.order("vote", { move: "undo" });
      byId("resign").onclick = () => game.order("vote", { move: "quit" });
    }
    byId("finish").onclick = () => isSecondTap() || game.order("finish");
    const ticker = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticker));
  }

  draw() {
    const { table } = this.#game;
    const isOpen = table.state === "open";
    document.body.dataset.role = table.role;
    byId("felt").dataset.revision = String(table.revision);
    byId("felt").ariaBusy = String(this.#game.busy || Boolean(this.#game.reel.showing));
    write("standing", table.standing);
    byId("private").hidden = !table.private;
    write("moves", String(table.count));
    byId("record").hidden = table.best === null;
    write("best", clock(table.best ?? 0));
    this.#drawVotes();
    this.#drawStatus();
    byId("undo").classList.toggle("gold", isOpen && table.stuck);
    const enabled = { undo: table.canUndo, redo: table.canRedo, hint: table.canHint, resign: true };
    for (const [id, can] of Object.entries(enabled))
      byId(id).ariaDisabled = String(!(isOpen && can));
    this.#tick();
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

  /** Its room is fixed, so that no card moves: long words get smaller instead. */
  #drawStatus() {
    const [{ table, remark }, status] = [this.#game, byId("status")];
    write("headline", remark.replaceAll("`", "") || table.status[0]);
    write("detail", remark && !table.byVote ? "" : table.status[1]);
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

  /** A vote belongs to the table that shows it, so a press never waits for a later one. */
  #drawVotes() {
    const game = this.#game;
    const { state, votes, canFinish } = game.table;
    const finishes = state === "open" && !game.watching && canFinish;
    byId("finish").hidden = !finishes;
    const own = votes.find((vote) => vote.mine)?.token ?? game.ownVote;
    const all = state === "open" && !finishes ? votes : [];
    const shown = all.filter(({ token }, place) => place < VOTES_SHOWN || token === own);
    const drawn = JSON.stringify([all, own]);
    if (drawn === this.#votesDrawn) return;
    this.#votesDrawn = drawn;
    const chips = shown.map(({ token, name, count, words }) => {
      const chip = create("button", { ariaLabel: words, ariaPressed: String(token === own) });
      chip.append(create("span", { textContent: name }), create("b", { textContent: `${count}` }));
      chip.onclick = () =>
        isSecondTap() || game.order(game.watching ? "vote" : "take", { move: token });
      return chip;
    });
    const others = all.length - shown.length;
    byId("votes").replaceChildren(...chips, ...(others ? [`+${others}`] : []));
  }

  #drawCheers() {
    const { cheers, cheerers } = this.#game.table;
    write("cheers", cheers ? `👏 ${cheers}` : "");
    if (cheers > this.#cheers) applaud(cheerers[0] ?? "");
    this.#cheers = cheers;
  }
}

/** @param {number} milliseconds */
function clock(milliseconds) {
  const seconds = Math.floor(Math.max(0, milliseconds) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  /** @param {number} part */
  const padded = (part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
