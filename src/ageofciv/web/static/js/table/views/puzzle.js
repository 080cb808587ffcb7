// Draws a puzzle's task, and then its answer beside the player's own plan.

import { _ } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { store } from "../core/store.js";
import { command } from "./parts.js";

/** @import { AnswerSheet, State } from "../types.js" */

/** @param {State} s */
export const task = ({ table }) =>
  html`<p><b>${_("Find the best plan for this turn.")}</b> <span>${table.puzzle}</span></p>
    ${
      table.can_resign
        ? command("resign", _("Give up"), {
            id: "give-up",
            question: _("Show the answer? The puzzle counts as missed, and will come back."),
            answer: _("Show the answer"),
          })
        : nothing
    }`;

export function answer() {
  const { sheet, error } = store.answer ?? {};
  const waiting = error
    ? html`<p class="refusal" role="alert">${error}</p>
        <button type="button" id="ask-again" class="button" data-do="ask-for-answer">
          ${_("Try again")}
        </button>`
    : html`<p>${_("Thinking…")}</p>`;
  return html`<div id="answer" class="answer" tabindex="0">
    <section class="sheet" aria-live="polite">${sheet ? marked(sheet) : waiting}</section>
  </div>`;
}

/** @param {AnswerSheet} sheet */
function marked({ is_right, title, explanation: { plans, why, rows }, standing, source }) {
  return html`<h2 id="verdict" class=${is_right ? "is-right" : ""}>${title}</h2>
    <div class="compared">
      ${plans.map(
        (plan) =>
          html`<div id=${plan.is_best ? "best-plan" : "own-plan"} class=${plan.is_best ? "is-best" : ""}>
            <h3>${plan.title}</h3>
            <ol>
              ${plan.steps.map((step) => html`<li>${step}</li>`)}
            </ol>
          </div>`,
      )}
    </div>
    <p id="why">${why}</p>
    <table>
      <thead>
        <tr>
          <td></td>
          ${plans.map((plan) => html`<th scope="col">${plan.title}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ([label, ...values]) =>
            html`<tr>
              <th scope="row">${label}</th>
              ${values.map((value) => html`<td>${value}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
    <p id="standing"><b>${standing}</b></p>
    ${source ? html`<a class="link" href=${source}>${_("See it in your game")}</a>` : nothing}
    <p class="footnote">
      ${_("What follows the turn is counted as if nobody acted again.")}
      ${_("The chances are a bot’s estimates. It does not see the deck.")}
    </p>`;
}

/** @param {State} s */
export function puzzleButtons(s) {
  const [action, label] = s.best
    ? ["hide-best", _("Back to the answer")]
    : ["show-best", _("Show on the table")];
  const toggle = html`<button type="button" id=${action} class="button" data-do=${action}>
    ${label}
  </button>`;
  const isThinking = Boolean(store.answer && !store.answer.sheet && !store.answer.error);
  return html`${store.answer?.sheet ? toggle : nothing}
    <form method="post" action="solo/puzzles">
      <button
        id="next-puzzle"
        class="button primary"
        data-busy=${_("Finding one…")}
        ?disabled=${isThinking}
      >
        ${_("Next puzzle")}
      </button>
    </form>`;
}
