// Shows the end of a game: the final count, the winner, and where the points came from.

import { _, face, signed } from "../core/faces.js";
import { html, keyed, nothing } from "../core/lit.js";
import { empireOf, playerOf, seatOf, seatsOf } from "../core/state.js";
import { store } from "../core/store.js";
import { goal } from "./goal.js";
import { soloRating } from "./ladder.js";
import { matchStanding } from "./match.js";
import { absence, amount, icon } from "./parts.js";
import { pointsShown } from "./players.js";
import { beatMyScore, standing } from "./shared-deal.js";

/** @import { Line, Result, Row, State } from "../types.js" */

/**
 * @param {State} s
 * @param {Result} result
 */
export function scoreSheet(s, result) {
  const counting = store.uncounted?.[0];
  const order = counting ? seatsOf(s) : result.order;
  return html`<section
    id="sheet"
    class="score-sheet ${counting ? "is-counting" : ""}"
    tabindex="0"
    aria-labelledby="sheet-title"
  >
    <div class="standings">
      <h2 id="sheet-title">${counting ? _("Final scoring") : result.title}</h2>
      <ol class="podium">
        ${order.map((seat) => place(s, result, seat, counting))}
      </ol>
      ${counting ? nothing : matchStanding(s.table)}
      ${counting ? counted(counting) : afterCounting(s, result)}
    </div>
    ${
      counting
        ? nothing
        : html`<div class="tallies">
            ${tally(
              s,
              result,
              "by-source",
              _("By source"),
              result.by_source,
            )}${tally(s, result, "by-round", _("By round"), result.by_round)}
          </div>`
    }
  </section>`;
}

/**
 * @param {State} s
 * @param {Result} result
 * @param {number} seat
 * @param {Line | undefined} counting
 */
function place(s, result, seat, counting) {
  const { name, colour } = seatOf(s, seat);
  const { workers, coins } = playerOf(s, seat);
  const isWinner = !counting && result.winners.includes(seat);
  const rank = isWinner
    ? icon("crown", _("Winner"))
    : counting || !result.winners.length
      ? "–"
      : result.places[seat];
  const penalty = result.penalties[seat];
  return html`<li
    class=${isWinner ? "is-winner" : counting?.seat === seat ? "is-counted" : ""}
    data-colour=${colour}
  >
    <span class="rank">${rank}</span>
    <span class="who"
      ><bdi>${name}</bdi
      ><small
        >${amount("worker", workers)} ${amount("coin", coins)}
        ${penalty ? absence(penalty) : ""}</small
      ></span
    >
    <span class="lineage"
      >${empireOf(s, seat).civs.map(
        (id) => html`<img src=${face(id).picture} alt=${face(id).name} data-card=${id} />`,
      )}</span
    >
    <span class="score">${amount("point", pointsShown(s, seat))}</span>
  </li>`;
}

/** @param {Line} line */
const counted = (line) =>
  keyed(
    line,
    html`<p class="counted">
      ${
        line.card ? html`<img src=${face(line.card).picture} alt="" />` : nothing
      }<span>${line.text}</span>${amount("point", signed(line.points ?? 0))}
    </p>`,
  );

/**
 * @param {State} s
 * @param {Result} result
 */
function afterCounting(s, result) {
  const { id } = s.table;
  const { season_end } = store.elsewhere;
  const [before, now] = store.ratingChange ?? [];
  const replay = store.replay
    ? nothing
    : html`<a id="replay" class="button" href="games/${id}/replay">${_("Replay")}</a>`;
  return html` ${
    before && now
      ? html`<p id="rating" class="rating">
            ${_("Your rating")} ${before} → <b>${now}</b> (${signed(now - before)})
          </p>`
      : nothing
  }
    ${season_end ? html`<p id="season-end" class="match"><b>${season_end}</b></p>` : nothing}
    ${soloRating(s)} ${goal(s)} ${standing()}
    <p id="remarks" class="remark">${result.remarks}</p>
    <div class="afterwards">
      <button type="button" id="open-picture" class="button" data-do="picture">
        ${icon("link")}${_("Share a picture")}</button
      >${replay}${beatMyScore(s)}<a class="link" href="games/${id}/record"
        >${_("Download the record")}</a
      >
    </div>`;
}

/**
 * @param {State} s
 * @param {Result} result
 * @param {string} id
 * @param {string} title
 * @param {Row[]} rows
 */
function tally(s, { order }, id, title, rows) {
  /** @type {(row: Row, kind?: string) => unknown} */
  const line = ({ label, points }, kind = "") =>
    html`<tr class=${kind}>
      <th scope="row">${label}</th>
      ${order.map((seat) => html`<td>${points[seat] || "–"}</td>`)}
    </tr>`;
  const heads = order.map(
    (seat) =>
      html`<th scope="col" data-colour=${seatOf(s, seat).colour} title=${seatOf(s, seat).name}>
        <bdi>${seatOf(s, seat).name}</bdi>
      </th>`,
  );
  const total = {
    label: _("Total"),
    points: seatsOf(s).map((seat) => playerOf(s, seat).points),
    cards: [],
  };
  return html`<div class="tally">
    <table id=${id}>
      <thead>
        <tr>
          <th scope="col">${title}</th>
          ${heads}
        </tr>
      </thead>
      <tbody>
        ${rows.map((row) => [line(row), row.cards.map((card) => line(card, "part"))])}
      </tbody>
      <tfoot>
        ${line(total)}
      </tfoot>
    </table>
    ${
      rows.some(({ cards }) => cards.length)
        ? html`<label><input type="checkbox" id="each-card" /> ${_("Show each card")}</label>`
        : nothing
    }
  </div>`;
}
