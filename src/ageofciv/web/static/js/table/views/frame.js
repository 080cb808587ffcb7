// Draws the whole table. A wide screen shows every panel; any other shows one, which follows the game.

import { _, faces } from "../core/faces.js";
import { html, nothing, unsafeHTML } from "../core/lit.js";
import { isAnswered, isOver, seatOf } from "../core/state.js";
import { passageNow, store } from "../core/store.js";
import { currentView, TABLET, WIDE } from "../core/view.js";
import { wantsSound } from "../effects/sounds.js";
import { actions, track } from "./actions.js";
import { chat, chatButton } from "./chat.js";
import { cutscene } from "./cutscene.js";
import { decision } from "./decision.js";
import { dialog } from "./dialogs.js";
import { buttons, purse } from "./dock.js";
import { empire } from "./empire.js";
import { events, nextPeril } from "./forecast.js";
import { log } from "./log.js";
import { ticker } from "./news.js";
import { market, wonders } from "./offers.js";
import { classes, icon } from "./parts.js";
import { players } from "./players.js";
import { preview } from "./preview.js";
import { answer } from "./puzzle.js";
import { scoreSheet } from "./score-sheet.js";
import { heard, status } from "./status.js";
import { timeWarning } from "./time-warning.js";
import { tree } from "./tree.js";
import { waitingRoom } from "./waiting-room.js";

/** @import { State } from "../types.js" */
/** @import { View } from "../core/view.js" */

export function frame() {
  if (store.isGone) return gone();
  if (!store.real.table.has_begun) return beforeTheStart(store.real);
  const v = currentView();
  const { s } = v;
  const state = classes({
    "is-my-turn": v.canMove,
    "is-pending": store.pending,
    "is-slow": store.isSlow,
    "is-trying": s.tried || s.better || s.best,
    "is-answered": isAnswered(s),
    "is-replay": store.replay,
    "is-over": isOver(s),
    "is-guiding": s.lesson?.is_guided,
    "is-aiming": v.aimed.length,
  });
  return html`<div
      id="frame"
      class="frame ${state}"
      data-colour=${seatOf(s, v.me).colour}
      data-phase=${s.turn.phase}
      data-turn=${v.canMove ? `${s.turn.round} ${s.turn.seat} ${Boolean(s.tried)}` : ""}
      data-tab=${v.tab}
      data-spot=${passageNow()?.spot ?? ""}
    >
      <h1 class="unseen">${_("The table")}</h1>
      <p class="unseen">
        ${_("N moves to the next legal choice, P to the one before, and S to the prompt.")}
      </p>
      <span id="glow" hidden>${_("You can choose this.")}</span>
      ${v.isWide ? wide(v) : compact(v)}
    </div>
    ${dialog(v)}`;
}

const gone = () =>
  html`<section id="gone" class="sheet narrow centred" role="status">
      <h1>${_("This table has been deleted.")}</h1>
      <p><a class="button primary" href="./">${_("Back to the home page")}</a></p>
    </section>
    <dialog id="dialog"></dialog>`;

/** @param {View} v */
function compact(v) {
  const { s } = v;
  const aside = TABLET.matches
    ? html`<div id="aside" class="aside-panel">${v.tab === "empire" ? log(s) : empire(v)}</div>`
    : nothing;
  return html` ${bar(v)}${players(v)}${s.tried || s.best ? nothing : ticker(v)}${timeWarning()}${status(s)}
    <div class="middle">
      <div id="panel" class="panel">${panel(v)}</div>
      ${cutscene(s)}
    </div>
    ${aside}
    <div class="words">${preview(v)}</div>
    ${heard(s)} ${tabs(v)}
    <div id="dock" class="dock">${purse(v)}${buttons(v)}</div>`;
}

/** @param {View} v */
function panel(v) {
  const { s } = v;
  /** @type {Record<string, (v: View) => unknown>} */
  const panels = {
    market,
    actions,
    decision,
    tech: tree,
    wonders,
    empire,
    log: () => log(s),
    chat: () => chat(s),
  };
  return overTheBoard(v) ?? panels[v.tab]?.(v);
}

/** Draw the panels that take the board's place even on a wide screen. @param {View} v */
function overTheBoard({ s, tab }) {
  if (tab === "review") return review();
  if (tab === "answer") return answer();
  return tab === "result" && s.result ? scoreSheet(s, s.result) : null;
}

/** @param {View} v */
function wide(v) {
  const { s } = v;
  const board = html`${market(v)}${wonders(v)}${track(v)}${empire(v)}${tree(v)}`;
  const sheet = overTheBoard(v.tab === "chat" && isOver(s) ? { ...v, tab: "result" } : v);
  return html`<div class="middle">
      <div id="board" class=${sheet ? "panel" : "board"}>${sheet ?? board}</div>
      ${decision(v)}${cutscene(s)}
    </div>
    <div class="sidebar">
      ${bar(v)}${players(v)}${events(v)}${timeWarning()}${status(s)}${tabs(v)}
      ${v.tab === "chat" ? chat(s) : log(s)}${heard(s)}
    </div>
    <div id="dock" class="dock">${purse(v)}${preview(v)}${buttons(v)}${tools(v)}</div>`;
}

