// Draws the one fixed place that says what to do, what a move would do, and why not.

import { _, sentences } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { store } from "../core/store.js";
import { guidedStep, lesson } from "./lesson.js";
import { abilityFor, cardOf, changes, labelOf, notesOf, option, refusalOf } from "./outcomes.js";
import { advice, headline } from "./prompt.js";
import { inSentences } from "./reading.js";

/** @import { View } from "../core/view.js" */

/** @param {View} v */
export function preview(v) {
  return html`<div id="preview" class="preview" role="status" tabindex="-1">${contents(v)}</div>`;
}

/** @param {View} v */
function contents(v) {
  const { s, aimed } = v;
  const { selected, pointed, refusedTarget, problem, dialog } = store;
  if (problem && !dialog) return html`<p id="problem" class="refusal">${problem}</p>`;
  if (store.pending && store.isSlow)
    return html`<p id="pending">
      <strong>${_("Sending…")}</strong>
      ${_("Your move is not stored yet. It is sent as soon as the server answers.")}
    </p>`;
  const step = guidedStep(v);
  if (step) return step;
  if (aimed.length) {
    const target = pointed.startsWith("card:") ? pointed : refusedTarget;
    return target
      ? about(v, target)
      : html`<p>
            <strong>${cardOf(s, selected, v.me)?.name}</strong>
            ${_("Now choose a glowing target for that slot.")}
          </p>`;
  }
  if (selected) return about(v, selected);
  if (v.canMove && s.turn.phase === "choosing" && v.choices.length)
    return options(
      v,
      v.choices.filter(({ move }) => move !== "choose none"),
      _("Your turn is ending. You may make an exchange."),
    );
  return pointed && !store.pending ? about(v, pointed) : prompt(v);
}

/**
 * @param {View} v
 * @param {View["choices"]} choices
 * @param {string} question
 */
const options = (v, choices, question = "") =>
  html`<div class="options">
    ${question ? html`<p class="question">${question}</p>` : nothing}${choices.map((each) => option(v, each))}
  </div>`;

/**
 * @param {View} v
 * @param {string} piece
 */
function about(v, piece) {
  const { s } = v;
  const choices = (v.aimed.length ? v.aimed : v.choices).filter(({ pieces }) =>
    pieces.includes(piece),
  );
  const [first] = choices;
  const card = cardOf(s, piece, v.me);
  const text = /^(slot|use):/.test(piece)
    ? abilityFor(v, piece)?.text
    : card && inSentences(v, card, piece);
  if (!first) {
    const reason = piece.startsWith("read:") ? "" : refusalOf(v, piece);
    if (!card && !reason) return prompt(v);
    return html`${reason ? html`<p class="refusal">${reason}</p>` : nothing}
      <p class="text"><strong>${card?.name}</strong> ${text}</p>`;
  }
  if (piece === store.selected) return options(v, choices, first.warning);
  const isAiming = first.pieces.length > 1 && first.pieces[0] === piece;
  /** @param {View["choices"][number]} choice */
  const outcome = (choice) =>
    html`<div class="outcome">
      <strong>${labelOf(s, choice)}</strong>${changes(s, choice)}<small
        >${choices.length > 1 ? "" : notesOf(choice)}</small
      >
    </div>`;
  return html`<div class="outcomes">${isAiming ? nothing : choices.map(outcome)}</div>
    <p class="text">${text}</p>`;
}

/** @param {View} v */
function prompt(v) {
  const { s } = v;
  const { played } = store;
  if (s.lesson?.passages.length && !store.pending && !played && !store.plan.length)
    return lesson(v);
  const next = v.choices.find(({ move }) => move === store.plan[0]);
  if (next) {
    const isEnding = /^(end|rest)/.test(next.move);
    const card = cardOf(s, next.pieces[0] ?? "", v.me)?.name ?? "";
    const dawns = { rise: _("Rise as {card}", { card }), annex: _("Annex {card}", { card }) };
    const label = dawns[/** @type {"rise"} */ (next.move.split(" ")[0])] ?? labelOf(s, next);
    return html`<div class="options">
      <p class="question">
        <strong>${headline(s)}</strong>
        ${sentences([
          _("Next in your plan: {step}.", { step: label }),
          store.plan.some((move) => /^choose (?!none)/.test(move)) &&
            _("It ends with an exchange."),
        ])}
      </p>
      ${
        isEnding
          ? nothing
          : html`<button type="button" id="plan" class="button primary" data-do="follow-plan">
              ${_("Play what I tried out")}
            </button>`
      }
    </div>`;
  }
  // The notes would quote the ability again, which a decision's own panel shows.
  const notes = played && s.turn.phase !== "deciding" ? notesOf(played.choice) : "";
  return html`<p id="prompt"><strong>${headline(s)}</strong> ${advice(v)}</p>
    ${
      played && v.canMove
        ? html`<div id="played" class="outcome">
            <strong>${labelOf(played.s, played.choice)}</strong
            >${changes(played.s, played.choice)}<small>${notes}</small>
          </div>`
        : nothing
    }`;
}
