// Lets a player try out a turn, at their Dawn or while others think, and keeps their plans for it.
// The moves are stored in this browser alone.

import { memory } from "../../dom.js";
import { onAction } from "../core/input.js";
import { change, store, UNSELECTED } from "../core/store.js";
import { orProblem, request, urlAfter } from "./requests.js";

/** @import { State, Tried } from "../types.js" */

const MAX_PLANS = 4;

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
 * Return the moves that were last tried, and the whole turns among all that were. They are kept
 * until the player moves for real, or their turn is played elsewhere.
 * @returns {{moves: string[], plans: string[][], isAtDawn?: boolean, isOpen?: boolean}}
 */
function kept() {
  const { turn, ...values } = JSON.parse(memory.get(bookmark()) ?? "{}");
  return { moves: [], plans: [], ...(turn === turnAhead(store.real) && values) };
}

/** @param {Partial<ReturnType<typeof kept>>} values */
const keep = (values) =>
  memory.set(bookmark(), JSON.stringify({ ...kept(), ...values, turn: turnAhead(store.real) }));

export const triedMoves = () => kept().moves;

/** Return the moves that were tried while waiting, which the table offers when the turn comes. */
export const plannedMoves = () => (kept().isAtDawn ? [] : triedMoves());

/** Tell whether the last try stopped short of the end of its turn. */
export const isUnfinished = () =>
  triedMoves().length > 0 && plansWithout(triedMoves()).length === triedPlans().length;

/** After a reload, go back into a try-out of the Dawn, so that no press is taken for a real one. */
export const resumeTryOut = () => store.real.you?.can_try && kept().isOpen && enter();

export const triedPlans = () => kept().plans;

/** @param {string[]} moves */
const plansWithout = (moves) => triedPlans().filter((plan) => String(plan) !== String(moves));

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
  const hasJustEnded = answer.tried.ending && moves.length > triedMoves().length;
  const isAtDawn = store.real.you?.is_my_turn;
  keep({ moves: answer.tried.moves, isAtDawn, isOpen: isAtDawn });
  change({
    refusals: null,
    tried: { ...store.real, ...answer },
    problem: answer.tried.dropped ?? "",
  });
  if (hasJustEnded) {
    keep({ plans: [answer.tried.moves, ...plansWithout(answer.tried.moves)].slice(0, MAX_PLANS) });
    compare();
  }
  return true;
}

/** Show the kept plans side by side, as each would go in the game as it now stands. */
async function compare() {
  const shown = store.dialog?.kind === "plans" ? store.dialog.plans : undefined;
  const dialog = /** @type {const} */ ({ kind: "plans", plans: shown, isStale: true });
  change({ dialog });
  const plans = triedPlans();
  const answers = await Promise.all(plans.map((moves) => request(urlAfter("try-out", moves))));
  if (store.dialog !== dialog) return;
  if (!plans.length || !answers.every(orProblem)) return change({ dialog: null });
  /** @type {Tried[]} */
  const fresh = answers.map(({ tried }, n) => ({ ...tried, moves: plans[n] }));
  change({ dialog: { kind: "plans", plans: fresh, isStale: false } });
}

/** @param {string[]} moves */
function tryFrom(moves) {
  keep({ moves });
  change({ dialog: null, tab: "", visited: null, plan: [], played: null, refusedTarget: "" });
  return enter(moves);
}

/**
 * Begin a try-out. Until the answer comes, the position on show must take no move, since at the
 * Dawn that move would be a real one.
 */
async function enter(moves = unanswered ?? triedMoves()) {
  const pending = store.tried ?? (store.real.you?.is_my_turn ? store.real : null);
  change({ pending });
  const isDone = await tryOut(moves);
  if (pending && store.pending === pending)
    change({ pending: null, ...(!isDone && { queued: [] }) });
}

/**
 * Bring a try-out up to date with the real game, or end it if its turn has gone.
 * @param {State} before
 */
export function followTryOut(before) {
  const s = store.real;
  const mayGoOn = s.you?.can_try && before.you?.can_try && turnAhead(s) === turnAhead(before);
  if (!mayGoOn) return stopTrying();
  if (store.tried) tryOut();
  if (store.dialog?.kind === "plans" && s.version !== before.version) compare();
}

export function stopTrying() {
  asked += 1;
  unanswered = null;
  if (store.dialog?.kind === "plans") change({ dialog: null });
  if (!store.tried) return;
  keep({ isOpen: false });
  const cleared = { tried: null, pending: null, played: null, tab: "", queued: [], problem: "" };
  change({ ...UNSELECTED, ...cleared });
}

onAction({
  "try-out": () => {
    change({ ...UNSELECTED, tab: "", visited: null });
    return enter();
  },
  // A civilization that the player has selected stays so.
  "try-afresh": () => tryFrom([]),
  "try-again": (plan) => tryFrom(JSON.parse(plan).slice(0, -1)),
  "drop-tried": (plan) => {
    keep({ plans: plansWithout(JSON.parse(plan)) });
    return compare();
  },
  compare,
  "stop-trying": stopTrying,
});
