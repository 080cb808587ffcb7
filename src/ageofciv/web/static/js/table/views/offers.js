// Draws what is on offer to everyone: the market and the wonders.

import { drawCard } from "../../cards/drawing.js";
import { _, face } from "../core/faces.js";
import { html } from "../core/lit.js";
import { empireOf, seatOf, seatsOf } from "../core/state.js";
import { civCard, hit, wonderCard } from "./cards.js";
import { icon, pawn } from "./parts.js";

/** @import { View } from "../core/view.js" */

/** @param {View} v */
export function market(v) {
  const { s } = v;
  const isSpent = seatsOf(s).every((seat) => !empireOf(s, seat).room);
  if (isSpent && v.isWide) return rivals(v);
  const faceDown = html`<article class="card face-down">${icon("rose")}<p>${_("Face down")}</p></article>`;
  return html`
    <section id="market" class="market">
      <h2>${_("Civilization market")}</h2>
      <div class="cards">${s.market.map(({ id, coins }) => (id ? civCard(v, id, null, coins) : faceDown))}</div>
    </section>`;
}

/**
 * Nobody can take from the market any more, so its space shows the others' empires.
 * @param {View} v
 */
function rivals(v) {
  const { s } = v;
  /** @param {number} seat */
  const rival = (seat) => html`
    <section class="rival" data-colour=${seatOf(s, seat).colour}>
      <h3>${icon("worker")}<bdi>${seatOf(s, seat).name}</bdi></h3>
      <div class="cards" tabindex="0">${leaderFirst(v, seat).map((id) => civCard(v, id, seat))}</div>
    </section>`;
  return html`
    <section id="market" class="rivals">
      <h2>${_("Rivals’ empires")}</h2>
      <div class="empires">${seatsOf(s)
        .filter((seat) => seat !== v.me)
        .map(rival)}</div>
    </section>`;
}

/**
 * @param {View} v
 * @param {number} seat
 */
export function leaderFirst(v, seat) {
  const { civs, leader } = empireOf(v.s, seat);
  return [...civs].sort((a, b) => Number(b === leader) - Number(a === leader));
}

/** @param {View} v */
export function wonders(v) {
  const { s } = v;
  /** @param {string} id */
  function wonder(id) {
    const builder = seatsOf(s).find((seat) => empireOf(s, seat).wonders.includes(id));
    if (builder === undefined) return wonderCard(v, id, null);
    const { name, colour } = seatOf(s, builder);
    const built = _("Built by {who}", { who: name });
    const label = _("{label}: {text}", { label: face(id).name, text: built });
    return drawCard(face(id), {
      state: "is-built",
      button: hit(v, face(id), false, label),
      mark: "",
      abilities: () => html`<p>${pawn(colour)}<bdi>${name}</bdi></p>`,
    });
  }
  return html`
    <section id="wonders" class="wonders">
      <h2>${_("Wonders")}</h2>
      <div class="cards">${s.deal.wonders.map(wonder)}</div>
    </section>`;
}
