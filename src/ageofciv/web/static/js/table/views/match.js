// Shows how a match of two games stands, and leads from game one into game two.

import { _, sentences } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { store } from "../core/store.js";
import { command } from "./parts.js";

/** @import { Table } from "../types.js" */

/** @param {Table} table */
export function matchStanding({ match }, id = "match") {
  if (!match?.title) return nothing;
  return html`<p id=${id} class="match"><b>${match.title}</b> <small>${match.remark}</small></p>`;
}

/** @param {Table} table */
export function gameTwoButton({ id, rematch }) {
  const place = store.elsewhere.rematch;
  if (place === "seated" || place === "missed")
    return html`<a id="to-game-two" class="button primary" href="games/${rematch}"
      >${_("Go to game two")}</a
    >`;
  const style = place === "invited" ? "is-guided" : "";
  return html`<form method="post" action="games/${id}/again">
    <button id="game-two" class="button primary ${style}">${_("Play game two")}</button>
  </form>`;
}

/** @param {Table} table */
export const awaitsGameTwo = ({ match, has_begun }) => Boolean(match?.first_game) && !has_begun;

/** Draw what a player can do in the waiting room of game two. @param {Table} table */
export function beforeGameTwo(table) {
  const own = table.seats.find((seat) => seat.is_mine);
  const advice = own?.away
    ? _("Game two is ready, with the seats swapped.")
    : _("Game two starts when both players have joined it.");
  const join = command("sit", _("Play game two"), { id: "accept", isMain: true });
  const claim = command("claim-match", _("Claim the win"), {
    id: "claim-match",
    question: _("Win game two by forfeit, and end the match?"),
  });
  const giveUp = command("leave", _("Resign the match"), {
    id: "give-up",
    question: _("Resign game two without playing it? That ends the match."),
  });
  return html`<p id="prompt" role="status">${sentences([advice, table.match?.wait_rule])}</p>
    ${matchStanding(table)}
    ${
      own
        ? html`<div class="choices-row">
            ${own.away ? join : store.elsewhere.may_claim ? claim : nothing}${giveUp}
          </div>`
        : nothing
    }`;
}
