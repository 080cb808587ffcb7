// Draws where workers go: the whole row of action cards on a wide screen, and the open slots on a phone.

import { drawCard, perils } from "../../cards/drawing.js";
import { _, face, faces } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { arrivalOf, empireOf, holdingsOf, seatOf } from "../core/state.js";
import { abilities, abilityOf, hit, listTag, tokensOn } from "./cards.js";
import { classes } from "./parts.js";

/** @import { State } from "../types.js" */
/** @import { View } from "../core/view.js" */

const MAX_ACTIVE = 8;
/** A row of the player's own slots displaces this many of those. */
const ROW_OF_SLOTS = 4;

/**
 * @param {View} v
 * @param {string} id
 * @param {number} seat The card is drawn as open or closed for this seat.
 */
function actionCard(v, id, seat) {
  const { s } = v;
  const card = face(id);
  const place = s.deal.actions.indexOf(id);
  const { open, closing } = empireOf(s, seat);
  const arrival = arrivalOf(s, id);
  const isClosed = place >= 0 && !open.includes(place);
  const isClosing = closing.includes(place);
  const tag = isClosing ? _("Last chance") : arrival ? _("Round {round}", { round: arrival }) : "";
  const state = classes({
    "is-coming": isClosed && arrival,
    "is-past": isClosed && !arrival,
    "is-closing": isClosing,
  });
  return drawCard(card, {
    state,
    mark: perils(card, Boolean(arrival)),
    abilities: (list) => abilities(v, card, list, "all"),
    after: tag ? html`<span class="when">${tag}</span>` : nothing,
  });
}

/** @param {View} v */
export function track(v) {
  const { s } = v;
  return html`<section id="actions" class="track" data-round=${s.turn.round}>
    <h2 class="unseen">${_("Actions")}</h2>
    <div class="tile">${faces.permanent.map((id) => actionCard(v, id, v.me))}</div>
    <div class="row">
      <div class="window"></div>
      ${s.deal.actions.map((id) => actionCard(v, id, v.me))}
    </div>
  </section>`;
}

/** Draw the action slots. While a rival places workers, they are that rival's. @param {View} v */
export function actions(v) {
  const { s } = v;
  const seat = s.turn.phase === "dawn" || s.tried || s.result ? v.me : s.turn.seat;
  const { open } = empireOf(s, seat);
  const held = holdingsOf(s, seat);
  const own = held.flatMap(({ card, abilities: list }) =>
    list
      .filter(({ slot, is_free_action }) => slot || is_free_action)
      .map(
        (ability) =>
          html`<article
            class="card own-slot ${ability.is_free_action ? "is-wide" : ""}"
            data-card=${card.id}
            data-region=${card.region ?? nothing}
            data-hue=${card.column ?? nothing}
          >
            <h3>${card.name} ${listTag(card, ability)} ${tokensOn(v, card.id, seat)}</h3>
            ${abilityOf(v, card, ability, seat)}
          </article>`,
      ),
  );
  /** @param {(typeof held)[number]} holding */
  const isEvent = ({ card }) => card.kind === "event";
  const eventFirst = [...held.filter(isEvent), ...held.filter((each) => !isEvent(each))];
  const active = eventFirst.flatMap(({ card, abilities: list }) => {
    const lasting = list.filter(
      ({ slot, is_free_action, is_past }) => !slot && !is_free_action && !is_past,
    );
    return lasting.length
      ? html`<li data-card=${card.id} data-kind=${card.kind}>
          <b>${card.name}</b>${tokensOn(v, card.id, seat)}${abilities(v, card, lasting, seat)}
        </li>`
      : [];
  });
  const opened = s.deal.actions.filter((_id, place) => open.includes(place));
  const isCrowded = opened.length > faces.limits.tile;
  // The forecast, one tap away, has what a full panel leaves out.
  const isFull = isCrowded || active.length + ROW_OF_SLOTS * Math.ceil(own.length / 3) > MAX_ACTIVE;
  const coming = isFull ? [] : s.deal.arrivals.filter(({ round }) => round > s.turn.round);
  /** @param {State["deal"]["arrivals"][number]} arrival */
  const comingCard = ({ round, card: id, event }) =>
    html`<article class="card coming" data-card=${id}>
      ${hit(v, face(id), false)}<small>${_("Round {round}", { round })}</small>
      <b>${face(id).name}${perils(face(id), true)}</b>
      ${event ? html`<small class="then">${face(event).name}</small>` : nothing}
    </article>`;
  const title =
    seat === v.me ? _("Your abilities") : _("{who}’s abilities", { who: seatOf(s, seat).name });
  return html`<section id="actions" class="actions" data-colour=${seatOf(s, seat).colour}>
    <h2 class="unseen">${_("Actions")}</h2>
    <div class="tile">${faces.permanent.map((id) => actionCard(v, id, seat))}</div>
    <div class="open ${isCrowded ? "is-crowded" : ""}">
      ${opened.map((id) => actionCard(v, id, seat))}
    </div>
    ${own.length ? html`<div class="own-slots">${own}</div>` : nothing}
    ${
      active.length
        ? html`<ul class="active" tabindex="0" aria-label=${title}>
            ${active}
          </ul>`
        : nothing
    }
    ${coming.length ? html`<div class="upcoming">${coming.map(comingCard)}</div>` : nothing}
  </section>`;
}
