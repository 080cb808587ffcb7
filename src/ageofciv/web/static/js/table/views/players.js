// Shows every player's counts, and what each did in their latest turn.

import { _, signed } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { isOver, playerOf, seatOf, seatsOf } from "../core/state.js";
import { store } from "../core/store.js";
import { absence, amount, classes, icon, levelName } from "./parts.js";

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
  /** @param {number} seat */
  function player(seat) {
    const { name, colour, bot, away } = seatOf(s, seat);
    const { coins, workers, shields } = playerOf(s, seat);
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
      <span class="score">${amount("point", pointsShown(s, seat))}</span>
      <span class="counts"
        >${amount("coin", coins)}${amount("worker", workers)}${amount("shield", shields)}</span
      >
      ${v.isWide ? html`<p class="latest">${latestTurn(s, seat)}</p>` : nothing}
    </div>`;
  }
  return html`<section id="players" class="players">
    <h2 class="unseen">${_("Players")}</h2>
    ${seatsOf(s).map(player)}
  </section>`;
}

/** Draw a line for each rival, where the players' own boxes have no room for it. @param {View} v */
export function ticker(v) {
  const { s } = v;
  const isWatching = !s.table.seats.some((seat) => seat.is_mine) || store.replay;
  const first = isWatching ? s.turn.seat + 2 : v.me + 1;
  const seats = seatsOf(s)
    .map((n) => (first + n) % s.table.seats.length)
    .slice(0, -1);
  /** @param {number} seat */
  const line = (seat) =>
    html` <span class="line" data-colour=${seatOf(s, seat).colour}
      ><bdi>${seatOf(s, seat).name}</bdi>${latestTurn(s, seat)}</span
    >`;
  return html`<button
    type="button"
    id="ticker"
    class="ticker"
    data-do="tab"
    data-value="log"
    data-lines=${seats.length}
  >
    ${seats.map(line)}
  </button>`;
}

/**
 * @param {State} s
 * @param {number} seat
 */
function latestTurn(s, seat) {
  const isMover = s.table.is_running && !s.tried && seat === s.turn.seat;
  const round = isMover ? s.turn.round : s.steps.findLast((step) => step.seat === seat)?.round;
  const steps = s.steps.filter((step) => step.seat === seat && step.round === round);
  const points = steps
    .flatMap(({ lines }) => {
      const end = lines.findIndex(({ kind }) => kind === "round" || kind === "final");
      return end < 0 ? lines : lines.slice(0, end);
    })
    .reduce((sum, line) => sum + (line.seat === seat ? (line.points ?? 0) : 0), 0);
  const labels = steps.map(({ label }) => label).filter(Boolean);
  if (isMover) labels.push("…");
  else if (steps.some((step) => step.is_left_out)) labels.unshift("…");
  else if (!labels.length) labels.push(steps.length ? _("Pass") : _("Has not played yet"));
  const byBot = steps.some((step) => step.is_stand_in) ? `(${_("Bot")}) ` : "";
  return html`<span class="moves">${byBot}${labels.join(" › ")}</span
    >${points ? amount("point", signed(points)) : nothing}`;
}
