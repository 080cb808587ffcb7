// Shows the time left in a turn. The server decides when it is up; this only counts down.

import { change, onChange, store } from "../core/store.js";
import { sound } from "../effects/sounds.js";

/** @import { Stamp } from "../types.js" */

const URGENT_SECONDS = 20;
const HOUR = 3600;
const DAY = 24 * HOUR;

/** @type {number | null} */
let endsAt = null;
let stalling = 0;

/** @param {Stamp} stamp */
export function setClock({ clock, stalled_in }) {
  endsAt = clock === null ? null : Date.now() + clock * 1000;
  showClock();
  if (!stalled_in) return;
  const s = store.real;
  clearTimeout(stalling);
  const offerHandOver = () => s === store.real && change({ real: { ...s, stalled_in: 0 } });
  stalling = setTimeout(offerHandOver, stalled_in * 1000);
}

function showClock() {
  const clock = document.getElementById("clock");
  if (!clock) return;
  clock.hidden = endsAt === null;
  if (endsAt === null) return warn(false);
  // The server's downtime does not count, so without it the time is unknown.
  const isUnknown = store.isOffline || Boolean(store.trouble);
  const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
  const text = isUnknown ? "–:––" : inWords(left);
  if (clock.textContent !== text) clock.textContent = text;
  const isUrgent = left <= URGENT_SECONDS && !isUnknown;
  clock.classList.toggle("is-urgent", isUrgent);
  warn(isUrgent && Boolean(store.real.you?.is_my_turn));
}

/** @param {boolean} isTimeShort */
function warn(isTimeShort) {
  if (isTimeShort === store.isTimeShort) return;
  change({ isTimeShort });
  if (isTimeShort) sound("hurry");
}

/** @param {number} seconds */
function inWords(seconds) {
  if (seconds < HOUR) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const [unit, size] = seconds > 2 * DAY ? ["day", DAY] : ["hour", HOUR];
  const format = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit });
  return format.format(Math.round(seconds / size));
}

export function startClock() {
  onChange(showClock);
  setInterval(showClock, 250);
}
