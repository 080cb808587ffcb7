// Draws a card, a technology board or a special technology's tile for paper.

import { html } from "../table/core/lit.js";
import { _ } from "../words.js";
import { drawBoard, drawCard, price } from "./drawing.js";

/** @import { Face } from "../table/types.js" */
/** @typedef {{ card?: Face, techs?: Face[], columns?: number }} Shown */

/** @param {Shown} shown */
export function drawPiece({ card, techs = [], columns }) {
  if (card && !card.covers) return drawCard(card, { isPrinted: true });
  if (!card)
    return drawBoard(
      techs,
      techs.map((space) => drawCard(space, { space, isPrinted: true })),
    );
  // A tile is the part of the board that it covers, with the same arrows.
  const halves = techs
    .filter(({ id }) => card.covers?.includes(id))
    .map((space) => {
      const isUpper = space.row === 2;
      const words = isUpper ? `↑ ${card.top_name}` : [_("To buy:"), " ", price(card.price)];
      const half = isUpper ? { ...card, text: "", note: "" } : card;
      return drawCard(half, {
        space,
        isPrinted: true,
        after: html`<p class="buying">${words}</p>`,
      });
    });
  return html`<div class="cover">${drawBoard(techs, halves, { columns })}</div>`;
}
