// Shows what the coming rounds bring: wars, plagues and events.

import { _, face, signed } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { eventOf, isOnlyMine, seatOf } from "../core/state.js";
import { abilities, hit } from "./cards.js";
import { amount, icon } from "./parts.js";

/** @import { Fate, State } from "../types.js" */
/** @import { View } from "../core/view.js" */

/** @param {State} s */
const ahead = (s) => s.deal.arrivals.filter(({ round }) => round > s.turn.round);

/**
 * @param {"war" | "plague"} peril
 * @param {number} round
 */
export const named = (peril, round) =>
  html`<span class="peril ${peril}">${icon(peril)}</span
    >${peril === "war" ? _("War before round {round}", { round }) : _("Plague before round {round}", { round })}`;

/**
 * @param {"war" | "plague"} peril
 * @param {Fate} fate
 */
export const wouldBe = (peril, fate) =>
  ({
    wins: _("would win"),
    safe: peril === "war" ? _("would hold out") : _("no worker to lose"),
    loses: _("would lose, with no worker"),
    immune: peril === "war" ? _("would lose, but keep workers") : _("would keep all workers"),
    loses_worker: _("would lose a worker"),
    unknown: _("too early to say"),
  })[fate];

/**
 * Say how a player fared in a war or a plague that has come. The past tense also fits the name “You”.
 * @param {"war" | "plague"} peril
 * @param {Fate} fate
 */
export const fateText = (peril, fate) =>
  ({
    wins: _("won"),
    safe: peril === "war" ? _("held out") : _("had no worker to lose"),
    loses: _("lost"),
    immune: peril === "war" ? _("lost, but kept workers") : _("kept all workers"),
    loses_worker: _("lost a worker"),
    unknown: "",
  })[fate];

/** Show the nearest peril and what it means for the player, in two short lines. @param {View} v */
export function nextPeril(v) {
  const { s } = v;
  const [war = Infinity, plague = Infinity] = [s.forecast.war?.round, s.forecast.plague?.round];
  /** @param {"war" | "plague"} peril */
  const fateIn = (peril) => s.forecast[peril]?.fates[v.me] ?? "unknown";
  // When both come at once, the plague can cost the worker that the war does not.
  const isPlagueWorse = plague === war && fateIn("plague") === "loses_worker";
  const peril = plague < war ? "plague" : "war";
  const result = fateIn(peril);
  const label = isOnlyMine(s, v.me) ? _("You") : seatOf(s, v.me).name;
  const text = _("{label}: {text}", { label, text: wouldBe(peril, result) });
  const toll = isPlagueWorse
    ? html` ${icon("plague", _("Plague"))}${amount("worker", signed(-1))}`
    : nothing;
  const mine = html`<small class=${result}>${text}${toll}</small>`;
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
  const [war, plague] = [s.forecast.war?.round, s.forecast.plague?.round];
  const current = eventOf(s);
  /** @param {"war" | "plague"} peril */
  const fates = (peril) =>
    s.forecast[peril]?.fates.map((fate, seat) => {
      const shields = peril === "war" ? s.forecast.war?.shields[seat] : undefined;
      return html`<li data-colour=${seatOf(s, seat).colour}>
        <bdi>${seatOf(s, seat).name}</bdi>${shields === undefined ? nothing : amount("shield", shields)}<span
          class=${fate}
          >${wouldBe(peril, fate)}</span
        >
      </li>`;
    });
  /** @param {State["deal"]["arrivals"][number]} arrival */
  const coming = ({ round, card, event }) =>
    html` ${face(card).war ? html`<p>${named("war", round)}</p>` : nothing}
    ${
      round === war
        ? html`<ul class="armies">
            ${fates("war")}
          </ul>`
        : nothing
    }
    ${face(card).plague ? html`<p>${named("plague", round)}</p>` : nothing}
    ${
      round === plague
        ? html`<ul class="armies">
            ${fates("plague")}
          </ul>`
        : nothing
    }
    ${event ? eventLine(v, event, _("Round {round}", { round })) : nothing}`;
  return html`<div class="forecast">
    ${current ? eventLine(v, current, _("In effect")) : nothing}${ahead(s).map(coming)}
    ${war ? nothing : html`<p>${_("No more wars")}</p>`}
    ${
      war || plague
        ? html`<p class="remark">
            ${_("This is how it would go if, from now on, everyone only passed and ended their turns.")}
          </p>`
        : nothing
    }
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
    ${abilities(v, card, card.lists[0], roundsAway ? null : v.me)}
  </article>`;
}
