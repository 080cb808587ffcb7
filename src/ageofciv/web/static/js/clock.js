// The time left in a turn. The server decides when it is up; this only counts down.

import { byId } from "./dom.js";

const URGENT_SECONDS = 15;
const HOUR = 3600;
const DAY = 24 * HOUR;

/** @type {number | null} */
let endsAt = null;

/** @param {number | null} seconds */
export function setClock(seconds) {
  endsAt = seconds === null ? null : Date.now() + seconds * 1000;
  showClock();
}

export function showClock() {
  const clock = byId("clock");
  clock.hidden = endsAt === null;
  if (endsAt === null) return;
  // The server's downtime does not count, so without it the time is unknown.
  const isUnknown = !byId("offline").hidden || !byId("trouble").hidden;
  const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
  const text = isUnknown ? "–:––" : inWords(left);
  if (clock.textContent !== text) clock.textContent = text;
  clock.classList.toggle("is-urgent", left <= URGENT_SECONDS && !isUnknown);
}

/** @param {number} seconds */
function inWords(seconds) {
  if (seconds < HOUR) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const [unit, size] = seconds > 2 * DAY ? ["day", DAY] : ["hour", HOUR];
  const format = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit });
  return format.format(Math.round(seconds / size));
}

setInterval(showClock, 250);
