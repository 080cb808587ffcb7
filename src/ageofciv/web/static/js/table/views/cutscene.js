// Draws one of the game's big cutscenes, which `css/table/cutscenes.css` animates.

import { picture } from "../../cards/drawing.js";
import { face, sentences } from "../core/faces.js";
import { html, keyed, nothing } from "../core/lit.js";
import { seatOf } from "../core/state.js";
import { store } from "../core/store.js";
import { fateText } from "./forecast.js";
import { classes, icon, pawn, times } from "./parts.js";

/** @import { Cutscene, Fate, State } from "../types.js" */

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
        ${fighters(s, now)}`;
    case "plague":
      return html`<div class="miasma">${times(3, () => icon("plague"))}</div>
        ${fighters(s, now)}`;
    case "round":
      return html`<h2>${now.title}</h2>`;
    case "decline":
      return html`${card(now.old, "old")}${card(now.card, "new")}`;
    default:
      return card(now.card, "rising");
  }
}

/**
 * Show how each player fared, with the shields that they had when the war was fought.
 * @param {State} s
 * @param {Extract<Cutscene, {fates: unknown}>} peril
 */
function fighters(s, { kind, fates, shields }) {
  /** @type {(fate: Fate, seat: number) => unknown} */
  const fighter = (fate, seat) =>
    html`<li class=${classes({ "has-won": fate === "wins", "has-fallen": fate === "loses_worker" })}>
      ${pawn(seatOf(s, seat).colour)}<bdi>${seatOf(s, seat).name}</bdi>${
        shields ? html`<span>${shields[seat]}${icon("shield")}</span>` : nothing
      }<b>${fateText(kind, fate)}</b>
    </li>`;
  return html`<ul class="fighters">
    ${fates.map(fighter)}
  </ul>`;
}
