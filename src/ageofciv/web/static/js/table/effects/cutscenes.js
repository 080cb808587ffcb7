// Plays the animations of the game's big cutscenes. Each is short, any press skips it, and none holds up a move.

import { all, make, prefersStillness } from "../../dom.js";
import { sentences, signed } from "../core/faces.js";
import { change, store } from "../core/store.js";
import { sound } from "./sounds.js";

/** @import { Line, Cutscene, State, Step } from "../types.js" */

const CUTSCENE_MS = {
  war: 2_000,
  plague: 1_700,
  event: 1_900,
  decline: 1_800,
  wonder: 1_700,
  round: 900,
};
const COUNTING_MS = 2_000;
const LONGEST_COUNT_MS = 600;
const FLIGHT_MS = 750;
const MAX_FLIGHTS = 6;

let timer = 0;

/**
 * @param {State} s
 * @param {Step[]} steps The steps that are new.
 */
export function showCutscenes(s, steps, { roundsOnly = false } = {}) {
  if (s.turn.phase === "over") return;
  const latest = steps.slice(roundsOnly ? 0 : -2).flatMap(({ lines }) => lines);
  const news = steps.findLast(({ lines }) => lines.some(({ kind }) => kind === "round"));
  const cutscenes = news ? roundCutscenes(news) : roundsOnly ? [] : moveCutscenes(latest);
  // A round's news is not cut short by the next player's move.
  const isTellingNews =
    store.cutscene && !["wonder", "decline", "round"].includes(store.cutscene.kind);
  if (cutscenes.length && (news || !isTellingNews)) play(cutscenes);
  if (!roundsOnly) requestAnimationFrame(() => setTimeout(() => fly(latest)));
}

/** @param {Cutscene[]} cutscenes */
function play([cutscene, ...rest]) {
  clearTimeout(timer);
  change({ cutscene: cutscene ?? null });
  if (!cutscene) return;
  sound(cutscene.kind);
  timer = setTimeout(() => play(rest), CUTSCENE_MS[cutscene.kind]);
}

/** @param {Step} step */
function roundCutscenes(step) {
  /** @param {string} kind */
  const first = (kind) => step.lines.find((line) => line.kind === kind);
  const [round, event] = ["round", "event"].map(first);
  /** @type {Cutscene[]} */
  const cutscenes = [];
  for (const kind of /** @type {const} */ (["war", "plague"])) {
    const peril = step[kind];
    if (peril) cutscenes.push({ kind, ...peril, text: first(kind)?.text ?? "" });
  }
  if (event?.card) cutscenes.push({ kind: "event", card: event.card, text: event.text });
  if (!cutscenes.length && round) cutscenes.push({ kind: "round", title: round.text, text: "" });
  return cutscenes;
}

/**
 * @param {Line[]} lines
 * @returns {Cutscene[]}
 */
function moveCutscenes(lines) {
  const [rose, declined, built] = ["rose", "declined", "built"].map((kind) =>
    lines.findLast((line) => line.kind === kind),
  );
  if (built?.card) return [{ kind: "wonder", card: built.card, text: built.text }];
  if (!rose?.card || !declined?.card) return [];
  const text = sentences([declined.text, rose.text]);
  return [{ kind: "decline", card: rose.card, old: declined.card, text }];
}

/**
 * Fly coins and points from the card that gave them to their player.
 * @param {Line[]} lines
 */
function fly(lines) {
  const gains = lines.flatMap((line) =>
    /** @type {const} */ (["point", "coin"])
      .map((noun) => ({ line, noun, n: line[`${noun}s`] ?? 0 }))
      .filter(({ n }) => n > 0),
  );
  if (gains[0]) sound(gains[0].noun);
  if (prefersStillness()) return;
  for (const [order, { line, noun, n }] of gains.slice(0, MAX_FLIGHTS).entries()) {
    const [to] = all(`#player-${line.seat} [data-noun="${noun}"]`);
    const [from = all(".middle")[0]] = all(`.card[data-card="${line.card}"]`);
    if (!from || !to) continue;
    const token = make("span", "token", signed(n));
    token.append(to.querySelector("svg")?.cloneNode(true) ?? "");
    token.setAttribute("aria-hidden", "true");
    const [start, end] = [centreOf(from), centreOf(to)];
    const keyframes = [
      { transform: `${start} scale(0.5)`, opacity: 0 },
      { transform: `${start} scale(1.25)`, opacity: 1, offset: 0.3, easing: "ease-in" },
      { transform: `${end} scale(0.7)`, opacity: 0.8 },
    ];
    document.body.append(token);
    token.animate(keyframes, { duration: FLIGHT_MS, delay: order * 120 }).onfinish = () =>
      token.remove();
  }
}

/** @param {HTMLElement} element */
function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return `translate(${left + width / 2}px, ${top + height / 2}px) translate(-50%, -50%)`;
}

/**
 * Count the final score card by card, and then show the winner.
 * @param {State} s
 */
export function countFinalScore(s) {
  const lines = s.steps.at(-1)?.lines ?? [];
  const start = lines.findIndex(({ kind }) => kind === "final");
  const scoring = start < 0 ? [] : lines.slice(start).filter(({ points }) => points);
  const pause = Math.min(COUNTING_MS / scoring.length, LONGEST_COUNT_MS);
  /** @param {Line[]} uncounted */
  const count = (uncounted) => {
    change({ cutscene: null, uncounted: uncounted.length ? uncounted : null });
    sound(uncounted.length ? "point" : "end");
    if (uncounted.length) timer = setTimeout(() => count(uncounted.slice(1)), pause);
  };
  clearTimeout(timer);
  count(prefersStillness() || document.hidden ? [] : scoring);
}

function skip() {
  if (!store.cutscene && !store.uncounted) return;
  clearTimeout(timer);
  change({ isAsked: true, cutscene: null, uncounted: null });
}

// This waits for the click, so that a press on a cutscene never reaches the slot beneath it.
document.addEventListener("click", skip);
document.addEventListener("keydown", skip);
