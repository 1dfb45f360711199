/** @import { Frame, Greeting, Hello, Table } from "./protocol.js" */

import { Board } from "./board.js";
import { Ending } from "./celebration.js";
import { Connection } from "./connection.js";
import { Dialogs } from "./dialogs.js";
import { byId, loadPictures, write } from "./dom.js";
import { enter, Refused } from "./door.js";
import { Game } from "./game.js";
import { Keyboard } from "./keyboard.js";
import { Panel } from "./panel.js";
import { Pointer } from "./pointer.js";

/** A scene is one game on the screen, from its deal until the session leads to another. */
class Scene {
  #life = new AbortController();

  /**
   * @param {Hello} hello
   * @param {Table} table
   * @param {Connection} connection
   */
  constructor(hello, table, connection) {
    const { signal } = this.#life;
    const game = new Game(table, (order) => connection.send(order), hello.words);
    this.game = game;
    this.panel = new Panel(hello, game, signal);
    this.panel.draw();
    const board = new Board(hello, game);
    const ending = new Ending(game, board, signal);
    const parts = [
      new Pointer(game, board, signal),
      new Keyboard(hello, game, board, signal),
      new Dialogs(hello, game),
      this.panel,
      ending,
    ];
    const drawParts = () => {
      for (const part of parts) part.draw();
    };
    game.addEventListener(
      "change",
      () => {
        board.draw();
        drawParts();
      },
      { signal },
    );
    const resizes = new ResizeObserver(() => {
      ending.reset();
      board.resize();
      drawParts();
    });
    resizes.observe(byId("felt"));
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  close() {
    this.#life.abort();
  }
}

class Page {
  /**
   * A connection's greeting waits here until its first table comes.
   * @type {Hello | undefined}
   */
  #hello;
  /** @type {Scene | undefined} */
  #scene;
  #connection;

  /** @param {Greeting} greeting */
  constructor(greeting) {
    this.#connection = new Connection(greeting, this);
  }

  /** @param {Frame} frame */
  receive(frame) {
    if (frame.type === "hello") this.#greet(frame);
    else if (frame.type === "table") this.#show(frame);
    else if (frame.type === "done") this.#scene?.game.settle(frame);
    else if (frame.type === "audience") this.#scene?.panel.drawAudience(frame);
    else announce("closed", frame.reason);
  }

  lost() {
    if (this.#scene) announce("offline", this.#scene.game.words.reconnecting);
  }

  /** @param {Hello} hello */
  #greet(hello) {
    this.#hello = hello;
    if (!import.meta.url.includes(hello.version)) location.reload(); // The bot has been upgraded.
  }

  /** @param {Table} table */
  #show(table) {
    const hello = this.#hello;
    this.#hello = undefined;
    if (hello) announce("live", "");
    if (hello && this.#scene?.game.table.id !== table.id) {
      this.#scene?.close();
      this.#scene = new Scene(hello, table, this.#connection);
      return;
    }
    this.#scene?.game.update(table);
    if (hello) this.#scene?.game.resume();
  }
}

/**
 * @param {"live" | "offline" | "closed"} state
 * @param {string} notice
 */
function announce(state, notice) {
  document.body.dataset.state = state;
  write("notice", notice.replaceAll("`", ""));
}

try {
  const [greeting] = await Promise.all([enter(), loadPictures()]);
  new Page(greeting);
} catch (error) {
  announce("closed", error instanceof Refused ? error.message : byId("stalled").textContent);
}
