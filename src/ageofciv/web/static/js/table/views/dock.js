// Draws the player's purse and buttons, which stay in one place.

import { _ } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { isAnswered, isOver, playerOf, seatOf } from "../core/state.js";
import { store } from "../core/store.js";
import { isUnfinished, triedMoves, triedPlans } from "../play/try-out.js";
import { describedBy, pieceClasses } from "./cards.js";
import { gameTwoButton } from "./match.js";
import { amount, command, icon, pawn, times } from "./parts.js";
import { pointsShown } from "./players.js";
import { puzzleButtons } from "./puzzle.js";

/** @import { State } from "../types.js" */
/** @import { View } from "../core/view.js" */

/** @param {View} v */
export function purse({ s, me }) {
  const { hand, coins, shields, worker_limit: limit } = playerOf(s, me);
  const { colour } = seatOf(s, me);
  const worker = (/** @type {number} */ n) =>
    n < hand ? pawn(colour) : html`<span class="vacant"></span>`;
  return html`<div id="purse" class="purse" data-colour=${colour}>
    <span class="hand" role="img" aria-label=${_("Workers in hand: {n}", { n: hand })}
      >${times(Math.max(limit, hand), worker)}</span
    >
    ${amount("coin", coins)}${amount("point", pointsShown(s, me))}${amount("shield", shields)}
  </div>`;
}

/** @param {View} v */
export const buttons = (v) => html`<div id="buttons" class="buttons">${buttonsFor(v)}</div>`;

/** @param {View} v */
function buttonsFor(v) {
  const { s } = v;
  if (store.replay) return replayButtons(s);
  if (isAnswered(s)) return puzzleButtons(s);
  if (isOver(s)) return afterwards(s);
  const undo = html`<button
    type="button"
    id="undo"
    class="button undo"
    data-do="undo"
    data-repeats
    aria-disabled=${!(s.tried ? s.tried.moves.length : s.you?.can_undo)}
    aria-label=${_("Undo")}
  >
    ${icon("undo")}<span>${_("Undo")}</span>
  </button>`;
  if (s.turn.phase === "ended") return nothing;
  if (!v.canMove) return s.tried ? [undo, plansButton()] : whileWaiting(s);
  /** @type {(piece: string, label: string, isMain?: boolean) => unknown} */
  const button = (piece, label, isMain) =>
    html` <button
      type="button"
      id="button-${piece}"
      class="button ${isMain ? "primary" : ""} ${pieceClasses(v, piece)} ${
        v.choices.some(({ pieces }) => pieces[0] === piece) ? "" : "is-closed"
      }"
      data-piece=${piece}
      aria-describedby=${describedBy(v, piece)}
    >
      ${label}
    </button>`;
  if (s.turn.phase === "dawn")
    return [tryButton(s), v.legal.has("pass") ? button("pass", _("Pass")) : nothing];
  if (s.turn.phase === "deciding") return undo;
  if (s.turn.phase === "choosing") return html`${undo}${button("choose:none", _("No exchange"))}`;
  const isDone = v.choices.some(({ move, warning }) => move === "end" && !warning);
  return html`${undo}${button("rest", _("Rest"))}${button("end", _("End turn"), isDone)}`;
}

function plansButton() {
  const n = triedPlans().length;
  return n
    ? html`<button type="button" id="compare" class="button" data-do="compare">
        ${_("Compare ({n})", { n })}
      </button>`
    : nothing;
}

/** At the Dawn, offer to try a turn before a card is revealed. @param {State} s */
function tryButton(s) {
  if (!s.you?.can_try || store.pending) return nothing;
  if (s.tried) return plansButton();
  if (isUnfinished() && !store.selected)
    return html`<button type="button" id="try" class="button" data-do="try-out">
      ${_("Back to my plan")}
    </button>`;
  if (triedPlans().length && !store.selected) return plansButton();
  return html`<button type="button" id="try-first" class="button" data-do="try-afresh">
    ${_("Try first")}
  </button>`;
}

/** @param {State} s */
function whileWaiting(s) {
  if (s.table.seats.some((seat) => seat.is_mine && seat.can_return)) return returnButton();
  const tryOut = html`<button type="button" id="try" class="button" data-do="try-out">
    ${triedMoves().length ? _("Back to my plan") : _("Try out my next turn")}
  </button>`;
  return [s.you?.can_try ? tryOut : nothing, nextGame()];
}

