// A finished game, a position at a time. The server draws each one.

import { all, byId, closest, dialogById, inputById } from "./dom.js";
import { drawTable } from "./draw.js";
import { fit } from "./fit.js";
import { notify } from "./notices.js";
import { bringIntoView, Selection } from "./selection.js";

const table = byId("table");
/** The start, each turn while its workers are still on their slots, and the end. */
const stops = (table.dataset.stops ?? "").split(" ").map(Number);
const last = stops.at(-1) ?? 0;
const selection = new Selection(
  () => {},
  () => {},
);
/** The position that was last asked for. Key presses may run ahead of the answers. */
let wanted = Number(table.dataset.at);

/** @type {Record<string, () => number | undefined>} */
const STEPS = {
  first: () => 0,
  "turn-back": () => stops.filter((end) => end < wanted).at(-1),
  back: () => wanted - 1,
  on: () => wanted + 1,
  "turn-on": () => stops.find((end) => end > wanted),
  last: () => last,
};

/** @param {string} path */
async function fetchPart(path) {
  const url = `games/${table.dataset.id}/replay/${path}?lang=${document.documentElement.lang}`;
  const response = await fetch(url).catch(() => null);
  if (response?.ok) return response.text();
  const refusal = await response?.json().catch(() => null);
  notify("problem", [refusal?.error ?? byId("problem").dataset.offline]);
  return null;
}

/** @param {string} step */
async function go(step) {
  const at = STEPS[step]?.();
  if (at === undefined || at < 0 || at > last) return;
  wanted = at;
  const html = await fetchPart(String(at));
  if (at !== wanted) return;
  if (html === null) {
    wanted = Number(table.dataset.at);
    return;
  }
  table.dataset.at = String(at);
  drawTable(html, takeUp);
  history.replaceState(null, "", `${location.pathname}?at=${at}`);
}

function takeUp() {
  const at = table.dataset.at ?? "";
  selection.offer({ choices: [], refusals: {} });
  fit();
  for (const link of all("#language")) {
    const url = new URL(link.getAttribute("href") ?? "", document.baseURI);
    url.searchParams.set("at", at);
    link.setAttribute("href", url.href);
  }
  const [link, field] = [inputById("link"), inputById("at")];
  if (link) link.value = `${link.defaultValue}?at=${at}`;
  if (field) field.value = at;
  /** @type {HTMLSelectElement} */ (byId("seat")).value = byId("dock").dataset.mover ?? "";
}

document.addEventListener("click", async ({ target }) => {
  const { step, opens, visit } =
    closest(target, "[data-step], [data-opens], [data-visit]")?.dataset ?? {};
  if (target instanceof HTMLDialogElement) target.close();
  if (step) go(step);
  if (opens) dialogById(opens).showModal();
  const board = visit && (await fetchPart(`${table.dataset.at}/players/${visit}`));
  if (board) {
    byId("visit-text").innerHTML = board;
    dialogById("visit").showModal();
  }
});

/** @type {Record<string, string>} */
const KEYS = {
  Home: "first",
  "Shift+ArrowLeft": "turn-back",
  ArrowLeft: "back",
  ArrowRight: "on",
  "Shift+ArrowRight": "turn-on",
  End: "last",
};

document.addEventListener("keydown", (event) => {
  const step = KEYS[(event.shiftKey ? "Shift+" : "") + event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey || all("dialog[open]").length) return;
  event.preventDefault();
  go(step);
});

takeUp();
bringIntoView(all("#board .pawn"));
