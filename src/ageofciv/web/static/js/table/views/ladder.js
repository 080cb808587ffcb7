// Says what a game against bots does to the solo rating, in the menu and on the score sheet.

import { _, signed } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { store } from "../core/store.js";
import { levelName } from "./levels.js";
import { command } from "./parts.js";

/** @import { State } from "../types.js" */

/** @param {State} s */
export function stakeInMenu({ table: { stake } }) {
  if (!stake?.text || store.replay) return nothing;
  const question = _("Resign? It counts as a loss for your solo rating.");
  return html`${stake.rival ? html`<h3>${stake.rival}</h3>` : nothing}
    <p id="stake" class="remark">${stake.text}</p>
    ${stake.is_at_stake ? command("resign", _("Resign"), { id: "resign", question }) : nothing}`;
}

/** @param {State} s */
export function soloRating({ table: { stake } }) {
  if (!stake || store.replay) return nothing;
  const remark = stake.text ? html`<p id="stake" class="remark">${stake.text}</p>` : nothing;
  if (!store.soloChange) return remark;
  const { before, after, new_level } = store.soloChange;
  const level = new_level && _("Your level is now {level}.", { level: levelName(new_level) });
  return html`<p id="solo-rating" class="rating">
      <a href="me">${_("Solo rating")}</a> ${before} → <b>${after}</b> (${signed(after - before)})
      ${level ? html`<span class="new-level">${level}</span>` : nothing}
    </p>
    ${remark}`;
}
