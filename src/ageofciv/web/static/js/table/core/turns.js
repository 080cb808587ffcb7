// Groups the log's steps into turns, and adds up what came of them.

/** @import { Line, State, Step } from "../types.js" */
/** A stretch is some steps, with those of their lines that count. `from` and `to` are the projected
 * points at its two ends, where the log has them.
 * @typedef {{steps: Step[], lines: Line[], from?: number[], to?: number[]}} Stretch */

const TAKINGS = ["rose", "annexed", "researched", "built", "bought", "copied", "reserved"];

/**
 * Part a step's lines into those of its turn, and those of a new round or of final scoring.
 * @param {Step} step
 * @returns {[Line[], Line[]]}
 */
export function parted({ lines }) {
  const start = lines.findIndex(({ kind }) => kind === "round" || kind === "final");
  return start < 0 ? [lines, []] : [lines.slice(0, start), lines.slice(start)];
}

/**
 * @param {State} s
 * @param {number} seat
 * @returns {Stretch}
 */
export function latestTurn(s, seat) {
  const isMover = s.table.is_running && seat === s.turn.seat;
  const round = isMover ? s.turn.round : s.steps.findLast((step) => step.seat === seat)?.round;
  const steps = s.steps.filter((step) => step.seat === seat && step.round === round);
  return { steps, lines: steps.flatMap((step) => parted(step)[0]) };
}

/**
 * Return all that has happened between the end of the last turn that this player played
 * themselves and the start of their next one.
 * @param {State} s
 * @param {number} seat
 * @returns {Stretch}
 */
export function sinceLastTurn(s, seat) {
  const isMover = s.table.is_running && seat === s.turn.seat;
  const past = s.steps.filter(
    (step) => !(isMover && step.seat === seat && step.round === s.turn.round),
  );
  const last = past.findLastIndex((step) => step.seat === seat && !step.is_stand_in);
  const [ending, steps] = [past[last], past.slice(last + 1)];
  const afterwards = ending ? parted(ending)[1] : [];
  const lines = [...afterwards, ...steps.flatMap((step) => step.lines)];
  const to = s.steps[past.length]?.projected;
  return { steps, lines, from: (ending ?? steps[0])?.projected, to };
}

/**
 * Add up the points, coins and workers of some lines.
 * @param {Line[]} lines
 * @returns {[points: number, coins: number, workers: number]}
 */
export function totalOf(lines) {
  /** @param {"points" | "coins" | "workers"} noun */
  const sum = (noun) => lines.reduce((total, line) => total + (line[noun] ?? 0), 0);
  return [sum("points"), sum("coins"), sum("workers")];
}

/** Keep the lines in which a player takes a card. @param {Line[]} lines */
export const takings = (lines) => lines.filter(({ kind = "" }) => TAKINGS.includes(kind));

/**
 * Give each text once, where it first came, with a count if it came more often.
 * @param {string[]} texts
 */
export function counted(texts) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].map(([text, n]) => (n > 1 ? `${text}\u00a0×${n}` : text));
}
