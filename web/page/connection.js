/** @import { Frame, Greeting, Order } from "./protocol.js" */

/** The server closes with this code when the session leads to another game. */
const MOVED = 4000;
const RETRY_MS = { first: 250, longest: 4000 };
const ANSWER_MS = 8000;

/** This socket comes back by itself, until the server says goodbye. */
export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #wait = RETRY_MS.first;
  #watchdog = 0;
  #retry = 0;
  #greeting;
  #listener;

  /**
   * @param {Greeting} greeting
   * @param {{receive(frame: Frame): void, lost(): void}} listener
   */
  constructor(greeting, listener) {
    this.#greeting = greeting;
    this.#listener = listener;
    this.#open();
    // A spectator sends nothing, so would not notice that the old network's socket is dead.
    addEventListener("online", () => this.#socket && this.#reopen(true));
  }

  /**
   * @param {Order} order
   * @returns {boolean} false if it has certainly not left
   */
  send(order) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(order));
    // A phone that changes network leaves a socket that looks open and carries nothing.
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#reopen(), ANSWER_MS);
    return true;
  }

  #open() {
    const address = new URL("api/socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.onopen = () => socket.send(JSON.stringify(this.#greeting));
    socket.onmessage = ({ data }) => {
      for (const line of data.split("\n")) this.#receive(JSON.parse(line));
    };
    socket.onclose = ({ code }) => this.#reopen(code === MOVED);
    this.#socket = socket;
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "hello") this.#wait = RETRY_MS.first;
    if (frame.type === "done") clearTimeout(this.#watchdog);
    if (frame.type === "goodbye") {
      this.#abandon();
      this.#socket = undefined;
    }
    if (frame.type === "away") this.#reopen(false);
    this.#listener.receive(frame);
  }

  #reopen(atOnce = false) {
    this.#abandon();
    if (!atOnce) this.#listener.lost();
    this.#retry = setTimeout(
      () => this.#open(),
      atOnce ? 0 : this.#wait * (0.5 + Math.random() / 2),
    );
    this.#wait = Math.min(this.#wait * 2, RETRY_MS.longest);
  }

  #abandon() {
    clearTimeout(this.#watchdog);
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }
}
