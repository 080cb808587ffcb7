// Tells what came of the rivals' turns: their points, their new cards, and what they did to you.

import { _, face, signed } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { seatOf, seatsOf } from "../core/state.js";
import { store } from "../core/store.js";
import { counted, latestTurn, sinceLastTurn, takings, totalOf } from "../core/turns.js";
import { amount, gains, icon } from "./parts.js";

/** @import { Line, Step } from "../types.js" */
/** @import { View } from "../core/view.js" */

const MAX_CARDS = 7;

/** @param {View} v */
const isWatching = ({ s, me }) =>
  Boolean(store.replay) || !seatOf(s, me).is_mine || !s.table.is_running;

/** Draw a line for each rival, where the players' own boxes have no room for it. @param {View} v */
export function ticker(v) {
  const { s } = v;
  const first = isWatching(v) ? s.turn.seat + 2 : v.me + 1;
  const seats = seatsOf(s)
    .map((n) => (first + n) % s.table.seats.length)
    .slice(0, -1);
  /** @param {number} seat */
  const line = (seat) =>
    html`<span class="news" data-seat=${seat} data-colour=${seatOf(s, seat).colour}
      ><bdi>${seatOf(s, seat).name}</bdi> ${news(v, seat)}</span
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
 * Tell of a rival since the viewer's last turn. Of the viewer, or for a watcher, tell of one turn.
 * @param {View} v
 * @param {number} seat
 */
export function news(v, seat) {
  // A try-out or a pending move changes the position on show, but not what has happened.
  const s = store.real;
  const isRival = seat !== v.me && !isWatching(v);
  const stretch = isRival ? sinceLastTurn(s, v.me) : latestTurn(s, seat);
  const steps = stretch.steps.filter((step) => step.seat === seat);
  const own = stretch.lines.filter((line) => line.seat === seat);
  const [points] = totalOf(own);
  const toMe = totalOf(stretch.lines.filter((line) => line.seat === v.me && line.by === seat));
  const cards = takings(own);
  const isMover = s.table.is_running && seat === s.turn.seat;
  const idle = s.steps.some((step) => step.seat === seat)
    ? _("No turn since yours")
    : _("Has not played yet");
  return html`${points ? html`<span class="scored">${amount("point", signed(points))}</span> ` : nothing}${
    isRival && toMe.some(Boolean)
      ? html`<span class="to-you ${toMe.some((n) => n < 0) ? "is-loss" : ""}"
          >${_("You")} ${gains(toMe)}</span
        > `
      : nothing
  }${steps.some((step) => step.is_stand_in) ? `(${_("Bot")}) ` : ""}${
    steps.some((step) => step.is_left_out) ? "… " : ""
  }${
    cards.length
      ? newCards(cards)
      : html`<span class="moves">${steps.length ? movesOf(steps, isMover) : isMover ? "" : idle}</span>`
  }${isMover ? " …" : ""}`;
}

/**
 * List the moves of some steps. A repeated move is counted where it first came.
 * @param {Step[]} steps
 * @param {boolean} isUnfinished
 */
export function movesOf(steps, isUnfinished) {
  const labels = counted(steps.map(({ label }) => label).filter(Boolean));
  return labels.join(" · ") || (isUnfinished ? "" : _("Did nothing"));
}

/** @param {Line[]} lines */
function newCards(lines) {
  /** @type {Record<string, [picture: string, label: string]>} */
  const marks = {
    rose: ["crown", _("Rise")],
    annexed: ["civ", _("Annex")],
    researched: ["tech", _("Technologies")],
    bought: ["coin", _("Special technologies")],
    built: ["wonder", _("Wonders")],
  };
  /** @param {Line} line */
  function draw({ kind = "", card = "" }) {
    const [mark, { name }] = [marks[kind], face(card)];
    const claim =
      kind === "copied" ? _("copied {card}", { card: name }) : _("reserved {card}", { card: name });
    return html`<span class="taken" data-taken=${card}>${mark ? html`${icon(...mark)}${name}` : claim}</span> `;
  }
  const more = lines.length - MAX_CARDS;
  return html`${lines.slice(0, MAX_CARDS).map(draw)}${more > 0 ? _("and {n} more", { n: more }) : nothing}`;
}
