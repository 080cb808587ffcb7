// Lets a player try out the next turn while others think. The moves are kept in this browser alone.

import { memory } from "../../dom.js";
import { onAction } from "../core/input.js";
import { change, store, UNSELECTED } from "../core/store.js";
import { orProblem, request, urlAfter } from "./requests.js";

/** @import { State } from "../types.js" */

/** Requests are counted, so that an old answer never replaces a newer one. */
let asked = 0;
/** Holds the moves of the request that is under way. @type {string[] | null} */
let unanswered = null;

const bookmark = () => `tried.${store.real.table.id}`;

/**
 * Name the turn that a try-out is for, by the round that each of the player's seats plays next.
 * @param {State} s
 */
function turnAhead({ table, turn, steps }) {
  /** @param {number} seat */
  const round = (seat) =>
    seat === turn.seat
      ? turn.round
      : 1 + (steps.findLast((step) => step.seat === seat)?.round ?? 0);
  return table.seats.map(({ is_mine }, seat) => (is_mine ? round(seat) : "")).join();
}

/**
 * Return the moves that were tried. They are kept until the player moves for real, or their turn is
 * played elsewhere.
 * @returns {string[]}
 */
export function triedMoves() {
  const { turn, moves } = JSON.parse(memory.get(bookmark()) ?? "{}");
  return turn === turnAhead(store.real) ? moves : [];
}

export const forgetTryOut = () => memory.set(bookmark(), "{}");

/**
 * Try out these moves. This also runs with no new move, since the real game can change what is
 * possible.
 */
export async function tryOut(moves = unanswered ?? triedMoves()) {
  const number = ++asked;
  unanswered = moves;
  const answer = await request(urlAfter("try-out", moves));
  if (number !== asked) return false;
  unanswered = null;
  if (!orProblem(answer)) return false;
  memory.set(
    bookmark(),
    JSON.stringify({ turn: turnAhead(store.real), moves: answer.tried.moves }),
  );
  change({
    refusals: null,
    tried: { ...store.real, ...answer },
    problem: answer.tried.dropped ?? "",
  });
  return true;
}

/**
 * Bring a try-out up to date with the real game, or end it if its turn has gone.
 * @param {State} before
 */
export function followTryOut(before) {
  const s = store.real;
  if (!s.you?.can_try || turnAhead(s) !== turnAhead(before)) stopTrying();
  else if (store.tried) tryOut();
}

export function stopTrying() {
  asked += 1;
  unanswered = null;
  if (store.tried)
    change({
      ...UNSELECTED,
      tried: null,
      pending: null,
      played: null,
      tab: "",
      queued: [],
      problem: "",
    });
}

onAction({
  "try-out": () => {
    change({ ...UNSELECTED, tab: "", visited: null });
    return tryOut();
  },
  "stop-trying": stopTrying,
});
