// Draws the log, with the newest turn first.

import { _ } from "../core/faces.js";
import { guard, html, nothing } from "../core/lit.js";
import { seatOf } from "../core/state.js";
import { store } from "../core/store.js";

/** @import { Line, State } from "../types.js" */
/** An entry is a player's turn, or else what happens between rounds, under a heading.
 * @typedef {{seat?: number, heading?: string, lines: Line[], moves: number}} Entry */

/** @param {State} s */
function entriesOf(s) {
  /** @type {Entry} */
  let entry = { heading: _("Round {round}", { round: 1 }), lines: [], moves: 0 };
  const entries = [entry];
  for (const [number, { seat, lines, is_left_out }] of s.steps.entries()) {
    if (is_left_out && !s.steps[number - 1]?.is_left_out) {
      const text = _(
        "This log is very long, so it leaves out some moves. The replay shows each one.",
      );
      entry = { lines: [{ seat, text }], moves: 0 };
      entries.push(entry);
    }
    for (const [nth, line] of lines.entries()) {
      const isHeading = line.kind === "round" || line.kind === "final";
      if (isHeading || (!nth && entry.seat !== seat)) {
        entry = { ...(isHeading ? { heading: line.text } : { seat }), lines: [], moves: 0 };
        entries.push(entry);
      }
      entry.moves = number + 1;
      if (!isHeading && (line.kind !== "ended" || !entry.lines.length)) entry.lines.push(line);
    }
  }
  return entries;
}

/** @param {State} s */
export function log(s) {
  const [from, to] = store.missed ?? [0, 0];
  /** @param {Entry} entry */
  const draw = ({ seat, heading, lines, moves }) =>
    html`<li
      class=${moves > from && moves <= to ? "is-missed" : ""}
      data-colour=${seat === undefined ? nothing : seatOf(s, seat).colour}
    >
      ${heading ? html`<h3>${heading}</h3>` : nothing}
      ${lines.map(({ kind, text }) => html`<p class=${kind ? "" : "aside"}>${text}</p>`)}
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
        ${guard([s.steps, store.missed], () => entriesOf(s).map(draw))}
      </ol>
    </div>
  </section>`;
}
