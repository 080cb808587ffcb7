// Talks to the server over a WebSocket with a heartbeat, and polls whenever that is silent.

import { sleep } from "../../dom.js";
import { updated } from "../core/state.js";
import { change, store } from "../core/store.js";
import { forgetOutage, Refusal, request, urlOf } from "./requests.js";

/** @import { Stamp, State } from "../types.js" */

const SILENCE_MS = 12_000;
const POLL_MS = 1_000;
const SOCKET_LAG_MS = 600;
const SOCKET_ANSWER_MS = 1_500;
/** The delay is random, so that a restarted server is not met by every page at once. */
const RECONNECT_MS = 2_000 + Math.random() * 2_000;
const IDLE_MS = 5 * 60_000;

let usedAt = Date.now();
for (const name of ["pointerdown", "pointermove", "keydown", "visibilitychange"])
  addEventListener(name, () => (usedAt = Date.now()), { capture: true, passive: true });

/** A player who is looking gets no alert. A screen that was left on is not looked at. */
const isLooking = () =>
  store.real.table.is_party && !document.hidden && Date.now() - usedAt < IDLE_MS;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #socketHeardAt = 0;
  #heardAt = Date.now();
  #openedAt = 0;
  #polls = 0;
  /**
   * Holds the callback for each unanswered request, by its id.
   * @type {Map<string, (answer: {revision: number | null}) => void>}
   */
  #unanswered = new Map();

  /**
   * @param {(state: State) => void} onState
   * @param {(stamp: Stamp) => void} onStamp This is called when the page is known to be up to date.
   */
  constructor(onState, onStamp) {
    this.onState = onState;
    this.onStamp = onStamp;
    this.#open();
    setInterval(() => this.#keepUp(), POLL_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#wake());
  }

  /**
   * Send a move or an undo. The socket is quickest. If that fails, HTTP either succeeds or says
   * why.
   * @param {{request: string, version: number, move?: string}} body
   */
  async play(body) {
    if (this.#isLive && this.#socket?.readyState === WebSocket.OPEN) {
      const answered = new Promise((resolve) => this.#unanswered.set(body.request, resolve));
      this.#socket.send(JSON.stringify(body));
      const answer = await Promise.race([answered, sleep(SOCKET_ANSWER_MS)]);
      this.#unanswered.delete(body.request);
      if (answer?.revision) {
        change({ trouble: "" });
        return this.shown(answer);
      }
    }
    return this.send(urlOf(body.move ? "moves" : "undo"), body);
  }

  /**
   * Send a change until the server has stored it. Its id makes a repeat harmless.
   * @param {URL} url
   * @param {{request: string}} body
   */
  async send(url, body) {
    let answer = await this.ask(url, body);
    while (!answer) {
      await sleep(POLL_MS);
      answer = await this.ask(url, body);
    }
    return this.shown(answer);
  }

  /**
   * Wait until the page shows the change that this answer tells of.
   * @param {any} answer
   */
  async shown(answer) {
    if (answer.table) this.onState(updated(answer));
    const until = Date.now() + SOCKET_LAG_MS;
    const isBehind = () => answer.revision > store.real.revision;
    while (isBehind() && this.#isLive && Date.now() < until) await sleep(10);
    if (isBehind()) await this.#poll();
    return answer;
  }

  /**
   * @param {URL} url
   * @param {object} [body]
   * @returns {Promise<any>} The answer, or null if it is worth asking again
   */
  async ask(url, body) {
    const answer = await request(url, body);
    if (!answer) {
      this.#socketHeardAt = 0;
      change({ isOffline: true });
      return null;
    }
    this.#heard();
    if (answer.code === "no_storage") {
      change({ trouble: answer.error });
      return null;
    }
    if (answer.code === "not_found") {
      this.#socket?.close();
      change({ isGone: true, dialog: null });
    }
    // A full disk can still be read, so only a write shows that it has room again.
    if (store.trouble && (body || !this.#isLive)) change({ trouble: "" });
    if (answer.error) throw new Refusal(answer.error);
    return answer;
  }

  /** Fetch the present state. A poll that is on its way may bring an older one, so it does not serve. */
  async catchUp() {
    if (store.isGone) return;
    this.#polls += 1;
    try {
      await this.#poll();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      change({ trouble: error.message });
    } finally {
      this.#polls -= 1;
    }
  }

  #catchUpUnlessPolling() {
    if (!this.#polls) this.catchUp();
  }

  get #isLive() {
    return Date.now() - this.#socketHeardAt < SILENCE_MS;
  }

  #heard() {
    this.#heardAt = Date.now();
    forgetOutage();
    if (store.isOffline) change({ isOffline: false });
  }

  async #poll() {
    const known = store.real.revision;
    const query = `revision=${known}&viewer=${store.real.table.viewer}&looking=${isLooking()}`;
    const answer = await this.ask(urlOf(`update?${query}`));
    if (!answer) return;
    if (answer.revision < known)
      location.reload(); // A backup was restored.
    else if (answer.table) this.onState(updated(answer));
    else if (answer.revision === store.real.revision) this.onStamp(answer);
  }

  #open() {
    this.#socket?.close();
    const url = urlOf("live");
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    /** Each update on a socket builds on that socket's previous one. @type {State | undefined} */
    let state;
    this.#socket = socket;
    this.#openedAt = Date.now();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(typeof data === "string" ? data : new TextDecoder().decode(data));
      this.#unanswered.get(message.request)?.(message);
      if (message.type === "answer") return;
      if (message.type === "error") {
        this.#socketHeardAt = 0; // Polling takes over, and says what is wrong.
        return;
      }
      if (!this.#isLive && store.trouble) change({ trouble: "" });
      this.#socketHeardAt = Date.now();
      this.#heard();
      if (message.type !== "heartbeat") {
        state = updated(message, state);
        this.onState(state);
      } else if (message.revision === store.real.revision) this.onStamp(message);
      else this.#catchUpUnlessPolling();
      const isWorthTelling = message.type === "heartbeat" || message.you || message.table;
      if (isWorthTelling && isLooking()) socket.send("looking");
    };
    socket.onclose = () => {
      if (socket === this.#socket) this.#socketHeardAt = 0;
    };
  }

  #wake() {
    this.#keepUp();
    this.#catchUpUnlessPolling();
  }

  #keepUp() {
    if (this.#isLive || store.isGone) return;
    // After a sleep, a request can hang for seconds. The page must not look live meanwhile.
    if (Date.now() - this.#heardAt > SILENCE_MS && !document.hidden) change({ isOffline: true });
    this.#catchUpUnlessPolling();
    const isConnecting = this.#socket?.readyState === WebSocket.CONNECTING;
    if (Date.now() - this.#openedAt > (isConnecting ? SILENCE_MS : RECONNECT_MS)) this.#open();
  }
}
