// Draws one of the game's big cutscenes, which `css/table/cutscenes.css` animates.

import { _, face, sentences } from "../core/faces.js";
import { html, keyed, nothing } from "../core/lit.js";
import { playerOf, seatOf, seatsOf } from "../core/state.js";
import { store } from "../core/store.js";
import { picture } from "./cards.js";
import { classes, icon, pawn, times } from "./parts.js";

/** @import { Cutscene, State } from "../types.js" */

/** A cutscene is hidden from screen readers, because the log tells them the same. @param {State} s */
export function cutscene(s) {
  const now = store.cutscene;
  if (!now) return nothing;
  return keyed(
    now,
    html`<div id="cutscene" class="cutscene is-${now.kind}" aria-hidden="true">
      <div class="stage">${scene(s, now)}</div>
      ${now.text ? html`<p>${now.text}${now.kind === "event" ? effectOf(now.card) : nothing}</p>` : nothing}
    </div>`,
  );
}

/** @param {string} id */
const effectOf = (id) =>
  html`<small>${sentences(face(id).lists.flatMap((list) => list.map(({ text }) => text)))}</small>`;

/**
 * @param {State} s
 * @param {Cutscene} now
 */
function scene(s, now) {
  /** @type {(id: string, role: string) => unknown} */
  const card = (id, role) => html`<div class="card ${role}">${picture(face(id))}</div>`;
  switch (now.kind) {
    case "war":
      return html`<div class="clash">${icon("shield")}${icon("war")}${icon("shield")}</div>
        <ul class="fighters">
          ${seatsOf(s).map((seat) => fighter(s, seat, now))}
        </ul>`;
    case "plague":
      return html`<div class="miasma">${times(3, () => icon("plague"))}</div>`;
    case "round":
      return html`<h2>${now.title}</h2>`;
    case "decline":
      return html`${card(now.old, "old")}${card(now.card, "new")}`;
    default:
      return card(now.card, "rising");
  }
}

/**
 * @param {State} s
 * @param {number} seat
 * @param {Extract<Cutscene, {kind: "war"}>} war
 */
function fighter(s, seat, { winners, losers, fallen }) {
  const { name, colour } = seatOf(s, seat);
  const [hasWon, hasFallen] = [winners.includes(seat), fallen.includes(seat)];
  const fate = hasWon
    ? _("wins")
    : hasFallen
      ? _("loses a worker")
      : losers.includes(seat)
        ? _("loses")
        : _("safe");
  return html`<li class=${classes({ "has-won": hasWon, "has-fallen": hasFallen })}>
    ${pawn(colour)}<bdi>${name}</bdi><span>${playerOf(s, seat).shields}${icon("shield")}</span
    ><b>${fate}</b>
  </li>`;
}
