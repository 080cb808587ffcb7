import { Idiomorph } from "../vendor/idiomorph.js";
import { byId } from "./dom.js";
import { animateChange } from "./motion.js";

/**
 * Change the table to this HTML, and animate the difference.
 * @param {string} html
 * @param {() => void} finish adds what only this page knows
 */
export function drawTable(html, finish) {
  const table = byId("table");
  animateChange(table, () => {
    Idiomorph.morph(table, html, { morphStyle: "innerHTML", callbacks: { beforeNodeMorphed } });
    finish();
  });
}

/**
 * Leave alone what the player is setting, and what has not changed, which is most of the table.
 * @param {Node} node
 * @param {Node} wanted
 */
function beforeNodeMorphed(node, wanted) {
  const isInUse = node === document.activeElement && node instanceof HTMLSelectElement;
  return !isInUse && !(node instanceof HTMLInputElement) && !node.isEqualNode(wanted);
}
