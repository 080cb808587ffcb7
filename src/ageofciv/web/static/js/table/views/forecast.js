// Shows what the coming rounds bring: wars, plagues and events.

import { _, face } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { eventOf, playerOf, seatOf, seatsOf } from "../core/state.js";
import { abilities, hit } from "./cards.js";
import { amount, icon } from "./parts.js";

/** @import { Player, State } from "../types.js" */
/** @import { View } from "../core/view.js" */

/** @param {State} s */
const ahead = (s) => s.deal.arrivals.filter(({ round }) => round > s.turn.round);

/**
 * @param {State} s
 * @param {"war" | "plague"} peril
 */
const roundsOf = (s, peril) =>
  ahead(s)
    .filter(({ card }) => face(card)[peril])
    .map(({ round }) => round);

/**
 * @param {"war" | "plague"} peril
 * @param {number} round
 */
const named = (peril, round) =>
  html`<span class="peril ${peril}">${icon(peril)}</span
    >${peril === "war" ? _("War before round {round}", { round }) : _("Plague before round {round}", { round })}`;

/** @param {Player["war"]} result */
const wouldBe = (result) =>
  ({
    wins: _("would win"),
    safe: _("safe"),
    loses: _("would lose, at no cost"),
    loses_worker: _("would lose a worker"),
  })[result];

/** Show the nearest peril and what it means for the player, in two short lines. @param {View} v */
export function nextPeril(v) {
  const { s } = v;
  const [[war = Infinity], [plague = Infinity]] = [roundsOf(s, "war"), roundsOf(s, "plague")];
  const result = playerOf(s, v.me)[plague < war ? "plague" : "war"];
  const isAlone =
    seatOf(s, v.me).is_mine && s.table.seats.filter((seat) => seat.is_mine).length === 1;
  const label = isAlone ? _("You") : seatOf(s, v.me).name;
  const text = _("{label}: {text}", { label, text: wouldBe(result) });
  const mine = html`<small class=${result}>${text}</small>`;
  let lines = html`<b>${_("No more wars")}</b>`;
  if (plague < war) lines = html`<b>${named("plague", plague)}</b>${mine}`;
  else if (war < Infinity)
    lines = html`<b
        >${named("war", war)}${
          plague === war
            ? html`<span class="peril plague">${icon("plague", _("Plague"))}</span>`
            : nothing
        }</b
      >${mine}`;
  return html`<button
    type="button"
    id="forecast"
    class="next-peril"
    data-do="open"
    data-value="forecast"
  >
    ${lines}
  </button>`;
}

/** List every war, plague and event that is coming. @param {View} v */
export function forecast(v) {
  const { s } = v;
  const [[war], [plague]] = [roundsOf(s, "war"), roundsOf(s, "plague")];
  const current = eventOf(s);
  /** @type {(peril: "war" | "plague", noun: "shield" | "worker") => unknown} */
  const fates = (peril, noun) =>
    seatsOf(s).map((seat) => {
      const player = playerOf(s, seat);
      return html`<li data-colour=${seatOf(s, seat).colour}>
        <bdi>${seatOf(s, seat).name}</bdi>${amount(noun, player[`${noun}s`])}<span
          class=${player[peril]}
          >${wouldBe(player[peril])}</span
        >
      </li>`;
    });
  /** @param {State["deal"]["arrivals"][number]} arrival */
  const coming = ({ round, card, event }) =>
    html` ${face(card).war ? html`<p>${named("war", round)}</p>` : nothing}
    ${
      round === war
        ? html`<ul class="armies">
            ${fates("war", "shield")}
          </ul>`
        : nothing
    }
    ${face(card).plague ? html`<p>${named("plague", round)}</p>` : nothing}
    ${
      round === plague
        ? html`<ul class="armies">
            ${fates("plague", "worker")}
          </ul>`
        : nothing
    }
    ${event ? eventLine(v, event, _("Round {round}", { round })) : nothing}`;
  return html`<div class="forecast">
    ${current ? eventLine(v, current, _("In effect")) : nothing}${ahead(s).map(coming)}
    ${war ? nothing : html`<p>${_("No more wars")}</p>`}
  </div>`;
}

/** Draw the three events, for a wide screen's sidebar. @param {View} v */
export function events(v) {
  const { round: now } = v.s.turn;
  /** @param {State["deal"]["arrivals"][number]} arrival */
  const line = ({ round, event }) =>
    event
      ? eventLine(
          v,
          event,
          round === now ? _("In effect") : _("Round {round}", { round }),
          round - now,
        )
      : nothing;
  return html`<section class="events" aria-label=${_("Events")}>
    ${v.s.deal.arrivals.map(line)}
  </section>`;
}

/**
 * @param {View} v
 * @param {string} id
 * @param {string} when
 */
function eventLine(v, id, when, roundsAway = 1) {
  const card = face(id);
  return html`<article
    class="card event-line ${roundsAway < 0 ? "is-past" : roundsAway ? "" : "is-now"}"
    data-card=${id}
  >
    ${hit(v, card, false)}<img src=${card.picture} alt="" />
    <h3>${card.name} <small>${when}</small></h3>
    ${abilities(v, card, card.lists[0], null)}
  </article>`;
}
