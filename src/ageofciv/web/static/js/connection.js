// Talks to the server: a WebSocket with a heartbeat, and polling whenever that is silent.

/** @import { Update } from "./types.js" */

const SILENCE_MS = 12_000;
const POLL_MS = 1_000;
const RECONNECT_MS = 3_000;
const TIMEOUT_MS = 8_000;

/** The server answered, and said no. */
export class Refusal extends Error {}

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #heardAt = 0;
  #openedAt = 0;
  #isPolling = false;
  #drawing = 0;

  /**
   * @param {string} base the table's URL
   * @param {object} page
   * @param {() => number} page.version
   * @param {(update: Update) => void} page.onUpdate
   * @param {(isOnline: boolean) => void} page.onStatus
   * @param {(message: string) => void} page.onProblem
   */
  constructor(base, page) {
    this.base = base;
    this.page = page;
    this.#open();
    setInterval(() => this.#keepUp(), POLL_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.catchUp());
  }

  /** @param {string} path */
  url(path) {
    const url = new URL(`${this.base}/${path}`, location.href);
    url.searchParams.set("lang", document.documentElement.lang);
    return url;
  }

  /**
   * Send a change, until the server answers. Its id makes a repeat harmless.
   * @param {string} path
   * @param {object} change
   */
  async send(path, change) {
    const request = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const body = JSON.stringify({ version: this.page.version(), request, ...change });
    const headers = { "Content-Type": "application/json" };
    while (!(await this.#ask(path, { method: "POST", headers, body }))) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  async catchUp() {
    if (this.#isPolling) return;
    this.#isPolling = true;
    try {
      await this.#ask(`update?known=${this.page.version()}`, {});
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.page.onProblem(error.message);
    } finally {
      this.#isPolling = false;
    }
  }

  /**
   * @param {string} path
   * @param {RequestInit} options
   * @returns {Promise<boolean>} whether the server answered
   */
  async #ask(path, options) {
    let answer;
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      answer = await (await fetch(this.url(path), { ...options, signal })).json();
    } catch {
      this.page.onStatus(false);
      return false;
    }
    this.page.onStatus(true);
    if (answer.error) throw new Refusal(answer.error);
    this.page.onUpdate(answer);
    return true;
  }

  #open() {
    this.#socket?.close();
    const url = this.url("live");
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#openedAt = Date.now();
    socket.onmessage = (event) => {
      this.#heardAt = Date.now();
      this.page.onStatus(true);
      const update = JSON.parse(event.data);
      if (update.html === undefined) return;
      // Of a burst of updates, only the last is worth drawing.
      clearTimeout(this.#drawing);
      this.#drawing = setTimeout(() => this.page.onUpdate(update));
    };
    socket.onclose = () => {
      if (socket === this.#socket) this.#heardAt = 0;
    };
  }

  #keepUp() {
    if (Date.now() - this.#heardAt < SILENCE_MS) return;
    this.catchUp();
    const isConnecting = this.#socket?.readyState === WebSocket.CONNECTING;
    if (Date.now() - this.#openedAt > (isConnecting ? SILENCE_MS : RECONNECT_MS)) this.#open();
  }
}
