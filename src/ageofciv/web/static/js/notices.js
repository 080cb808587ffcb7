// Shows short messages over the table.

import { byId, make } from "./dom.js";

const NOTICE_MS = 5_000;
/** @type {Map<string, number>} */
const timers = new Map();

/**
 * @param {string} id
 * @param {string[]} lines
 */
export function notify(id, lines) {
  const notice = byId(id);
  notice.replaceChildren(...lines.map((line) => make("span", "", line)));
  notice.hidden = !lines.length;
  clearTimeout(timers.get(id));
  const hide = () => {
    notice.hidden = true;
  };
  timers.set(id, setTimeout(hide, NOTICE_MS));
}

/**
 * Show a notice that stays until its text is set to nothing.
 * @param {string} id
 * @param {string} text
 */
export function post(id, text) {
  const notice = byId(id);
  if (notice.textContent !== text) notice.textContent = text;
  notice.hidden = !text;
}
