// Talks to the server: a WebSocket with a heartbeat, and polling whenever that is silent.

import { sleep } from "./dom.js";

/** @import { Update } from "./types.js" */

const SILENCE_MS = 12_000;
const POLL_MS = 1_000;
const TIMEOUT_MS = 8_000;
const SOCKET_LAG_MS = 600;
const SOCKET_ANSWER_MS = 1_500;
/** Spread out, so that a restarted server is not met by every page at once. */
const RECONNECT_MS = 2_000 + Math.random() * 2_000;

/** The server answered, and said no. */
export class Refusal extends Error {}

export const requestId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * @param {Record<string, string>} parts
 * @param {string} name
 * @returns {string}
 */
const whole = (parts, name) =>
  (parts[name] ?? "").replace(/<!--part (\S+)-->/g, (_, inner) => whole(parts, inner));

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #socketHeardAt = 0;
  #heardAt = Date.now();
  #openedAt = 0;
  #isPolling = false;
  #drawing = 0;
  /** By request. @type {Map<string, (answer: {revision: number | null}) => void>} */
  #unanswered = new Map();

  /**
   * @param {string} id the table's
   * @param {object} page
   * @param {() => number} page.revision
   * @param {(update: Update) => void} page.onUpdate
   * @param {(seconds: number | null) => void} page.onClock
   * @param {(isOnline: boolean) => void} page.onStatus
   * @param {(message: string) => void} page.onTrouble one that lasts; empty when it has passed
   */
  constructor(id, page) {
    this.id = id;
    this.page = page;
    this.#open();
    setInterval(() => this.#keepUp(), POLL_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#wake());
  }

  /**
   * @param {string} path
   * @param {string} root
   */
  url(path, root = "games") {
    const url = new URL(`${root}/${this.id}/${path}`, document.baseURI);
    url.searchParams.set("lang", document.documentElement.lang);
    return url;
  }

  /**
   * A move or an undo. The socket is quickest; if it does not succeed, HTTP says why or does better.
   * @param {string} path
   * @param {{request: string, version: number}} change
   */
  async play(path, change) {
    if (this.#isLive && this.#socket?.readyState === WebSocket.OPEN) {
      const answered = new Promise((resolve) => this.#unanswered.set(change.request, resolve));
      this.#socket.send(JSON.stringify(change));
      const answer = await Promise.race([answered, sleep(SOCKET_ANSWER_MS)]);
      this.#unanswered.delete(change.request);
      if (answer?.revision) {
        this.page.onTrouble("");
        return this.#shown(answer);
      }
    }
    return this.send(this.url(path), change);
  }

  /**
   * Send a change until the server has stored it, and wait until the page shows it.
   * A repeat is harmless: the change has an id, or else the same effect twice.
   * @param {URL} url
   * @param {object} change
   */
  async send(url, change) {
    let answer = await this.ask(url, change);
    while (!answer) {
      await sleep(POLL_MS);
      answer = await this.ask(url, change);
    }
    if (answer.html) this.page.onUpdate(answer);
    return this.#shown(answer);
  }

  /** @param {{revision: number}} answer */
  async #shown(answer) {
    const until = Date.now() + SOCKET_LAG_MS;
    const isBehind = () => answer.revision > this.page.revision();
    while (isBehind() && this.#isLive && Date.now() < until) await sleep(10);
    if (isBehind()) await this.#poll();
    return answer;
  }

  /**
   * @param {URL} url
   * @param {object} [body]
   * @returns {Promise<any>} null if it is worth asking again
   */
  async ask(url, body) {
    const headers = { "Content-Type": "application/json" };
    const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
    let answer;
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      answer = await (await fetch(url, { ...options, signal })).json();
    } catch {
      this.#socketHeardAt = 0;
      this.page.onStatus(false);
      return null;
    }
    this.#heard();
    if (answer.code === "no_storage") {
      this.page.onTrouble(answer.error);
      return null;
    }
    // A full disk can still be read, so only a write shows that it has room again.
    if (body || !this.#isLive) this.page.onTrouble("");
    if (answer.error) throw new Refusal(answer.error);
    return answer;
  }

  async catchUp() {
    if (this.#isPolling) return;
    this.#isPolling = true;
    try {
      await this.#poll();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.page.onTrouble(error.message);
    } finally {
      this.#isPolling = false;
    }
  }

  get #isLive() {
    return Date.now() - this.#socketHeardAt < SILENCE_MS;
  }

  #heard() {
    this.#heardAt = Date.now();
    this.page.onStatus(true);
  }

  async #poll() {
    const known = this.page.revision();
    const answer = await this.ask(this.url(`update?revision=${known}`));
    if (!answer) return;
    if (answer.revision < known)
      location.reload(); // a backup was restored
    else if (answer.html) this.page.onUpdate(answer);
    else if (answer.revision === this.page.revision()) this.page.onClock(answer.clock);
  }

  #open() {
    this.#socket?.close();
    const url = this.url("live");
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    /** The socket sends only the parts that have changed. @type {Record<string, string>} */
    const parts = {};
    this.#socket = socket;
    this.#openedAt = Date.now();
    socket.onmessage = (event) => {
      const { data } = event;
      const message = JSON.parse(typeof data === "string" ? data : new TextDecoder().decode(data));
      this.#unanswered.get(message.request)?.(message);
      if (message.type === "answer") return;
      if (message.type === "error") {
        this.#socketHeardAt = 0; // polling takes over, and says what is wrong
        return;
      }
      if (!this.#isLive) this.page.onTrouble("");
      this.#socketHeardAt = Date.now();
      this.#heard();
      if (message.parts) {
        Object.assign(parts, message.parts);
        // Of a burst of updates, only the last is worth drawing.
        clearTimeout(this.#drawing);
        this.#drawing = setTimeout(() => {
          this.page.onUpdate({ ...message, html: whole(parts, "table") });
        });
      } else if (message.revision === this.page.revision()) this.page.onClock(message.clock);
      else this.catchUp();
    };
    socket.onclose = () => {
      if (socket === this.#socket) this.#socketHeardAt = 0;
    };
  }

  #wake() {
    this.#keepUp();
    this.catchUp();
  }

  #keepUp() {
    if (this.#isLive) return;
    // After a sleep, a request can hang for seconds. The page must not look live meanwhile.
    if (Date.now() - this.#heardAt > SILENCE_MS && !document.hidden) this.page.onStatus(false);
    this.catchUp();
    const isConnecting = this.#socket?.readyState === WebSocket.CONNECTING;
    if (Date.now() - this.#openedAt > (isConnecting ? SILENCE_MS : RECONNECT_MS)) this.#open();
  }
}
