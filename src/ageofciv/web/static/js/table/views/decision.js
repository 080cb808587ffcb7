// Draws a decision that a card has left to the player. Every kind is one list of choices with their outcomes.

import { _, face, faces, sentences } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { empireOf, playerOf, seatOf, spaceOf } from "../core/state.js";
import { store } from "../core/store.js";
import { priceTag } from "./cards.js";
import { changes, labelOf, notesOf } from "./outcomes.js";
import { amount, classes, pawn } from "./parts.js";

/** @import { Choice, State } from "../types.js" */
/** @import { View } from "../core/view.js" */

/** @param {State} s */
export function question({ turn }) {
  const { card = "", operation = 0 } = turn.decision ?? {};
  return _("{label}: {text}", { label: face(card).name, text: faces.questions[operation] ?? "" });
}

/** @param {View} v */
export function decision(v) {
  const { s } = v;
  if (!s.turn.decision || !v.canMove) return nothing;
  const { card, ability } = s.turn.decision;
  const waiting = playerOf(s, s.turn.seat).pending.length;
  const asker = face(card)
    .lists.flat()
    .find(({ number }) => number === ability);
  const why = sentences([asker?.text, waiting > 1 && _("Decisions waiting: {n}.", { n: waiting })]);
  return html`<section id="decision" class="decision" aria-labelledby="question">
    <h2 id="question">${question(s)}</h2>
    ${why ? html`<p class="why">${why}</p>` : nothing}
    <div class="answers">${v.choices.map((choice) => answer(v, choice))}</div>
  </section>`;
}

/**
 * @param {View} v
 * @param {Choice} choice
 */
function answer(v, choice) {
  const { s } = v;
  const state = classes({
    "is-guided": store.plan[0] === choice.move || s.lesson?.is_guided,
    "is-skip": choice.move === "skip",
  });
  const details = sentences([choice.text, notesOf(choice)]);
  return html` <button
    type="button"
    class="option answer ${state}"
    data-do="play"
    data-value=${choice.move}
  >
    ${subjectOf(v, choice)}
    <span class="says"
      ><strong>${labelOf(s, choice)}</strong
      >${priceOf(v, choice)}${changes(s, choice)}${details ? html`<small>${details}</small>` : nothing}</span
    >
  </button>`;
}

/**
 * Show what a wonder that stays on offer would cost later.
 * @param {View} v
 * @param {Choice} choice
 */
function priceOf(v, { card = "", outcome }) {
  const isOnOffer = card in empireOf(v.s, v.me).prices && face(card).kind === "wonder";
  return isOnOffer && !outcome.empire?.wonders ? priceTag(v, face(card), v.me) : nothing;
}

/**
 * Draw the card or the rival that a choice picks.
 * @param {View} v
 * @param {Choice} choice
 */
function subjectOf({ s, me }, { card, rival }) {
  if (card)
    return html`<img
      src=${spaceOf(card, empireOf(s, me).innovation).card.picture}
      alt=""
      data-card=${card}
    />`;
  if (rival === undefined) return nothing;
  const { points, coins } = playerOf(s, rival);
  return html`<span class="rival"
    >${pawn(seatOf(s, rival).colour)}${amount("point", points)}${amount("coin", coins)}</span
  >`;
}
