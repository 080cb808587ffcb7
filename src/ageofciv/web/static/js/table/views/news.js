// Tells what came of the rivals' turns: their points, their new cards, and what they did to you.

import { _, face, signed } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { playerOf, seatOf, seatsOf } from "../core/state.js";
import { store } from "../core/store.js";
import { counted, latestTurn, sinceLastTurn, takings, totalOf } from "../core/turns.js";
import { amount, gains, icon } from "./parts.js";

/** @import { Amounts, Line, Step } from "../types.js" */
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
  const projected = stretch.to?.[seat] ?? playerOf(s, seat).projected;
  const swing = projected - (stretch.from?.[seat] ?? projected - points);
  const idle = s.steps.some((step) => step.seat === seat)
    ? _("No turn since yours")
    : _("Has not played yet");
  const moves = steps.length ? movesOf(steps, isMover) : !isMover && idle;
  const parts = [
    points && html`<span class="scored">${amount("point", signed(points))}</span>`,
    swing !== points &&
      html`<b class="swing">${icon("at-end", _("If the game ended now"))}${signed(swing)}</b>`,
    isRival && toMe.some(Boolean) && doneToMe(toMe),
    steps.some((step) => step.is_stand_in) && `(${_("Bot")})`,
    steps.some((step) => step.is_left_out) && "…",
    cards.length ? newCards(cards) : moves && html`<span class="moves">${moves}</span>`,
    isMover && "…",
  ];
  return parts.filter(Boolean).map((part) => html`${part} `);
}

/** @param {Amounts} amounts */
const doneToMe = (amounts) =>
  html`<span class="to-you ${amounts.some((n) => n < 0) ? "is-loss" : ""}"
    >${_("You")} ${gains(amounts)}</span
  >`;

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
    built: ["wonder", _("Wonders")],
  };
  /** @param {Line} line */
  function textOf({ kind = "", card: id = "" }) {
    const card = face(id).name;
    /** @type {Record<string, string>} */
    const claims = {
      bought: _("bought {card}", { card }),
      copied: _("copied {card}", { card }),
      reserved: _("reserved {card}", { card }),
    };
    return claims[kind] ?? card;
  }
  // Both spaces of a special technology have its name.
  const texts = lines.map(textOf);
  const firsts = lines.filter((line, n) => texts.indexOf(textOf(line)) === n);
  /** @type {(text: string, n: number) => unknown} */
  const draw = (text, n) => {
    const mark = marks[firsts[n]?.kind ?? ""];
    return html`<span class="taken">${mark ? icon(...mark) : nothing}${text}</span> `;
  };
  const more = firsts.length - MAX_CARDS;
  const rest = more > 0 ? _("and {n} more", { n: more }) : nothing;
  return [counted(texts).slice(0, MAX_CARDS).map(draw), rest];
}
