// Shows every player's counts, and the points that each would have if the game ended now.

import { _ } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { isOver, playerOf, seatOf, seatsOf } from "../core/state.js";
import { store } from "../core/store.js";
import { levelName } from "./levels.js";
import { news } from "./news.js";
import { absence, amount, classes, icon } from "./parts.js";
import { disconnectedMark } from "./seats.js";

/** @import { State } from "../types.js" */
/** @import { View } from "../core/view.js" */

/**
 * Return the points that have been counted so far, which at the end lag behind the real ones.
 * @param {State} s
 * @param {number} seat
 */
export function pointsShown(s, seat) {
  const uncounted = store.uncounted?.filter((line) => line.seat === seat) ?? [];
  return uncounted.reduce((sum, line) => sum - (line.points ?? 0), playerOf(s, seat).points);
}

/** @param {View} v */
export function players(v) {
  const { s } = v;
  const all = seatsOf(s).map((seat) => playerOf(s, seat).projected);
  const best = Math.max(...all) > Math.min(...all) ? Math.max(...all) : null;
  /** @param {number} seat */
  function player(seat) {
    const { name, colour, bot, away } = seatOf(s, seat);
    const { coins, workers, shields, projected } = playerOf(s, seat);
    const isMover = !isOver(s) && seat === s.turn.seat;
    const state = classes({
      "is-mover": isMover,
      "is-visited": store.visited === seat,
      "is-away": away,
    });
    return html`<div id="player-${seat}" class="player ${state}" data-colour=${colour}>
      <button
        type="button"
        class="hit"
        data-do="visit"
        data-value=${seat}
        aria-pressed=${store.visited === seat}
        aria-label=${_("See the board: {who}", { who: name })}
      ></button>
      <h3>
        ${seat === s.turn.start_seat ? icon("start", _("Start player")) : nothing}<bdi>${name}</bdi>
        ${bot || away ? html`<small>${bot ? levelName(bot) : absence(away)}</small>` : nothing}
      </h3>
      ${disconnectedMark(seatOf(s, seat))}
      <span class="score">${amount("point", pointsShown(s, seat))}</span>
      ${
        s.turn.phase === "over"
          ? nothing
          : html`<button
              type="button"
              class="projected ${projected === best ? "is-best" : ""}"
              data-do="points"
              data-value=${seat}
              title=${_("If the game ended now")}
              aria-label=${_("Points of {who} if the game ended now: {n}", { who: name, n: projected })}
            >
              <span>${icon("at-end")}${projected}</span>
            </button>`
      }
      <span class="counts"
        >${amount("coin", coins)}${amount("worker", workers)}${amount("shield", shields)}</span
      >
      ${v.isWide ? html`<p class="news" data-seat=${seat}>${news(v, seat)}</p>` : nothing}
    </div>`;
  }
  return html`<section id="players" class="players">
    <h2 class="unseen">${_("Players")}</h2>
    ${seatsOf(s).map(player)}
  </section>`;
}