/** @param {View} v */
function bar(v) {
  const { s } = v;
  const rounds = faces.limits.rounds;
  return html`<div id="bar" class="bar">
    <p
      class="round"
      role="img"
      aria-label=${_("Round {round} of {rounds}", { round: s.turn.round, rounds })}
    >
      <small>${_("Round")}</small><b>${s.turn.round}<span>/${rounds}</span></b>
    </p>
    ${nextPeril(v)}
    <span
      id="clock"
      class="clock"
      role="timer"
      aria-label=${_("Time left in this turn")}
      hidden
    ></span>
    ${v.isWide ? nothing : tools(v)}
    ${
      s.lesson && !isOver(s)
        ? html`<progress value=${s.lesson.progress} aria-label=${_("Tutorial")}></progress>`
        : nothing
    }
  </div>`;
}

/**
 * @param {string} kind The kind of dialog to open.
 * @param {string} picture
 * @param {string} label
 */
const opener = (kind, picture, label) =>
  html`<button
    type="button"
    id="open-${kind}"
    class="plain"
    data-do="open"
    data-value=${kind}
    title=${label}
  >
    ${icon(picture, label)}
  </button>`;

/** @param {View} v */
function tools({ s, isWide }) {
  const mute = html`<button
    type="button"
    id="quiet"
    class="plain"
    data-do="mute"
    aria-pressed=${!wantsSound()}
    title=${_("Sound off")}
  >
    ${icon(wantsSound() ? "sound" : "muted", _("Sound off"))}
  </button>`;
  const back = _("Back to the editor");
  const editor = html`<a id="to-editor" class=${isWide ? "button" : "plain"} href=${s.table.trial?.editor} title=${back}
    >${isWide ? [icon("pencil"), _("Edit")] : icon("pencil", back)}</a
  >`;
  return html`<div class="tools">
    ${s.table.trial ? editor : nothing}
    ${
      s.you?.has_hint && !s.tried
        ? html`<button type="button" id="open-hint" class="plain" data-do="hint" title=${_("Hint")}>
            ${icon("hint", _("Hint"))}
          </button>`
        : nothing
    }
    ${store.replay ? opener("share", "link", _("Share")) : s.table.is_shared ? chatButton(s) : nothing}
    ${opener("key", "help", _("Key to the icons"))}${isWide ? mute : nothing}${opener("menu", "menu", _("Menu"))}
  </div>`;
}

/** @param {View} v */
function tabs(v) {
  const { s, isWide } = v;
  const hasAnswer = isAnswered(s) && s.table.is_party;
  /** @type {[name: string, picture: string, label: string, isShown: unknown][]} */
  const all = [
    ["answer", "hint", _("Answer"), hasAnswer],
    ["result", "crown", _("Scores"), isOver(s) && !hasAnswer],
    ["decision", "hint", _("Decide"), !isWide && s.turn.phase === "deciding" && v.canMove],
    ["market", "civ", _("Market"), !isWide && !isOver(s)],
    [
      "actions",
      "worker",
      isWide ? _("The table") : _("Actions"),
      !isWide || isOver(s) || store.replay || hasAnswer,
    ],
    ["tech", "tech", _("Tech"), !isWide && faces.techs.length],
    ["wonders", "wonder", _("Wonders"), !isWide],
    ["empire", "empire", _("Empire"), !isWide],
    ["log", "log", _("Log"), !isWide],
    ["review", "graph", _("Review"), store.replay],
  ];
  const current = isWide && !["result", "review", "answer"].includes(v.tab) ? "actions" : v.tab;
  const canBuy = v.choices.some(({ move }) => move.startsWith("buy"));
  const shown = all
    .filter(([, , , isShown]) => isShown)
    .map(
      ([name, picture, label]) =>
        html` <button
          type="button"
          id="tab-${name}"
          data-do="tab"
          data-value=${name}
          aria-current=${name === current}
        >
          ${icon(picture)}<span>${label}</span>${
            (name === "log" && store.missed) || (name === "tech" && canBuy)
              ? html`<i class="dot"></i>`
              : nothing
          }
        </button>`,
    );
  return shown.length
    ? html`<nav id="tabs" class="tabs" aria-label=${_("Parts of the table")}>${shown}</nav>`
    : nothing;
}

function review() {
  const { html: findings, done = 0, turns = 1, error } = store.review ?? {};
  const working = html`<section class="sheet">
    <p><label for="progress">${_("Looking for better plans, turn by turn…")}</label></p>
    <progress id="progress" max=${turns} value=${done}></progress>
    ${error ? html`<p class="refusal" role="alert">${error}</p>` : nothing}
  </section>`;
  return html`<div id="findings" class="review" tabindex="0">
    ${findings ? unsafeHTML(findings) : working}
  </div>`;
}

/** @param {State} s */
function beforeTheStart(s) {
  const room = waitingRoom(s);
  const isChatOpen = WIDE.matches || store.tab === "chat";
  return html`<div id="frame" class="frame is-waiting">
      <div id="bar" class="bar">
        <h1>${_("Waiting for players")}</h1>
        <div class="tools">
          ${WIDE.matches ? nothing : chatButton(s)}${opener("menu", "menu", _("Menu"))}
        </div>
      </div>
      ${status(s)}
      <div id="panel" class="panel">
        ${WIDE.matches || !isChatOpen ? room : nothing}${isChatOpen ? chat(s) : nothing}
      </div>
      ${isChatOpen ? nothing : heard(s)}
    </div>
    ${dialog(null)}`;
}
