// Lists the people at a table, with what can be done about each.

import { _, sentences } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { store } from "../core/store.js";
import { levelName } from "./levels.js";
import { absence, command, icon } from "./parts.js";

/** @import { Seat } from "../types.js" */

/** @param {Seat} seat */
export const isDisconnected = ({ colour, is_mine, away }) =>
  store.disconnected.includes(colour) && !is_mine && !away;

/** Mark a player's box. @param {Seat} seat */
export const disconnectedMark = (seat) =>
  isDisconnected(seat) ? html`<small class="disconnected">${_("Disconnected")}</small>` : nothing;

/**
 * @param {Seat} seat
 * @param {unknown} buttons
 */
export function seatRow(seat, buttons) {
  const facts = [
    seat.bot && levelName(seat.bot),
    seat.rating && _("Rating {n}", { n: seat.rating }),
    seat.is_mine && _("You"),
    seat.is_host && _("Host"),
    seat.away && absence(seat.away),
    isDisconnected(seat) && _("Disconnected"),
    seat.missed_deadlines && _("Deadlines missed: {n}", { n: seat.missed_deadlines }),
    seat.stand_in_turns && _("Turns by a bot: {n}", { n: seat.stand_in_turns }),
  ];
  return html`<li
    id="seat-${seat.colour}"
    class=${seat.is_open || seat.away === "invited" ? "is-open" : ""}
    data-colour=${seat.colour}
  >
    ${icon("worker")}
    <span class="about"
      ><bdi>${seat.name}</bdi><small>${facts.filter(Boolean).join(" · ")}</small></span
    >
    <span class="seat-actions">${buttons}</span>
  </li>`;
}

/** @param {Seat} seat */
export function removeButton(seat) {
  const question = sentences([
    _("Remove {who} from this table for good?", { who: seat.name }),
    seat.removal_voids && _("The game will then have no winner, and will not be rated."),
    seat.removal_forfeits && _("They forfeit the game, and it still counts for the club."),
  ]);
  const more = {
    id: `remove-${seat.colour}`,
    question: seat.bot || seat.away === "invited" ? undefined : question,
  };
  return seat.can_remove ? command(`seats/${seat.colour}/remove`, _("Remove"), more) : nothing;
}
