// Shows where a player's points come from: those banked, and those that an ending now would add.

import { _, face, sentences, signed } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { playerOf, seatOf, seatsOf } from "../core/state.js";
import { amount, icon } from "./parts.js";

/** @import { State } from "../types.js" */

/**
 * Add up the log's points by card. The rest were scored in moves that the log does not have.
 * @param {State} s
 * @param {number} seat
 * @returns {[label: string, points: number][]}
 */
function banked(s, seat) {
  /** @type {Map<string, number>} */
  const byCard = new Map();
  let rest = playerOf(s, seat).points;
  for (const { seat: whose, card, points } of s.steps.flatMap(({ lines }) => lines)) {
    if (whose !== seat || !card || !points) continue;
    byCard.set(card, (byCard.get(card) ?? 0) + points);
    rest -= points;
  }
  return [...named([...byCard]), [_("Other moves"), rest]];
}

/**
 * @param {[id: string, points: number][]} cards
 * @returns {[label: string, points: number][]}
 */
const named = (cards) =>
  cards.sort(([, one], [, other]) => other - one).map(([id, n]) => [face(id).name, n]);

/**
 * @param {string} id
 * @param {string} title
 * @param {string | number} sum
 * @param {[label: string, points: number][]} rows
 */
const part = (id, title, sum, rows) =>
  html`<tbody id=${id}>
    <tr class="sum">
      <th scope="rowgroup">${title}</th>
      <td>${amount("point", sum)}</td>
    </tr>
    ${rows.map(([label, n]) =>
      n
        ? html`<tr>
            <th scope="row">${label}</th>
            <td>${signed(n)}</td>
          </tr>`
        : nothing,
    )}
  </tbody>`;

/**
 * @param {State} s
 * @param {number} seat
 */
export function pointsOf(s, seat) {
  const { points, projected, to_come } = playerOf(s, seat);
  const order = seatsOf(s).sort((a, b) => playerOf(s, b).projected - playerOf(s, a).projected);
  const isUnderWay = !["dawn", "over"].includes(s.turn.phase);
  /** @param {number} each */
  const chip = (each) =>
    html`<button
      type="button"
      data-do="points"
      data-value=${each}
      data-colour=${seatOf(s, each).colour}
      aria-pressed=${each === seat}
    >
      <bdi>${seatOf(s, each).name}</bdi><b>${playerOf(s, each).projected}</b>
    </button>`;
  return html`<h2>${icon("at-end")} ${_("If the game ended now")}</h2>
    <div class="standing">${order.map(chip)}</div>
    <table id="points" class="sources">
      <caption class="unseen"><bdi>${seatOf(s, seat).name}</bdi></caption>
      ${part("to-come", _("Still to be scored"), signed(projected - points), named(Object.entries(to_come)))}
      ${part("banked", _("Banked"), points, banked(s, seat))}
    </table>
    <p class="remark">
      ${sentences([
        isUnderWay && _("This counts the end of the turn that is under way."),
        _("It leaves out all that later turns will bring."),
      ])}
    </p>`;
}
