// Long work goes on only while a page asks for it, a step at a time.

import { sleep } from "./dom.js";

const RETRY_MS = 2_000;

/**
 * @param {string | (() => string)} url
 * @param {string} offline The error to report when the server cannot be reached.
 * @param {(answer: { done: number, weights?: string, error?: string }) => boolean} onStep
 *   Returning false stops the work.
 * @returns {Promise<string>} The result as HTML, or "" if there is none.
 */
export async function askUntilDone(url, offline, onStep) {
  for (;;) {
    const answer = await fetch(typeof url === "string" ? url : url())
      .then((response) => response.json())
      .catch(() => ({ error: offline, code: "offline" }));
    if (!onStep(answer)) return "";
    if (answer.html) return answer.html;
    if (!answer.error) continue;
    if (!["offline", "too_many", "no_storage"].includes(answer.code)) return "";
    await sleep(RETRY_MS);
  }
}
