// Draws the dialogs that open over the table.

import { _ } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { store } from "../core/store.js";
import { idOf } from "../core/view.js";
import { SIZE, storyOf } from "../effects/picture.js";
import { forecast } from "./forecast.js";
import { hint } from "./hint.js";
import { levelList } from "./levels.js";
import { menu } from "./menu.js";
import { changes, labelOf, notesOf } from "./outcomes.js";
import { copyField, icon } from "./parts.js";
import { plans } from "./plans.js";
import { pointsOf } from "./points.js";
import { key, reading } from "./reading.js";
import { timeWarning } from "./time-warning.js";
import { botChoice } from "./waiting-room.js";

/** @import { Dialog, State } from "../types.js" */
/** @import { View } from "../core/view.js" */

/** @param {View | null} v This is null before the game begins. */
export function dialog(v) {
  const open = store.dialog;
  let contents;
  if (open?.kind === "menu") contents = menu(store.real, open.reissued);
  else if (open?.kind === "bot") contents = botChoice(store.real.table, open.colour);
  else if (open && v) contents = contentsOf(v, open);
  return html`<dialog id="dialog" class="is-${open?.kind}" aria-labelledby="dialog-text">
    <button type="button" id="close" class="plain close" data-do="close">
      ${icon("close", _("Close"))}
    </button>
    <div id="dialog-text">
      ${
        open && store.problem
          ? html`<p id="problem" class="refusal" role="alert">${store.problem}</p>`
          : nothing
      }${open ? timeWarning() : nothing}${contents}
    </div>
  </dialog>`;
}

/**
 * @param {View} v
 * @param {Dialog} open
 */
function contentsOf(v, open) {
  const { s } = v;
  switch (open.kind) {
    case "card":
      return html`${reading(v, open.id, open.space)}${outcomesOn(v, open.space || open.id)}`;
    case "hint":
      return hint(open.plans);
    case "forecast":
      return html`<h2>${_("What is coming")}</h2>
        ${forecast(v)}`;
    case "plans":
      return plans(open);
    case "points":
      return pointsOf(s, open.seat);
    case "picture":
      return html`<canvas
          id="picture"
          width=${SIZE.width}
          height=${SIZE.height}
          role="img"
          aria-label=${storyOf(s, v.me)}
        ></canvas>
        <button type="button" id="share-picture" class="button primary" data-do="share-picture">
          ${_("Share or save the picture")}
        </button>`;
    case "share":
      return html`<h2>${_("Share this position")}</h2>
        ${copyField("link", `${s.table.link}/replay?at=${s.steps.length}`)}
        <p><a class="button" href="games/${s.table.id}/record">${_("Download the record")}</a></p>`;
    case "play-on":
      return playOn(s);
    default:
      return key();
  }
}

/**
 * Show what each choice on this card would do, in full.
 * @param {View} v
 * @param {string} id
 */
function outcomesOn({ s, choices }, id) {
  const own = choices.filter(({ pieces }) => idOf(pieces.at(-1) ?? "") === id);
  return own.map(
    (choice) =>
      html`<div class="outcome">
        <strong>${labelOf(s, choice)}</strong>${changes(s, choice)}<small>${notesOf(choice)}</small>
      </div>`,
  );
}

/** @param {State} s */
function playOn(s) {
  const seats = s.table.seats.map(
    ({ name }, seat) =>
      html`<option value=${seat} ?selected=${seat === s.turn.seat}>${name}</option>`,
  );
  const levels = levelList(
    (level, label) =>
      html`<button id="level-${level}" class="button" name="level" value=${level}>${label}</button>`,
  );
  return html`<h2>${_("Play on from here")}</h2>
    <form method="post" action="games/${s.table.id}/play-on" class="fields">
      <p>${_("This starts a new game against bots, with the deck shuffled anew.")}</p>
      <input type="hidden" name="at" value=${s.steps.length} />
      <label class="field"
        >${_("Play in place of")}
        <select id="seat" name="seat">
          ${seats}
        </select></label
      >
      <h3>${_("Choose your rivals to start")}</h3>
      ${levels}
    </form>`;
}
