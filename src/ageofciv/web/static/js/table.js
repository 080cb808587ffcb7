// The table's page: show each update, and send what the player chooses.

import { Idiomorph } from "../vendor/idiomorph.js";
import { Connection, Refusal } from "./connection.js";
import { all, byId, closest, make } from "./dom.js";
import { fit } from "./fit.js";
import { animateChange } from "./motion.js";
import { bringIntoView, Selection } from "./selection.js";

/** @import { Update } from "./types.js" */

const NOTICE_MS = 5_000;
const table = byId("table");

/** @type {Update} */
let shown = JSON.parse(byId("first-update").textContent ?? "");
/** @type {Map<HTMLElement, number>} */
const noticeTimers = new Map();

/** The versions that a change has been sent for, and not yet answered. */
const awaited = new Set();

const selection = new Selection(
  (move) => send("moves", { move }),
  () => send("undo", {}),
);
const connection = new Connection(table.dataset.url ?? "", {
  version: () => shown.version,
  onUpdate: show,
  onStatus: (isOnline) => {
    byId("offline").hidden = isOnline;
  },
  onProblem: (message) => notify(byId("problem"), [message]),
});

/** @param {Update} update */
function show(update) {
  const { html } = update;
  if (html === undefined || update.version <= shown.version) return;
  const wasOver = Boolean(document.getElementById("sheet"));
  animateChange(table, () => {
    Idiomorph.morph(table, html, { morphStyle: "innerHTML", callbacks: { beforeNodeMorphed } });
    fit();
  });
  if (update.round > shown.round) notify(byId("news"), update.news);
  shown = update;
  takeUp();
  if (!wasOver && document.getElementById("sheet")) {
    byId("news").hidden = true;
    bringIntoView(all("#sheet h2"));
  }
}

/**
 * Leave alone what the player is setting.
 * @param {Node} node
 */
function beforeNodeMorphed(node) {
  const isInUse = node === document.activeElement && node instanceof HTMLSelectElement;
  return !isInUse && !(node instanceof HTMLInputElement);
}

function takeUp() {
  table.dataset.version = String(shown.version);
  document.title = shown.title;
  selection.offer(shown);
}

/**
 * One change for each version, so that a double click cannot play twice. The socket can bring
 * the next version before the answer does, and the player may move on from it at once.
 * @param {string} path
 * @param {object} change
 */
async function send(path, change) {
  const { version } = shown;
  if (awaited.has(version)) return;
  awaited.add(version);
  table.ariaBusy = "true";
  byId("problem").hidden = true;
  const wasDawn = byId("board").dataset.phase === "dawn";
  try {
    await connection.send(path, change);
    if (wasDawn) bringIntoView(all("#tile, #track .is-open"));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify(byId("problem"), [error.message]);
    await connection.catchUp();
  } finally {
    awaited.delete(version);
    table.ariaBusy = String(awaited.size > 0);
  }
}

/**
 * @param {HTMLElement} notice
 * @param {string[]} lines
 */
function notify(notice, lines) {
  notice.replaceChildren(...lines.map((line) => make("span", "", line)));
  notice.hidden = false;
  clearTimeout(noticeTimers.get(notice));
  const hide = () => {
    notice.hidden = true;
  };
  noticeTimers.set(notice, setTimeout(hide, NOTICE_MS));
}

/** @param {string} seat */
async function visit(seat) {
  const response = await fetch(connection.url(`players/${seat}`)).catch(() => null);
  const dialog = byId("visit");
  if (!response?.ok || !(dialog instanceof HTMLDialogElement)) return connection.catchUp();
  byId("visit-text").innerHTML = await response.text();
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  const seat = closest(target, "[data-visit]")?.dataset.visit;
  if (seat) visit(seat);
  if (closest(target, "#to-market")) bringIntoView(all("#market .card"));
  if (target instanceof HTMLDialogElement) target.close();
});

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.id === "pace") {
    connection.send("pace", { pace: target.value }).catch((error) => {
      notify(byId("problem"), [error.message]);
    });
  }
});

takeUp();