function nextGame() {
  const { game, games } = store.elsewhere;
  return game
    ? html`<a id="next-game" class="button primary" href="games/${game}"
        >${_("Next game ({n})", { n: games })}</a
      >`
    : nothing;
}

/**
 * @param {string} action
 * @param {string} label
 */
const again = (action, label, style = "primary", id = "again") =>
  html`<form method="post" action=${action}>
    <button id=${id} class="button ${style}">${label}</button>
  </form>`;

/** @param {State["table"]} table */
export function rematchButtons(table) {
  if (table.match?.leads_to_game_two) return gameTwoButton(table);
  const { id, rematch, is_shared, club } = table;
  const action = `games/${id}/again`;
  /** @type {(label: string, style?: string) => unknown} */
  const visit = (label, style = "") =>
    html`<a id="to-rematch" class="button ${style}" href="games/${rematch}">${label}</a>`;
  const join = again(action, _("Join the rematch"), "primary is-guided");
  /** @type {Record<string, unknown>} */
  const byPlace = {
    invited: [again(`games/${id}/decline`, _("Decline"), "", "decline"), join],
    free: again(action, _("Join after all"), ""),
    seated: visit(_("Go to the rematch"), "primary"),
    missed: visit(_("Watch the rematch")),
  };
  const usual = club
    ? html`<a id="to-club" class="button primary" href="clubs/${club}">${_("To the club")}</a>`
    : again(action, is_shared ? _("Rematch") : _("Play again"));
  return byPlace[store.elsewhere.rematch] ?? usual;
}

export const returnButton = () =>
  command("return", _("Take my seat back"), { id: "return", isMain: true });

/** @param {State} s */
export function afterwards({ table, steps }) {
  const { id, mode, is_party, trial } = table;
  let next;
  if (mode.kind === "scenario") next = again(`solo/scenarios/${mode.name}`, _("Try again"));
  else if (mode.kind === "tutorial") next = again("play", _("Play against bots"));
  else if (mode.is_dealt_by_play) next = again("play", _("Play again"));
  else if (trial) next = again(trial.again, _("Try again"));
  else if (mode.has_rematch) next = rematchButtons(table);
  const goesOnHere = store.elsewhere.rematch === "invited" || table.match?.leads_to_game_two;
  return html` ${
    mode.has_review
      ? html`<a id="review" class="button" href="games/${id}/review?at=${steps.length}"
          >${_("Review")}</a
        >`
      : nothing
  }
  ${is_party && mode.is_challenge ? html`<a class="button" href="solo">${_("More challenges")}</a>` : nothing}
  ${goesOnHere ? nothing : nextGame()} ${is_party ? next : nothing}`;
}

/** @param {State} s */
function replayButtons(s) {
  const playOn = html`<button
    type="button"
    id="play-on"
    class="button primary"
    data-do="open"
    data-value="play-on"
    ?disabled=${s.turn.phase === "over"}
  >
    ${s.better ? _("Play this turn again") : _("Play on")}
  </button>`;
  if (s.better)
    return html`<button
        type="button"
        id="as-played"
        class="button"
        data-do="step"
        data-value="turn-on"
      >
        ${_("What was played")}</button
      >${playOn}`;
  const at = s.steps.length;
  /** @type {(name: string, picture: string, label: string, keys: string, isBack?: boolean) => unknown} */
  const step = (name, picture, label, keys, isBack) =>
    html` <button
      type="button"
      id=${name}
      class="button step ${isBack ? "is-back" : ""}"
      data-do="step"
      data-value=${name}
      data-repeats
      aria-keyshortcuts=${keys}
      title=${label}
      aria-disabled=${at === (isBack ? 0 : store.replay?.stops.at(-1))}
    >
      ${icon(picture, label)}
    </button>`;
  return [
    step("first", "last", _("To the start"), "Home", true),
    step("turn-back", "leap", _("Back a turn"), "Shift+ArrowLeft", true),
    step("back", "step", _("Back a move"), "ArrowLeft", true),
    step("on", "step", _("Next move"), "ArrowRight"),
    step("turn-on", "leap", _("Next turn"), "Shift+ArrowRight"),
    step("last", "last", _("To the end"), "End"),
    playOn,
  ];
}
