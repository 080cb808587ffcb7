// Draws the log, with the newest turn first. A turn takes a few lines, and opens to show the rest.

import { _, sentences, signed } from "../core/faces.js";
import { guard, html, nothing } from "../core/lit.js";
import { seatOf, seatsOf } from "../core/state.js";
import { store } from "../core/store.js";
import { counted, parted, totalOf } from "../core/turns.js";
import { fateText } from "./forecast.js";
import { movesOf } from "./news.js";
import { amount } from "./parts.js";

/** @import { Line, State, Step } from "../types.js" */
/** An entry is a player's turn, or else what happens between rounds.
 * `moves` counts the moves up to its end, and `cause` is the step that ended the round.
 * @typedef {{cause?: Step, steps: Step[], lines: Line[], moves: number}} Entry */

/** Group the steps into rounds and final scoring, each with its entries. @param {State} s */
function roundsOf(s) {
  /** @type {Entry[]} */
  let entries = [];
  const rounds = [{ heading: _("Round {round}", { round: 1 }), entries }];
  for (const [number, step] of s.steps.entries()) {
    const moves = number + 1;
    if (step.is_left_out) {
      const text = _(
        "This log is very long, so it leaves out some moves. The replay shows each one.",
      );
      if (!s.steps[number - 1]?.is_left_out)
        entries.push({ steps: [], lines: [{ seat: step.seat, text }], moves: 0 });
      continue;
    }
    if (s.steps[number - 1]?.is_left_out && step.round > 1) {
      entries = [];
      rounds.push({ heading: _("Round {round}", { round: step.round }), entries });
    }
    const [own, [heading, ...lines]] = parted(step);
    const turn = entries.at(-1);
    if (turn?.steps[0]?.seat === step.seat) {
      turn.steps.push(step);
      turn.lines.push(...own);
      turn.moves = moves;
    } else entries.push({ steps: [step], lines: [...own], moves });
    if (!heading) continue;
    entries = lines.length ? [{ cause: step, steps: [], lines, moves }] : [];
    rounds.push({ heading: heading.text, entries });
  }
  return rounds;
}

/** @param {Line[]} lines */
const told = (lines) => counted(lines.map(({ text }) => text));

/**
 * @param {State} s
 * @param {number} seat
 * @param {Entry} entry
 */
function turn(s, seat, { steps, lines, moves }) {
  const [points] = totalOf(lines.filter((line) => line.seat === seat));
  const toOthers = lines.filter(({ by }) => by !== undefined);
  const isUnfinished =
    moves === s.steps.length &&
    s.table.is_running &&
    s.turn.seat === seat &&
    s.turn.round === steps[0]?.round;
  return html`<details>
    <summary>
      <bdi class="who">${seatOf(s, seat).name}</bdi>
      ${steps.some((step) => step.is_stand_in) ? `(${_("Bot")})` : ""}
      ${points ? amount("point", signed(points)) : nothing}
      <span class="moves">${movesOf(steps, isUnfinished)}${isUnfinished ? " …" : ""}</span>
      ${toOthers.length ? html`<span class="aside">${sentences(told(toOthers))}</span>` : nothing}
    </summary>
    ${told(lines).map((text) => html`<p class="aside">${text}</p>`)}
  </details>`;
}

/**
 * Tell of a war, a plague, an event or final scoring.
 * @param {State} s
 * @param {Entry} entry
 */
function betweenRounds(s, { cause, lines }) {
  if (!cause) return lines.map(({ text }) => html`<p>${text}</p>`);
  /** @param {string} kind */
  const textOf = (kind) => lines.find((line) => line.kind === kind)?.text;
  /** @param {number} seat */
  const who = (seat) =>
    html`<bdi class="who" data-colour=${seatOf(s, seat).colour}>${seatOf(s, seat).name}</bdi>`;
  /** @param {"war" | "plague"} peril */
  function toll(peril) {
    const shields = peril === "war" ? cause?.war?.shields : undefined;
    const fates = cause?.[peril]?.fates.map((fate, seat) => {
      const arms = shields ? amount("shield", shields[seat] ?? 0) : nothing;
      return html` <span class="fate">${who(seat)} ${arms} ${fateText(peril, fate)}</span>`;
    });
    return fates ? html`<span class="part">${textOf(peril)}${fates}</span>` : nothing;
  }
  const scored = seatsOf(s).map((seat) => {
    const [points] = totalOf(lines.filter((line) => line.seat === seat));
    return points
      ? html` <span class="fate">${who(seat)} ${amount("point", signed(points))}</span>`
      : nothing;
  });
  return html`<details>
    <summary>${toll("war")}${toll("plague")}<span class="part">${textOf("event")}${scored}</span></summary>
    ${told(lines).map((text) => html`<p class="aside">${text}</p>`)}
  </details>`;
}

/** @param {State} s */
export function log(s) {
  const [from, to] = store.missed ?? [0, 0];
  /** @param {Entry} entry */
  function draw(entry) {
    const seat = entry.steps[0]?.seat;
    return html`<li
      class=${entry.moves > from && entry.moves <= to ? "is-missed" : ""}
      data-colour=${seat === undefined ? nothing : seatOf(s, seat).colour}
    >
      ${seat === undefined ? betweenRounds(s, entry) : turn(store.real, seat, entry)}
    </li>`;
  }
  /** @param {{heading: string, entries: Entry[]}} round */
  const round = ({ heading, entries }) =>
    html`<li class="round-of-log">
      <h3>${heading}</h3>
      <ol>
        ${entries.map(draw)}
      </ol>
    </li>`;
  // The oldest entry comes first in the page, so that a move changes one entry. The style sheet
  // turns it over.
  return html`<section id="log" class="log">
    <h2 class="unseen">${_("Log")}</h2>
    ${
      store.missed
        ? html`<p id="missed" class="missed">
            ${_("The marked turns were played while you were away.")}
          </p>`
        : nothing
    }
    <div class="scroll" tabindex="0" role="group" aria-label=${_("Log")}>
      <ol id="entries">
        ${guard([s.steps, store.missed], () => roundsOf(s).map(round))}
      </ol>
    </div>
  </section>`;
}
