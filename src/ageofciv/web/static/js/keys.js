// Quick ways round the table, since Tab visits every card.

import { all, closest } from "./dom.js";

/** @param {number} by */
function stepThroughChoices(by) {
  const partners = all("#table .is-partner");
  const choices = partners.length ? partners : all("#table .is-legal, #open-hint");
  const now = document.activeElement ?? document.body;
  const side = by > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  if (by < 0) choices.reverse();
  (choices.find((each) => now.compareDocumentPosition(each) & side) ?? choices[0])?.focus();
}

document.addEventListener("keydown", ({ key, target, altKey, ctrlKey, metaKey }) => {
  if (altKey || ctrlKey || metaKey || closest(target, "input, select, dialog")) return;
  const letter = key.toLowerCase();
  if (letter === "n" || letter === "p") stepThroughChoices(letter === "n" ? 1 : -1);
  if (letter === "s") all("#prompt")[0]?.focus();
});
