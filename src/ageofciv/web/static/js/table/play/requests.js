// Makes single requests to the server.

import { _ } from "../core/faces.js";
import { change, store } from "../core/store.js";

const TIMEOUT_MS = 8_000;
const READING_MS = 4_000;

/** Holds the last request's failure, if it was one that passes. @type {{problem: string, at: number} | null} */
let outage = null;

/** The server answered, and said no. */
export class Refusal extends Error {}

export const requestId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * @param {string} path The path below this table's address.
 * @param {string} root
 */
export function urlOf(path, root = "games") {
  const url = new URL(`${root}/${store.real.table.id}/${path}`, document.baseURI);
  url.searchParams.set("lang", document.documentElement.lang);
  return url;
}

/**
 * @param {URL} url
 * @param {object} [body]
 * @param {number} ms
 * @returns {Promise<any>} The answer, or null if the server cannot be reached
 */
export async function request(url, body, ms = TIMEOUT_MS) {
  const headers = { "Content-Type": "application/json" };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  try {
    return await (await fetch(url, { ...options, signal: AbortSignal.timeout(ms) })).json();
  } catch {
    return null;
  }
}

/**
 * Make a request. If it fails, tell the player and return null.
 * @type {typeof request}
 */
export const tryRequest = async (url, body, ms) => orProblem(await request(url, body, ms));

/**
 * Return an answer, or else tell the player why there is none.
 * @param {any} answer
 */
export function orProblem(answer) {
  if (answer && !answer.error) return answer;
  const problem = answer?.error ?? _("The server cannot be reached.");
  outage = !answer || answer.code === "no_storage" ? { problem, at: Date.now() } : null;
  change({ problem });
  return null;
}

/** The server answers again, so stop saying that it does not, once there has been time to read that. */
export function forgetOutage() {
  if (!outage || (!store.isOffline && Date.now() - outage.at < READING_MS)) return;
  if (store.problem === outage.problem) change({ problem: "" });
  outage = null;
}

/**
 * @param {string} path
 * @param {string[]} moves The moves of a try-out.
 */
export function urlAfter(path, moves) {
  const url = urlOf(path);
  for (const move of moves) url.searchParams.append("move", move);
  return url;
}
