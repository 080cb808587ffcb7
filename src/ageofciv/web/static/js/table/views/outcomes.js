// Shows a choice with its exact outcome, or the reason why a piece cannot be chosen.

import { _, face, sentences } from "../core/faces.js";
import { html, nothing, unsafeHTML } from "../core/lit.js";
import { arrivalOf, empireOf, holdingsOf, playerOf, seatOf, spaceOf } from "../core/state.js";
import { store } from "../core/store.js";
import { idOf } from "../core/view.js";
import { icon, nounLabel } from "./parts.js";
import { whyNotNow } from "./prompt.js";

/** @import { Choice, State } from "../types.js" */
/** @import { View } from "../core/view.js" */

/**
 * Return the card that a piece stands for. Under a special technology, that is the tile.
 * @param {State} s
 * @param {string} piece
 * @param {number} seat
 */
export function cardOf(s, piece, seat) {
  const id = idOf(piece);
  if (!id || piece === "choose:none" || /^(option|rival):/.test(piece)) return null;
  return face(id).kind === "tech" ? spaceOf(id, empireOf(s, seat).innovation).card : face(id);
}

/**
 * @param {State} s
 * @param {Choice} choice
 */
export function labelOf(s, { move, pieces, label, rival }) {
  if (label) return rival === undefined ? label : seatOf(s, rival).name;
  const [card = "", target] = pieces.map((piece) => cardOf(s, piece, s.turn.seat)?.name);
  if (target) {
    const isTech = face(idOf(pieces[1] ?? "")).kind === "tech";
    const action = isTech
      ? _("Research {card}", { card: target })
      : _("Build {card}", { card: target });
    return face(idOf(pieces[0] ?? "")).kind === "permanent"
      ? action
      : _("{action} with {card}", { action, card });
  }
  const labels = {
    rise: _("Rise"),
    annex: _("Annex"),
    pass: _("Pass"),
    buy: _("Buy {card}", { card }),
    use: _("Use {card}", { card }),
    rest: _("Rest"),
    end: _("End turn"),
    choose: card ? _("Exchange with {card}", { card }) : _("No exchange"),
  };
  return labels[/** @type {"end"} */ (move.split(" ")[0])] ?? card;
}

/** @type {(was: number, now: number) => string} */
const trend = (was, now) => (now > was ? "up" : now < was ? "down" : "");

/**
 * Show each count that a choice changes, before and after. The notes tell of any war that follows.
 * @param {State} s
 * @param {Choice} choice
 */
export function changes(s, { move, outcome, at_turn_end, not_returning }) {
  const before = playerOf(s, s.turn.seat);
  const items = /** @type {const} */ (["point", "coin", "worker", "shield"]).map((noun) => {
    const [was, now = was] = [before[`${noun}s`], (at_turn_end ?? outcome.player)[`${noun}s`]];
    if (was === now && !(noun === "worker" && /^(rise|annex)/.test(move))) return nothing;
    return html`<li class=${trend(was, now)} data-noun=${noun}>
      ${icon(noun, nounLabel(noun))}${was}→<b>${now}</b>
    </li>`;
  });
  const { points = before.points, projected = before.projected } = outcome.player;
  // The score at an ending now is worth showing only where it moves otherwise than the points do.
  const isNews =
    projected - points !== before.projected - before.points &&
    !(outcome.ends_turn && projected === before.projected);
  const later = isNews
    ? html`<li class=${trend(before.projected, projected)} data-noun="projected">
          ${icon("at-end", _("If the game ended now"))}${before.projected}→<b>${projected}</b>
        </li>`
    : nothing;
  const lost = not_returning
    ? html`<li class="down">
        ${icon("worker", nounLabel("worker"))}<b
          >${_("{n} will not return", { n: not_returning })}</b
        >
      </li>`
    : nothing;
  return html`<ul class="changes">
    ${items}${later}${lost}
  </ul>`;
}

/** @param {Choice} choice */
export const notesOf = ({ notes = [] }) => sentences(notes);

/**
 * Tell apart the exchanges of one card: as its main and its legacy, or else by number.
 * @param {View} v
 * @param {Choice} choice
 */
function whichOf(v, choice) {
  const label = labelOf(v.s, choice);
  const twins = v.choices.filter((each) => labelOf(v.s, each) === label);
  const card = cardOf(v.s, choice.pieces[0] ?? "", v.me);
  if (twins.length < 2 || !card || !choice.move.startsWith("choose")) return nothing;
  /** @param {Choice} each */
  const isMain = ({ pieces }) => card.lists[0]?.some(({ piece }) => piece === pieces[0]);
  const areApart = card.kind === "civ" && new Set(twins.map(isMain)).size === twins.length;
  const part = isMain(choice) ? _("Main") : _("Legacy");
  return ` (${areApart ? part : twins.indexOf(choice) + 1})`;
}

/**
 * Draw a button that plays the choice.
 * @param {View} v
 * @param {Choice} choice
 */
export function option(v, choice) {
  const { s } = v;
  const exchange = choice.move.startsWith("choose") && abilityFor(v, choice.pieces[0] ?? "");
  const isGuided = store.plan[0] === choice.move || s.lesson?.is_guided;
  return html` <button
    type="button"
    class="option ${isGuided ? "is-guided" : ""}"
    data-do="play"
    data-value=${choice.move}
  >
    <strong>${labelOf(s, choice)}${whichOf(v, choice)}</strong>${changes(s, choice)}
    ${exchange ? html`<small>${unsafeHTML(exchange.html)}</small>` : nothing}<small>${notesOf(choice)}</small>
  </button>`;
}

/**
 * @param {View} v
 * @param {string} piece The piece of a slot or an exchange.
 */
export function abilityFor(v, piece) {
  const held = holdingsOf(v.s, v.me).flatMap(({ abilities }) => abilities);
  const printed = cardOf(v.s, piece, v.me)?.lists.flat() ?? [];
  return [...held, ...printed].find((ability) => ability.piece === piece);
}

/**
 * Say why a piece cannot be pressed. The text is empty until the server has answered.
 * @param {View} v
 * @param {string} piece
 */
export function refusalOf(v, piece) {
  const { s } = v;
  const id = idOf(piece);
  const place = s.deal.actions.indexOf(id);
  if (place >= 0 && !empireOf(s, v.me).open.includes(place)) {
    const [card, round] = [face(id).name, arrivalOf(s, id)];
    return round
      ? _("The tile comes to {card} in round {round}.", { card, round })
      : _("The tile has passed {card}, so it is closed.", { card });
  }
  if (store.replay || store.pending || !s.table.is_running) return "";
  if (!v.canMove) return s.tried ? "" : whyNotNow(s);
  if (!store.refusals) return "";
  return store.refusals[`${store.selected} ${piece}`] ?? store.refusals[piece] ?? "";
}
