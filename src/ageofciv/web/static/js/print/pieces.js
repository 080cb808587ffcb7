// Makes pieces at their real size, in millimetres, with their text made to fit.

import { drawPiece } from "../cards/paper.js";
import { all, byId } from "../dom.js";
import { render } from "../table/core/lit.js";

/**
 * @typedef {{ width: number, height: number }} Size
 * @typedef {{ card: Size, bleed: number, sentences: boolean, notes: boolean }} Style
 * @typedef {{ id: string, kind: string, name: string, size: Size, copies: number, node: HTMLElement }} Piece
 */

const BOARD = { width: 189, height: 126 };
const TREE = { width: 185.8, height: 121.2 }; // This is the board inside its frame.
const BOARDS = 4;
const PX_A_POINT = 96 / 72;
const READABLE_PX = 6 * PX_A_POINT;
const SMALLEST_PX = 3 * PX_A_POINT;

const source = /** @type {HTMLTemplateElement} */ (byId("pieces")).content;

/**
 * @param {HTMLElement} original
 * @param {Size} size
 * @param {Style} style
 * @returns {Piece}
 */
function sized(original, size, style) {
  const node = document.importNode(original, true);
  const { piece, back, kind = "", name = "", shape, shown } = node.dataset;
  if (shown) {
    render(drawPiece(JSON.parse(shown)), node);
    delete node.dataset.shown;
    const { region = "", hue: column = "" } = all(".card", node)[0]?.dataset ?? {};
    node.dataset.region = region;
    node.style.setProperty("--column", column);
  }
  const points =
    size.width === BOARD.width || shape === "tile" ? 10 : Math.min(size.width * 0.175, 11.5);
  const values = { ...size, bleed: style.bleed };
  for (const [key, mm] of Object.entries(values)) node.style.setProperty(`--${key}`, `${mm}mm`);
  node.style.setProperty("--text", `${Math.max(points, 7)}pt`);
  node.classList.toggle("has-sentences", style.sentences);
  node.classList.toggle("has-notes", style.notes);
  return {
    id: piece ?? back ?? "",
    kind,
    name,
    size,
    copies: piece === ".board" ? BOARDS : 1,
    node,
  };
}

/**
 * @param {Set<string>} ids
 * @param {Style} style
 */
export function piecesOf(ids, style) {
  return all("[data-piece]", source)
    .filter(({ dataset }) => ids.has(dataset.piece ?? ""))
    .map((node) => {
      const { shape, shown = "{}" } = node.dataset;
      const tile = { width: TREE.width / JSON.parse(shown).columns, height: (TREE.height * 2) / 3 };
      return sized(node, shape === "tile" ? tile : shape === "board" ? BOARD : style.card, style);
    });
}

/**
 * @param {Piece} piece
 * @param {Style} style
 */
export function backOf(piece, style) {
  const [back] = all(`[data-back="${piece.kind}"]`, source);
  return sized(back ?? piece.node, piece.size, style);
}

/** @param {HTMLElement} box */
function overflows(box) {
  if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1) return true;
  // Those sizes are rounded, which can hide the loss of a part of the last line.
  const { bottom } = box.getBoundingClientRect();
  return all("p", box).some((text) => text.getBoundingClientRect().bottom > bottom + 0.5);
}

/**
 * Make text smaller until it fits. It tells whose text got too small, and whose is still too long.
 * @param {HTMLElement} within
 */
export function fitText(within) {
  const boxes = all(".card, .legacy", within);
  const sizes = new Map(boxes.map((box) => [box, parseFloat(getComputedStyle(box).fontSize)]));
  const sizeOf = (/** @type {HTMLElement} */ box) => sizes.get(box) ?? 0;
  let full = boxes.filter(overflows);
  // All are changed and then all are measured, so that the page is laid out once for each step.
  while (full.some((box) => sizeOf(box) > SMALLEST_PX)) {
    for (const box of full) {
      const floor = sizeOf(box) > READABLE_PX ? READABLE_PX : SMALLEST_PX;
      sizes.set(box, Math.max(sizeOf(box) * 0.94, floor));
      box.style.fontSize = `${sizeOf(box)}px`;
    }
    full = full.filter(overflows);
  }
  /** @param {HTMLElement[]} found */
  const names = (found) => [
    ...new Set(found.map((box) => box.closest(".card")?.querySelector("h3")?.textContent ?? "")),
  ];
  return { small: names(boxes.filter((box) => sizeOf(box) < READABLE_PX)), cut: names(full) };
}
