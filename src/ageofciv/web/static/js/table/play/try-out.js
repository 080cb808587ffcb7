// Lets a player try out the next turn while others think. The moves are kept in this browser alone.

import { memory } from "../../dom.js";
import { onAction } from "../core/input.js";
import { change, store, UNSELECTED } from "../core/store.js";
import { tryRequest, urlAfter } from "./requests.js";

/** Requests are counted, so that an old answer never replaces a newer one. */
let asked = 0;
/** Holds the moves of the request that is under way. @type {string[] | null} */
let unanswered = null;

const bookmark = () => `tried.${store.real.table.id}`;

/**
 * Return the moves that were tried. They are kept until the player moves for real.
 * @returns {string[]}
 */
export const triedMoves = () => JSON.parse(memory.get(bookmark()) ?? "[]");

export const forgetTryOut = () => memory.set(bookmark(), "[]");

/**
 * Try out these moves. This also runs with no new move, since the real game can change what is
 * possible.
 */
export async function tryOut(moves = unanswered ?? triedMoves()) {
  const number = ++asked;
  unanswered = moves;
  const answer = await tryRequest(urlAfter("try-out", moves));
  if (number !== asked) return false;
  unanswered = null;
  if (!answer) return false;
  memory.set(bookmark(), JSON.stringify(answer.tried.moves));
  change({
    refusals: null,
    tried: { ...store.real, ...answer },
    problem: answer.tried.dropped ?? "",
  });
  return true;
}

export function stopTrying() {
  asked += 1;
  unanswered = null;
  if (store.tried) change({ ...UNSELECTED, tried: null, pending: null, played: null, tab: "" });
}

onAction({
  "try-out": () => {
    change({ ...UNSELECTED, tab: "", visited: null });
    return tryOut();
  },
  "stop-trying": stopTrying,
});
