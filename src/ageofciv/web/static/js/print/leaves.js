// Lays out pieces on leaves of paper, with crop marks, and with backs that line up behind them.

import { make } from "../dom.js";
import { backOf } from "./pieces.js";

/** @import { Piece, Size, Style } from "./pieces.js" */
/** @typedef {{ columns: number, rows: number, cell: Size, bleed: number }} Grid */

const ROOM = { width: 196, height: 264.5 }; // This is the size of a leaf, less its crop marks.
const MARK = 2;

/**
 * @param {Piece[]} pieces
 * @param {Style} style
 * @param {{ marks: boolean, backs: boolean }} wanted
 */
export function leavesOf(pieces, style, wanted) {
  const leaves = [];
  for (const shape of ["card", "board", "tile"]) {
    const alike = pieces.filter(({ node }) => node.dataset.shape === shape).flatMap(withCopies);
    if (!alike[0]) continue;
    const { bleed } = style;
    const cell = {
      width: alike[0].size.width + 2 * bleed,
      height: alike[0].size.height + 2 * bleed,
    };
    const columns = Math.floor(ROOM.width / cell.width);
    const grid = { columns, rows: Math.floor(ROOM.height / cell.height), cell, bleed };
    while (alike.length) {
      const fronts = alike.splice(0, columns * grid.rows);
      leaves.push(leaf(fronts, grid, wanted.marks, false));
      const backs = wanted.backs ? fronts.map((piece) => backOf(piece, style)) : [];
      if (wanted.backs) leaves.push(leaf(backs, grid, wanted.marks, true));
    }
  }
  return leaves;
}

/** @param {Piece} piece */
function withCopies(piece) {
  const copy = () => ({ ...piece, node: /** @type {HTMLElement} */ (piece.node.cloneNode(true)) });
  return [piece, ...Array.from({ length: piece.copies - 1 }, copy)];
}

/**
 * @param {HTMLElement} node
 * @param {Record<string, number>} millimetres
 */
function put(node, millimetres) {
  for (const [key, mm] of Object.entries(millimetres)) node.style.setProperty(key, `${mm}mm`);
  return node;
}

/**
 * @param {Piece[]} pieces
 * @param {Grid} grid
 * @param {boolean} hasMarks
 * @param {boolean} isBack A back is mirrored, to suit a leaf that is flipped on its long edge
 */
function leaf(pieces, grid, hasMarks, isBack) {
  const { columns, rows, cell } = grid;
  const size = { width: columns * cell.width, height: rows * cell.height };
  const imposed = put(make("div", "imposed"), size);
  for (const [n, { node }] of pieces.entries()) {
    const column = isBack ? columns - 1 - (n % columns) : n % columns;
    imposed.append(
      put(node, { left: column * cell.width, top: Math.floor(n / columns) * cell.height }),
    );
  }
  if (hasMarks) imposed.append(...cropMarks(grid, size));
  const paper = make("div", "leaf");
  paper.append(imposed);
  return paper;
}

/**
 * @param {Grid} grid
 * @param {Size} size
 */
function cropMarks({ columns, rows, cell, bleed }, size) {
  /** @type {(count: number, step: number) => number[]} */
  const cuts = (count, step) => [
    ...new Set(
      Array.from({ length: count }, (_, n) => [n * step + bleed, (n + 1) * step - bleed]).flat(),
    ),
  ];
  return [
    ...cuts(columns, cell.width).flatMap((left) =>
      [-MARK, size.height].map((top) => ({ left, top, height: MARK })),
    ),
    ...cuts(rows, cell.height).flatMap((top) =>
      [-MARK, size.width].map((left) => ({ left, top, width: MARK })),
    ),
  ].map((place) => put(make("div", "mark"), place));
}
