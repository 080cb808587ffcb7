// The table's page: show each update, and send what the player chooses.

import "./keys.js";
import { announceTurn } from "./alerts.js";
import { Chat } from "./chat.js";
import { setClock, showClock } from "./clock.js";
import { Connection, Refusal, requestId } from "./connection.js";
import { all, byId, closest, inputById } from "./dom.js";
import { drawTable } from "./draw.js";
import { fit } from "./fit.js";
import { listenForHints } from "./hints.js";
import { listenToCommands, openDialog } from "./menu.js";
import { notify, post } from "./notices.js";
import { bringIntoView, Selection } from "./selection.js";
import { markUnseen, tellWhatWasMissed } from "./since.js";
import { speakNews } from "./speech.js";
import { TryOut } from "./try-out.js";

/** @import { Update } from "./types.js" */

const SUBJECT_OF_LESSON = "#board .is-legal, [data-lesson~=forecast] .forecast";
const RESULT = "#sheet > h2, #decided > h2";

const table = byId("table");
const isGuided = () => all("[data-lesson~=guided]").length > 0;

/** The real game. A try-out may be on show in its place. @type {Update} */
let real = { ...JSON.parse(byId("first-update").textContent ?? ""), html: table.innerHTML };

/** The versions that a change has been sent for, and not yet answered. */
const awaited = new Set();

const connection = new Connection(table.dataset.id ?? "", {
  revision: () => real.revision,
  onUpdate: receive,
  onClock: (seconds) => {
    setClock(seconds);
    tellWhatWasMissed(real);
  },
  onStatus: (isOnline) => {
    byId("offline").hidden = isOnline;
    if (!isOnline) markUnseen();
  },
  onTrouble: (message) => post("trouble", message),
});
const tryOut = new TryOut(connection, (update) => draw(update ?? real));
const chat = new Chat(command);
const selection = new Selection(
  (move) =>
    choose(() => (tryOut.isOn ? tryOut.show([...tryOut.moves, move]) : play("moves", { move }))),
  () => (tryOut.isOn ? tryOut.show(tryOut.moves.slice(0, -1)) : play("undo", {})),
);

/** @param {Update} update */
function receive(update) {
  if (update.revision <= real.revision) return;
  const before = real;
  const oldResult = all(RESULT)[0]?.parentElement?.id;
  real = update;
  if (!tryOut.isOn) draw(update);
  else if (update.is_my_turn) tryOut.stop();
  else tryOut.show();
  takeUp();
  if (!before.round && update.round) scrollTo(0, 0);
  else if (update.round > before.round) notify("news", update.news);
  if (update.is_my_turn && !before.is_my_turn && (document.hidden || all("#chat").length)) {
    announceTurn(update.title);
  }
  if (all(RESULT)[0]?.parentElement?.id !== oldResult) {
    notify("news", []);
    bringIntoView(all(RESULT));
  }
}

/** @param {Update} update */
function draw(update) {
  drawTable(update.html, () => finishDrawing(update));
}

/**
 * Add what only this page knows.
 * @param {Update} update
 */
function finishDrawing(update) {
  // Not :has() in the style sheet, which would restyle the whole table on every change.
  table.dataset.lesson = byId("dock").dataset.lesson ?? "";
  showClock();
  chat.show();
  selection.offer(update);
  fit();
  const name = inputById("name");
  if (name && !name.defaultValue) name.defaultValue = table.dataset.name ?? "";
}

function takeUp() {
  table.dataset.version = String(real.version);
  document.title = real.is_my_turn ? `▶ ${real.title}` : real.title;
  setClock(real.clock);
  if (!tryOut.isOn) tellWhatWasMissed(real);
  speakNews();
  if (isGuided()) bringIntoView(all(SUBJECT_OF_LESSON).slice(0, 1));
  byId("plan").hidden = !real.is_my_turn || !isOnOffer(plan()[0]);
}

/** What was tried out, short of ending the turn, which would take the undo away. */
const plan = () => tryOut.moves.filter((move) => !/^(end|rest|choose)\b/.test(move));

/** @param {string | undefined} move */
const isOnOffer = (move) => real.choices.some((choice) => choice.move === move);

/** @param {string[]} moves */
async function playPlan(moves) {
  for (const move of moves) {
    if (!isOnOffer(move)) return notify("problem", [byId("plan").dataset.spoilt ?? ""]);
    if (!(await play("moves", { move }))) return;
  }
}

/**
 * After the Dawn, a small screen moves on to the actions.
 * @param {() => Promise<unknown>} move
 */
async function choose(move) {
  const wasDawn = byId("board").dataset.phase === "dawn";
  await move();
  if (wasDawn && !isGuided() && byId("board").dataset.phase !== "dawn")
    bringIntoView(all("#tile, #track .is-open"));
}

/**
 * One change for each version, so that a double click cannot play twice. The socket can bring
 * the next version before the answer does, and the player may move on from it at once.
 * @param {string} path
 * @param {object} change
 */
async function play(path, change) {
  const { version } = real;
  if (awaited.has(version)) return null;
  awaited.add(version);
  table.ariaBusy = "true";
  tryOut.moves = [];
  byId("plan").hidden = true;
  try {
    return await unlessRefused(connection.play(path, { version, request: requestId(), ...change }));
  } finally {
    awaited.delete(version);
    table.ariaBusy = String(awaited.size > 0);
  }
}

/**
 * @param {string} path
 * @param {object} body
 */
function command(path, body) {
  return unlessRefused(connection.send(connection.url(path, "api/v1/tables"), body));
}

/**
 * @param {Promise<any>} answer
 * @returns {Promise<any>} null if it was refused, and the player has been told why
 */
async function unlessRefused(answer) {
  notify("problem", []);
  try {
    return await answer;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify("problem", [error.message]);
    post("menu-problem", error.message);
    await connection.catchUp();
    return null;
  }
}

document.addEventListener("click", ({ target }) => {
  const seat = closest(target, "[data-visit]")?.dataset.visit;
  if (seat) openDialog(connection, "visit", `players/${seat}`);
  if (closest(target, "#to-market")) bringIntoView(all("#market .card"));
  if (closest(target, "#try")) tryOut.show().then(() => bringIntoView(all("#market .card")));
  if (closest(target, "#stop-trying")) tryOut.stop();
  if (closest(target, "#plan")) choose(() => playPlan(plan()));
  if (closest(target, "#in-app .close")) byId("in-app").hidden = true;
  if (target instanceof HTMLDialogElement) target.close();
});

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.id === "pace") {
    unlessRefused(connection.send(connection.url("pace"), { pace: target.value }));
  }
});

listenToCommands(connection, command);
listenForHints(connection, (moves, version) => {
  if (version === real.version) choose(() => playPlan(moves));
});
finishDrawing(real);
takeUp();
