// Draws a player's technology board, with the special technologies on offer.

import { _, face, faces } from "../core/faces.js";
import { html, nothing, svg } from "../core/lit.js";
import { empireOf, seatOf, seatsOf, spaceOf } from "../core/state.js";
import { store } from "../core/store.js";
import { idOf } from "../core/view.js";
import { abilities, hit, picture, priceTag, tokensOn } from "./cards.js";
import { classes, icon, price } from "./parts.js";

/** @import { Face } from "../types.js" */
/** @import { View } from "../core/view.js" */

/**
 * Return −1, 0 or 1 for an arrow that points left, straight up or right.
 * @type {(from: Face, to: Face) => number}
 */
const wayOf = (from, to) => Math.sign((to.column ?? 0) - (from.column ?? 0));

/** @param {View} v */
export function tree(v) {
  const { s, owner } = v;
  const techs = faces.techs.map(face);
  const columns = Math.max(1, ...techs.map(({ column = 1 }) => column));
  const { techs: owned, innovation } = empireOf(s, owner);
  const sold = seatsOf(s).map((seat) => empireOf(s, seat).innovation);
  const offered = s.deal.innovations.filter((id) => !sold.includes(id));
  // A tile that the player looks at lies over its column, as it would once bought.
  const considered = offered.find((id) => id === idOf(store.selected || store.pointed));
  const arrows = techs.flatMap((to) => to.arrows?.map((id) => ({ from: face(id), to })) ?? []);
  /** @type {(card: Face, by: number) => string} */
  const x = ({ column = 1 }, by) => `${((column - 0.5 + by) * 100) / columns}%`;
  /** @type {(card: Face, by: number) => string} */
  const y = ({ row = 1 }, by) => `${((3.5 - row + by) * 100) / 3}%`;
  const paths = arrows.map(({ from, to }) => {
    const lean = wayOf(from, to) / 3;
    return svg`<line class=${owned.includes(from.id) ? "is-lit" : ""} data-hue=${from.column}
      x1=${x(from, lean)} y1=${y(from, -0.3)} x2=${x(to, -lean)} y2=${y(to, 0.3)}></line>`;
  });
  return html`<section id="tech" class="technologies">
    <h2>
      ${owner === v.me ? _("Technologies") : _("{who}’s technologies", { who: seatOf(s, owner).name })}
    </h2>
    <div class="tree" data-columns=${columns} data-colour=${seatOf(s, owner).colour}>
      <svg class="paths" aria-hidden="true">${paths}</svg>
      ${techs.map((tech) => space(v, tech, innovation ?? considered ?? null))}
    </div>
    ${
      s.deal.innovations.length
        ? html`<div id="tiles" class="tiles" role="group" aria-label=${_("Special technologies")}>
            ${s.deal.innovations.map((id) => tileCard(v, face(id), sold.indexOf(id)))}
          </div>`
        : nothing
    }
  </section>`;
}

/**
 * @param {View} v
 * @param {Face} tech
 * @param {string | null} innovation
 */
function space(v, tech, innovation) {
  const { s, owner } = v;
  const { card, abilities: list } = spaceOf(tech.id, innovation);
  const holders = seatsOf(s).filter((seat) => empireOf(s, seat).techs.includes(tech.id));
  const isOwned = holders.includes(owner);
  const state = classes({
    "is-owned": isOwned,
    "is-covered": card !== tech,
    "is-far": !isOwned && !empireOf(s, owner).reached.includes(tech.id),
  });
  /** @param {number} seat */
  const cube = (seat) =>
    html`<span data-colour=${seatOf(s, seat).colour}>${icon("tech", seatOf(s, seat).name)}</span>`;
  /** @param {string} id */
  const arrowhead = (id) =>
    html`<i
      class="arrowhead ${empireOf(s, owner).techs.includes(id) ? "is-lit" : ""}"
      data-way=${wayOf(face(id), tech)}
    ></i>`;
  const mark = isOwned
    ? html`<span class="cube">${tokensOn(v, card.id, owner)}${icon("tech", _("Researched"))}</span>`
    : priceTag(v, tech, owner);
  return html`<article
    class="card tech ${state}"
    data-card=${card.id}
    data-space=${tech.id}
    data-column=${tech.column}
    data-hue=${tech.column}
    data-row=${tech.row}
  >
    ${hit(v, tech, owner === v.me && !isOwned, card.name)}${picture(card)}${mark}
    ${abilities(v, card, list, isOwned ? owner : null)} ${tech.arrows?.map(arrowhead)}<span
      class="cubes"
      >${holders.filter((seat) => seat !== owner).map(cube)}</span
    >
  </article>`;
}

/**
 * @param {View} v
 * @param {Face} card
 * @param {number} buyer This is -1 if nobody has bought the tile.
 */
function tileCard(v, card, buyer) {
  const seat = v.s.table.seats[buyer];
  const mark = seat
    ? html`<span class="cube" data-colour=${seat.colour}>${icon("worker", seat.name)}</span>`
    : price(card.price);
  return html`<article
    class="card special ${seat ? "is-sold" : ""}"
    data-card=${card.id}
    data-hue=${face(card.covers?.[0] ?? "").column}
  >
    ${hit(v, card, !seat)}${picture(card)}${mark}
  </article>`;
}
