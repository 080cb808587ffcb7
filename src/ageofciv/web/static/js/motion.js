// The page changes first; this then animates the difference. The next update cancels it.

import { all, make, prefersStillness } from "./dom.js";

const TIMING = { duration: 420, easing: "cubic-bezier(.2, .8, .2, 1)" };

/** @type {Animation[]} */
let running = [];

/**
 * @param {HTMLElement} root
 * @param {string} key
 */
const byData = (root, key) => new Map(all(`[data-${key}]`, root).map((e) => [e.dataset[key], e]));

/**
 * @param {HTMLElement} root
 * @param {() => void} change
 */
export function animateChange(root, change) {
  for (const animation of running) animation.cancel();
  running = [];
  const places = new Map([...byData(root, "flip")].map(([k, e]) => [k, e.getBoundingClientRect()]));
  const counts = new Map([...byData(root, "count")].map(([k, e]) => [k, Number(e.dataset.value)]));
  change();
  if (prefersStillness()) return;

  const homes = byData(root, "home");
  const moves = [...byData(root, "flip")].map(([key, piece]) => {
    // Another player's pawn comes from their panel.
    const home = homes.get(key?.replace(/-\d+$/, ""))?.getBoundingClientRect();
    return { piece, from: places.get(key) ?? home, to: piece.getBoundingClientRect() };
  });
  for (const { piece, from, to } of moves) {
    if (from) slide(piece, from, to);
    else running.push(piece.animate({ opacity: [0, 1], scale: [0.6, 1] }, TIMING));
  }
  for (const [key, counter] of byData(root, "count")) {
    const by = Number(counter.dataset.value) - (counts.get(key) ?? Number.NaN);
    if (by) float(counter, by);
  }
}

/**
 * @param {HTMLElement} piece
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function slide(piece, from, to) {
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  if (Math.hypot(x, y) < 4) return;
  running.push(piece.animate({ translate: [`${x}px ${y}px`, "0 0"], zIndex: [8, 8] }, TIMING));
}

/**
 * @param {HTMLElement} counter
 * @param {number} by
 */
function float(counter, by) {
  const text = by > 0 ? `+${by}` : `−${-by}`;
  const label = make("span", `float ${by > 0 ? "up" : "down"}`, text);
  label.ariaHidden = "true";
  counter.append(label);
  const animation = label.animate({ opacity: [1, 1, 0], translate: ["0 0", "0 -.7rem"] }, 1200);
  animation.onfinish = animation.oncancel = () => label.remove();
  running.push(animation);
}
