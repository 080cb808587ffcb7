// Shows par and places on the score sheet, and offers the link for "Beat my score".

import { _ } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { store } from "../core/store.js";

/** @import { State } from "../types.js" */

export function standing() {
  if (!store.standing) return nothing;
  const { facts, remarks, page } = store.standing;
  return html`<a id="standing" class="deal-standing" href=${page}>
    ${facts.map(([label, value]) => html`<span><bdi>${label}</bdi> <b>${value}</b></span>`)}
    ${remarks ? html`<small>${remarks}</small>` : nothing}
    <u>${_("Standings and comparison")}</u>
  </a>`;
}

/** @param {State} s */
export const beatMyScore = ({ table }) =>
  table.can_challenge
    ? html`<form method="post" action="games/${table.id}/beat">
        <button id="beat" class="button">${_("Beat my score")}</button>
      </form>`
    : nothing;
