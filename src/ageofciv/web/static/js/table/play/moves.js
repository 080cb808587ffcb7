// A move is drawn at once, as pending, and taken back if the server refuses it.

import { _ } from "../core/faces.js";
import { after } from "../core/state.js";
import { change, choicesNow, shown, store, UNSELECTED } from "../core/store.js";
import { sound } from "../effects/sounds.js";
import { Refusal, requestId } from "./requests.js";
import { stopTrying, tryOut } from "./try-out.js";

/** @import { Choice, State } from "../types.js" */
/** @import { Connection } from "./connection.js" */

const SLOW_MS = 400;

/** @type {Connection} */
let connection;
/** Keeps this turn's positions by their number of moves, so that an undo is drawn at once. */
const earlier = /** @type {Map<number, State>} */ (new Map());

/** @param {Connection} opened */
export function playThrough(opened) {
  connection = opened;
}

/**
 * @param {Choice} choice
 * @returns {Promise<boolean>} Whether the move was played.
 */
export function play(choice) {
  const s = shown();
  const { move } = choice;
  if (s.turn.phase === "dawn") earlier.clear();
  if (!s.tried) earlier.set(s.steps.length, s);
  if (move.startsWith("place")) sound("place");
  const plan = store.plan[0] === move ? store.plan.slice(1) : [];
  change({ plan, played: choice.is_final ? null : { choice, s } });
  return whilePending(after(s, choice), () =>
    s.tried ? tryOut([...s.tried.moves, move]) : send({ move }),
  );
}

export function undo() {
  const s = shown();
  if (store.pending) return queue("undo");
  if (!(s.tried ? s.tried.moves.length : s.you?.can_undo)) {
    const problem = _(
      "Nothing to undo. Undo stays within your turn, and never passes a revealed card.",
    );
    return change({ problem });
  }
  change({ played: null, plan: [] });
  const before = (!s.tried && earlier.get(s.steps.length - 1)) || s;
  return whilePending(before, () => (s.tried ? tryOut(s.tried.moves.slice(0, -1)) : send({})));
}

const notSentYet = () => _("Your last move has not reached the server yet.");

/**
 * Hold a press until the pending move is stored. The page tells of a long wait, since it may not
 * end.
 * @param {string} press
 */
export function queue(press) {
  if (store.isSlow) change({ problem: notSentYet() });
  else change({ queued: [...store.queued, press] });
}

/**
 * @param {State} pending
 * @param {() => Promise<boolean>} confirm
 */
async function whilePending(pending, confirm) {
  change({ ...UNSELECTED, pending, tab: "", visited: null, dialog: null, pointed: "" });
  const timer = setTimeout(() => change({ isSlow: true }), SLOW_MS);
  const isDone = await confirm();
  clearTimeout(timer);
  // A newer state has ended the pending move already, if the socket was quicker than the answer.
  if (store.pending === pending) change({ pending: null });
  if (store.problem === notSentYet()) change({ problem: "" });
  change({ isSlow: false, ...(isDone ? {} : { played: null, queued: [] }) });
  return isDone;
}

/** @param {{move?: string}} body */
async function send(body) {
  try {
    await connection.play({ version: store.real.version, request: requestId(), ...body });
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await connection.catchUp();
    // This comes last, since the new turn that catching up may bring would clear it.
    change({ problem: _("Your move was taken back. {reason}", { reason: error.message }) });
    return false;
  }
}

/** Play the plan as far as the end of the turn, which is left to the player since it is final. */
export const followPlan = () =>
  playUntil(({ move, outcome }) => /^(end|rest|choose)\b/.test(move) || outcome.ends_turn);

/**
 * Play a whole turn, which the player has tried out to its end.
 * @param {string[]} plan
 */
export function playTried(plan) {
  stopTrying();
  change({ plan });
  return playUntil(() => false);
}

/** @param {(choice: Choice) => boolean} isLeftToPlayer */
async function playUntil(isLeftToPlayer) {
  for (const move of store.plan) {
    const choice = choicesNow().find((each) => each.move === move);
    if (!choice)
      return change({ plan: [], problem: _("The rest of your plan is no longer possible.") });
    if (isLeftToPlayer(choice) || !(await play(choice)) || choice.outcome.ends_turn) return;
    // The turn may have gone on elsewhere, or to a bot.
    if (!store.plan.length) return;
  }
}
