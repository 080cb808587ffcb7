// Shows the goal of a solo game.

import { _ } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { icon } from "./parts.js";

/** @import { State } from "../types.js" */

/** @param {State} s */
export function goal({ goal: aim }) {
  if (!aim) return nothing;
  const names = [_("No medal"), _("Bronze medal"), _("Silver medal"), _("Gold medal")];
  const isOver = aim.medal !== null;
  const ifEndedNow = isOver ? nothing : icon("at-end", _("If the game ended now"));
  /** @type {(amount: number, n: number) => unknown} */
  const medal = (amount, n) =>
    html`<li
      class="medal ${n < (aim.medal ?? 0) ? "is-earned" : ""}"
      data-rank=${n + 1}
      title=${names[n + 1]}
    >
      <span class="unseen">${names[n + 1]}</span> ${amount}
    </li>`;
  return html`<div class="goal">
    ${
      isOver
        ? html`<h3>
            ${_("{label}: {text}", { label: aim.title, text: names[aim.medal ?? 0] ?? "" })}
          </h3>`
        : nothing
    }
    <p>${aim.count} ${ifEndedNow}<b>${String(aim.have).replace("-", "−")}</b></p>
    <ul class="medals">
      ${aim.medals.map(medal)}
    </ul>
    ${aim.needs.map(
      ([text, isMet, have]) =>
        html`<p class="need">
          ${
            isOver ? text : _("Needed: {need} (now {n})", { need: text, n: have })
          }${isOver && !isMet ? html` <b>${_("(not met)")}</b>` : nothing}
        </p>`,
    )}
  </div>`;
}
