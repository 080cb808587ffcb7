// Draws the tutorial's step, which stays in sight whatever the player presses.

import { _ } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { noteNow, passageNow, store } from "../core/store.js";
import { phaseTab } from "../core/view.js";
import { option } from "./outcomes.js";

/** @import { View } from "../core/view.js" */

/** Return null where the preview has something else to show. @param {View} v */
export function guidedStep(v) {
  const [choice] = v.choices;
  if (!v.s.lesson?.is_guided || !passageNow() || store.pending) return null;
  if (choice && v.s.turn.phase === "choosing")
    return html`<div class="options">${lesson(v, "question")}${option(v, choice)}</div>`;
  const awaitsButton = store.selected && !v.aimed.length;
  return awaitsButton ? null : lesson(v);
}

/** @param {View} v */
export function lesson(v, style = "") {
  const passage = passageNow();
  const heading =
    store.isAstray && !noteNow()
      ? html`<strong class="refusal">${_("Not that one.")}</strong>`
      : html`<strong>${passage?.title}</strong>`;
  return html`<div id="lesson" class="lesson ${style}">
    <p>${heading} ${passage?.text}</p>
    ${button(v)}
  </div>`;
}

/** @param {View} v */
function button({ s, isWide, tab }) {
  /** @type {(action: string, label: string) => unknown} */
  const draw = (action, label) =>
    html`<button type="button" id=${action} class="button primary" data-do=${action}>
      ${label}
    </button>`;
  if (noteNow()) return draw("next-note", _("Next"));
  const usual = passageNow()?.panel || phaseTab(s, true);
  const isElsewhere = s.lesson?.is_guided && !isWide && store.tab && tab !== usual;
  return isElsewhere ? draw("show-step", _("Show me")) : nothing;
}
