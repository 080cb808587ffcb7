// Drops whatever the page holds for a position, a turn or an outage, once that has passed.

import { change, store, UNSELECTED } from "../core/store.js";
import { forgetTryOut, plannedMoves, stopTrying } from "./try-out.js";

/** The player's turn has another position, through a move here or in another tab. */
export function leavePosition() {
  forgetTryOut();
  if (!store.pending) change({ played: null, problem: "" });
  change({ ...UNSELECTED, pending: null, missed: null });
  if (store.tab === "decision") change({ tab: "" });
}

/** The player's turn is over, perhaps with no move of theirs, as when their time runs out. */
export function leaveTurn() {
  leavePosition();
  change({ played: null, plan: [], queued: [], pointed: "", problem: "" });
  if (store.dialog?.kind === "hint") change({ dialog: null });
}

/**
 * The choice of a bot ends when its seat is taken, by that bot or by anyone else.
 * @param {import("../types.js").State} s
 */
export function leaveBotChoice({ table, turn }) {
  const { dialog } = store;
  if (dialog?.kind !== "bot") return;
  const isTaken = table.seats.some((seat) => seat.colour === dialog.colour && !seat.is_open);
  if (isTaken || turn || !table.is_host) change({ dialog: null });
}

/** The player's turn begins, so what they looked at while waiting gives way to it. */
export function enterTurn() {
  stopTrying();
  change({ ...UNSELECTED, visited: null, plan: plannedMoves(), pointed: "", problem: "" });
  if (store.tab !== "chat") change({ tab: "" });
}
