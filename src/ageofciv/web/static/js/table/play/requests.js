// Makes single requests to the server.

import { _ } from "../core/faces.js";
import { change, store } from "../core/store.js";

const TIMEOUT_MS = 8_000;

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
export async function tryRequest(url, body, ms) {
  const answer = await request(url, body, ms);
  if (answer && !answer.error) return answer;
  change({ problem: answer?.error ?? _("The server cannot be reached.") });
  return null;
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
