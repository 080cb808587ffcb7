// Draws a player's technology board, with the special technologies on offer.

import { drawBoard, drawCard, picture } from "../../cards/drawing.js";
import { _, face, faces } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { empireOf, isOnlyMine, seatOf, seatsOf, spaceOf } from "../core/state.js";
import { store } from "../core/store.js";
import { idOf } from "../core/view.js";
import { abilities, hit, priceTag, tokensOn } from "./cards.js";
import { classes, icon, price } from "./parts.js";

/** @import { Face } from "../types.js" */
/** @import { View } from "../core/view.js" */

/** @param {View} v */
export function tree(v) {
  const { s, owner } = v;
  const techs = faces.techs.map(face);
  const { techs: owned, innovation } = empireOf(s, owner);
  const sold = seatsOf(s).map((seat) => empireOf(s, seat).innovation);
  const offered = s.deal.innovations.filter((id) => !sold.includes(id));
  // A tile that the player looks at lies over its column, as it would once bought.
  const considered = offered.find((id) => id === idOf(store.selected || store.pointed));
  const spaces = techs.map((tech) => space(v, tech, innovation ?? considered ?? null));
  const isOwn = owner === v.me || isOnlyMine(s, owner);
  return html`<section id="tech" class="technologies">
    <h2>
      ${isOwn ? _("Technologies") : _("{who}’s technologies", { who: seatOf(s, owner).name })}
    </h2>
    ${drawBoard(techs, spaces, { colour: seatOf(s, owner).colour, owned })}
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
  const { card } = spaceOf(tech.id, innovation);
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
  const mark = isOwned
    ? html`<span class="cube">${tokensOn(v, card.id, owner)}${icon("tech", _("Researched"))}</span>`
    : priceTag(v, tech, owner);
  return drawCard(card, {
    state,
    space: tech,
    button: hit(v, tech, owner === v.me && !isOwned, card.name),
    mark,
    abilities: (list) => abilities(v, card, list, isOwned ? owner : null),
    after: html`<span class="cubes">${holders.filter((seat) => seat !== owner).map(cube)}</span>`,
  });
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
