// Draws the small parts that many views use.

import { icon } from "../../cards/drawing.js";
import { _, signed } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { store } from "../core/store.js";

export { icon, price, times } from "../../cards/drawing.js";

/** @import { Amounts } from "../types.js" */
/** @typedef {"point" | "coin" | "worker" | "shield" | "token"} Noun */

/** @param {Noun} noun */
export const nounLabel = (noun) =>
  ({
    point: _("Points"),
    coin: _("Coins"),
    worker: _("Workers"),
    shield: _("Shields"),
    token: _("Tokens"),
  })[noun];

/**
 * @param {Noun} noun
 * @param {number | string} n
 */
export const amount = (noun, n) =>
  html`<b class="amount" data-noun=${noun}>${n}${icon(noun, nounLabel(noun))}</b>`;

/** @param {Amounts} amounts */
export function gains([points, coins, workers]) {
  const all = /** @type {const} */ ([
    ["point", points],
    ["coin", coins],
    ["worker", workers],
  ]);
  const some = all.filter(([, n]) => n).map(([noun, n]) => amount(noun, signed(n)));
  return some.length ? some : html`<b class="amount">0</b>`;
}

/** @param {number} colour */
export const pawn = (colour) =>
  html`<span class="pawn" data-colour=${colour}>${icon("worker")}</span>`;

/** @param {Record<string, unknown>} names A class is included if its value is true. */
export const classes = (names) =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(" ");

/** @param {string} away */
export const absence = (away) =>
  ({
    invited: _("Invited"),
    stand_in: _("Played by a bot"),
    resigned: _("Resigned"),
    removed: _("Removed"),
    forfeited: _("Forfeited"),
  })[away] ?? _("Away");

/**
 * @param {string} id
 * @param {string} text
 * @param {unknown} more
 */
export const copyField = (id, text, label = _("Link"), action = _("Copy link"), more = nothing) =>
  html`<div class="link-field">
    <input type="text" id=${id} .value=${text} readonly aria-label=${label} />
    <button
      type="button"
      id="copy-${id}"
      class="button primary"
      data-copy=${id}
      data-copied=${_("Copied")}
    >
      ${action}</button
    >${more}
  </div>`;

/**
 * Draw an invitation's link, with the device's share sheet where it has one.
 * @param {string} link
 */
export const invitationField = (link) =>
  copyField(
    "link",
    link,
    _("Link"),
    _("Copy link"),
    html`<button type="button" id="share-link" class="button primary" data-share="link">
      ${_("Share")}
    </button>`,
  );

/**
 * @param {string} path The command's path in the API, below the table's address.
 * @param {unknown} label
 * @param {{id?: string, isMain?: boolean, question?: string, answer?: string, bot?: string, muted?: boolean}} more
 */
export const command = (path, label, { id, isMain, question, answer, bot, muted } = {}) =>
  html` <button
    type="button"
    id=${id ?? nothing}
    class="button ${isMain ? "primary" : ""}"
    data-do="command"
    data-value=${path}
    data-question=${question ?? nothing}
    data-answer=${answer ?? nothing}
    data-bot=${bot ?? nothing}
    data-muted=${muted ?? nothing}
    aria-busy=${store.busy === path}
  >
    ${label}
  </button>`;
