// What happened while the player was not looking.

import { all, byId, memory } from "./dom.js";

/** @import { Update } from "./types.js" */

const bookmark = `seen.${byId("table").dataset.id}`;
const panel = byId("since");
let seen = Number(memory.get(bookmark));
let wasAway = true;

/** The page has lost sight of the game, so the next updates were not seen as they came. */
export function markUnseen() {
  wasAway = true;
}

/**
 * After each update that is drawn, and whenever the page is known to be up to date.
 * @param {Update} update
 */
export function tellWhatWasMissed({ moves, own_moves }) {
  if (document.hidden) return markUnseen();
  const from = Math.max(seen, own_moves ?? moves);
  const missed = all("#entries > li").filter((entry) => Number(entry.dataset.moves) > from);
  if (wasAway && missed.length && !document.getElementById("sheet")) {
    const copies = missed.map((entry) => /** @type {HTMLElement} */ (entry.cloneNode(true)));
    for (const copy of copies) copy.removeAttribute("id");
    byId("missed").replaceChildren(...copies.reverse());
    panel.hidden = false;
  }
  wasAway = false;
  if (moves !== seen) memory.set(bookmark, moves);
  seen = moves;
}

document.addEventListener("visibilitychange", () => document.hidden && markUnseen());

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Node && byId("missed").contains(target))) panel.hidden = true;
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") panel.hidden = true;
});
