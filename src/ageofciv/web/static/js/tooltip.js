// The panel beside a piece: its card in full, what choosing it would do, or why it cannot be.

import { byId, closest, make } from "./dom.js";

/** @import { Choice } from "./types.js" */

const GAP = 8;
const tooltip = byId("tooltip");

/**
 * @param {HTMLElement} anchor
 * @param {object} content
 * @param {Choice[]} content.choices
 * @param {string} content.refusal
 * @param {boolean} content.isPinned a pinned tooltip takes clicks, and has a button for each choice
 */
export function showTooltip(anchor, { choices, refusal, isPinned }) {
  const card = closest(anchor, "[data-card]");
  const details = document.querySelector(`template[data-details="${card?.dataset.card}"]`);
  const parts = details instanceof HTMLTemplateElement ? [details.content.cloneNode(true)] : [];
  if (refusal) parts.push(make("p", "refusal", refusal));
  if (choices.length) {
    const list = make("div", "choices");
    list.append(...choices.map((choice) => describe(choice, isPinned)));
    parts.push(list);
  }
  byId("tooltip-text").replaceChildren(...parts);
  tooltip.hidden = !parts.length;
  tooltip.classList.toggle("is-pinned", isPinned);
  tooltip.classList.toggle("is-wide", choices.length > 1);
  tooltip.role = isPinned ? "dialog" : "tooltip";
  tooltip.ariaLabel = anchor.ariaLabel ?? anchor.textContent;
  placeTooltip(anchor);
}

export function hideTooltip() {
  tooltip.hidden = true;
}

/**
 * @param {Choice} choice
 * @param {boolean} hasButton
 */
function describe(choice, hasButton) {
  const section = make("section", "choice");
  if (choice.warning) section.append(make("p", "warning", choice.warning));
  if (choice.hint) section.append(make("p", "", choice.hint));
  section.append(Object.assign(make("ul", "outcome"), { innerHTML: choice.outcome }));
  section.append(...choice.reasons.map((reason) => make("p", "reason", reason)));
  const label = make(hasButton ? "button" : "h4", hasButton ? "button primary" : "", choice.label);
  if (hasButton) {
    label.dataset.move = choice.move;
    section.append(label);
  } else {
    section.prepend(label);
  }
  return section;
}

/**
 * Beside the card if there is room, else below or above it, and never over the dock.
 * @param {HTMLElement} anchor
 */
export function placeTooltip(anchor) {
  if (tooltip.hidden) return;
  const box = (closest(anchor, "[data-card]") ?? anchor).getBoundingClientRect();
  const floor = byId("dock").getBoundingClientRect().top - GAP;
  const wall = document.documentElement.clientWidth - GAP;
  tooltip.style.maxHeight = `${floor - GAP}px`;
  const { width, height } = tooltip.getBoundingClientRect();
  let x = box.x + box.width / 2 - width / 2;
  let y = box.bottom + GAP;
  if (y + height > floor) y = box.top - GAP - height;
  if (y < GAP) {
    y = box.top < floor - box.bottom ? floor : 0;
    const beside = [box.right + GAP, box.left - GAP - width];
    const free = beside.find((left) => left >= GAP && left + width <= wall);
    if (free !== undefined) [x, y] = [free, box.top];
  }
  tooltip.style.left = `${Math.max(GAP, Math.min(x, wall - width))}px`;
  tooltip.style.top = `${Math.max(GAP, Math.min(y, floor - height))}px`;
}
