// The best plans for this turn, on request.

import { Refusal } from "./connection.js";
import { all, byId, closest, dialogById, make } from "./dom.js";

/** @import { Connection } from "./connection.js" */

/**
 * @param {Connection} connection
 * @param {(moves: string[], version: number) => void} play
 */
export function listenForHints(connection, play) {
  const [dialog, text] = [dialogById("hint"), byId("hint-text")];
  let version = -1;

  async function ask() {
    text.replaceChildren(make("p", "", text.dataset.waiting));
    dialog.showModal();
    try {
      const answer = await connection.ask(connection.url("hint"));
      if (!answer) return dialog.close();
      version = answer.version;
      text.innerHTML = answer.plans;
      all("[data-plan]", text)[0]?.focus();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      text.replaceChildren(make("p", "refusal", error.message));
    }
  }

  document.addEventListener("click", ({ target }) => {
    if (closest(target, "#open-hint")) ask();
    const moves = closest(target, "[data-plan]")?.dataset.plan?.split(",");
    if (!moves) return;
    dialog.close();
    // Ending the turn is left to the player, since it takes the undo away.
    play(moves.indexOf("end") > 0 ? moves.slice(0, moves.indexOf("end")) : moves, version);
  });
}
