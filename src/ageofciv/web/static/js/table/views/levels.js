// Lists the bots' levels, so that one press chooses among them.

import { faces } from "../core/faces.js";
import { html } from "../core/lit.js";

/** @param {string} level */
export const levelName = (level) => faces.levels[level]?.name ?? level;

/**
 * The random bot is left out, since nobody wants it as a rival at a friend's table.
 * @param {(level: string, label: unknown) => unknown} button
 */
export function levelList(button) {
  const ladder = Object.entries(faces.levels).filter(([, { strength }]) => strength);
  const rows = ladder.map(([level, { name, about, strength }]) => {
    const meter = html`<span class="strength" data-strength=${strength}></span>`;
    return html`<li>${button(level, html`<b>${name}</b>${meter} <small>${about}</small>`)}</li>`;
  });
  return html`<ol class="level-list">
    ${rows}
  </ol>`;
}
