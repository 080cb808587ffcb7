// The server writes times in UTC, and this puts them into the reader's own time zone.

import { all, byId, inputById } from "./dom.js";

/** @type {Intl.DateTimeFormatOptions} */
const DAY = { year: "numeric", month: "short", day: "numeric" };
/** @type {Intl.DateTimeFormatOptions} */
const HOUR = {
  weekday: "short",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
};
const MINUTE_MS = 60_000;

/** @param {ParentNode} root */
export function localiseTimes(root) {
  // The reader's own region says whether the day or the month comes first.
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((each) => each.startsWith(lang)) ?? lang;
  for (const element of all("time[data-shows]", root)) {
    const date = new Date(element.getAttribute("datetime") ?? "");
    element.textContent = date.toLocaleString(locale, element.dataset.shows === "day" ? DAY : HOUR);
  }
}

/** Move a schedule's form to this device's zone, unless it comes back with what was typed in one. */
function localiseSchedule() {
  const [zone, starts] = [inputById("zone"), inputById("starts")];
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!starts || zone?.value !== "UTC" || !own) return;
  zone.value = own;
  byId("zone-name").textContent = own;
  if (!starts.defaultValue) return;
  const date = new Date(`${starts.defaultValue}Z`);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS);
  starts.defaultValue = shifted.toISOString().slice(0, "2000-01-01T00:00".length);
}

localiseTimes(document);
localiseSchedule();
