// Puts an arrow on each edge of a box that has more beyond it, since a phone shows no scrollbar.

import { all, byId, make, openDialog } from "../../dom.js";

/** Less than this is only padding. */
const SLACK_PX = 4;

/** @type {HTMLElement[]} */
let cues = [];
let isDue = false;
let mayScroll = "";

/**
 * List the selectors of all that these rules let scroll. Measuring every element would delay a move.
 * @param {CSSRuleList} rules
 * @returns {string[]}
 */
function scrollingIn(rules) {
  return [...rules].flatMap((rule) => {
    if (!(rule instanceof CSSStyleRule))
      return rule instanceof CSSGroupingRule ? scrollingIn(rule.cssRules) : [];
    return /auto|scroll/.test(rule.style.overflowX + rule.style.overflowY) ? rule.selectorText : [];
  });
}

/**
 * List the sides on which a box can scroll on.
 * @param {HTMLElement} box
 */
function sidesWithMore(box) {
  const [down, across] = [box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth];
  if (Math.max(down, across) <= SLACK_PX || box.matches("input, select")) return [];
  const { overflowX, overflowY, flexDirection } = getComputedStyle(box);
  // A reversed column counts from its end.
  const above = flexDirection === "column-reverse" ? down + box.scrollTop : box.scrollTop;
  const hidden = {
    ...(/auto|scroll/.test(overflowY) && { top: above, bottom: down - above }),
    ...(/auto|scroll/.test(overflowX) && { left: box.scrollLeft, right: across - box.scrollLeft }),
  };
  return Object.entries(hidden).flatMap(([side, px]) => (px > SLACK_PX ? side : []));
}

/**
 * @param {HTMLElement} box
 * @param {string} side
 */
function cueFor(box, side) {
  const { left, right, top, bottom } = box.getBoundingClientRect();
  const cue = make("i", `scroll-cue is-${side}`);
  cue.style.left = `${{ left, right }[side] ?? (left + right) / 2}px`;
  cue.style.top = `${{ top, bottom }[side] ?? (top + bottom) / 2}px`;
  return cue;
}

function place() {
  isDue = false;
  const dialog = openDialog();
  // An extension may add a sheet of its own, whose rules the page is not allowed to read.
  mayScroll ||= [...document.styleSheets]
    .filter((sheet) => sheet.href?.startsWith(`${location.origin}/`))
    .flatMap((sheet) => scrollingIn(sheet.cssRules))
    .join();
  const boxes = dialog ? [dialog, ...all(mayScroll, dialog)] : all(mayScroll, byId("table"));
  const placed = boxes.flatMap((box) => sidesWithMore(box).map((side) => cueFor(box, side)));
  const parent = dialog ?? document.body;
  const isSame = cues.every(
    (cue, n) => cue.parentNode === parent && cue.isEqualNode(placed[n] ?? null),
  );
  if (isSame && cues.length === placed.length) return;
  for (const cue of cues) cue.remove();
  cues = placed;
  parent.append(...cues);
}

export function placeCuesSoon() {
  if (!isDue) requestAnimationFrame(place);
  isDue = true;
}

for (const name of ["scroll", "resize", "toggle", "change"])
  addEventListener(name, placeCuesSoon, true);
document.fonts.addEventListener("loadingdone", placeCuesSoon);
