// Draws the best plans for this turn, with their reasons.

import { _, sentences, signed } from "../core/faces.js";
import { html } from "../core/lit.js";

/** @import { PlanText } from "../types.js" */

/** @param {PlanText[] | undefined} best This is undefined while the server thinks. */
export function hint(best) {
  return html`<h2>${_("The best plans for this turn")}</h2>
    <div id="hint" aria-live="polite">${best ? plans(best) : html`<p>${_("Thinking…")}</p>`}</div>`;
}

/** @param {PlanText[]} best */
function plans(best) {
  /** @type {(plan: PlanText, n: number) => unknown} */
  const draw = (plan, n) =>
    html`<li class="plan">
      <p class="chance"><b>${plan.chance}</b> <small>${_("to win")}</small></p>
      <ol id="plan-${n}" class="steps">
        ${plan.steps.map((step) => html`<li>${step}</li>`)}
      </ol>
      <button
        type="button"
        class="button ${n ? "" : "primary"}"
        data-do="play-hint"
        data-value=${n}
        aria-describedby="plan-${n} reasons-${n}"
      >
        ${_("Play it")}
      </button>
      <p id="reasons-${n}" class="reasons">
        ${sentences([
          ...plan.reasons,
          _("Expected final margin in points: {n}", { n: signed(plan.lead) }),
        ])}
      </p>
    </li>`;
  return html`<ol class="plans">
      ${best.map(draw)}
    </ol>
    <p class="remark">
      ${sentences([
        _("What follows the turn is counted as if nobody acted again."),
        _("The chances are a bot’s estimates. It does not see the deck."),
      ])}
    </p>`;
}
