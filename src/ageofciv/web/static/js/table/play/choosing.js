// Turns pressed pieces into a move. A move that can be undone is played at once; any other has a button.

import { all } from "../../dom.js";
import { input, onAction } from "../core/input.js";
import { change, choicesNow, onChange, shown, store } from "../core/store.js";
import { followPlan, play, playTried, queue, undo } from "./moves.js";
import { request, urlAfter } from "./requests.js";

/** @import { State } from "../types.js" */

/** @param {string} piece */
const choicesWith = (piece) => choicesNow().filter(({ pieces }) => pieces.includes(piece));

/** @param {string} piece */
function press(piece) {
  if (store.pending) return queue(piece);
  const choices = choicesWith(piece);
  const aimed = choicesWith(store.selected).filter(
    ({ pieces }) => pieces[1] && pieces[0] === store.selected,
  );
  if (piece === store.selected && !choices[0]?.warning)
    return change({ selected: "", refusedTarget: "" });
  if (aimed.length && piece.startsWith("card:")) {
    const choice = aimed.find(({ pieces }) => pieces[1] === piece);
    if (choice) return play(choice);
    askWhy();
    return change({ refusedTarget: piece });
  }
  const [only, other] = choices;
  const isComplete = only && !other && only.pieces.at(-1) === piece;
  // A finger has no hover, so its first touch of a card on offer only previews.
  const isBrowsing = piece.startsWith("card:") && input.device === "touch";
  const needsButton = only?.warning || (only?.is_final && piece.startsWith("card:"));
  if (isComplete && !isBrowsing && !needsButton) return play(only);
  if (!only) askWhy();
  const isAiming = only?.pieces.length === 2 && only.pieces[0] === piece;
  change({
    selected: piece,
    refusedTarget: "",
    visited: only ? null : store.visited,
    tab: isAiming ? "" : store.tab,
  });
  if (input.device === "keyboard" && only)
    queueMicrotask(() => all(isAiming ? '.is-legal[data-piece^="card:"]' : ".option")[0]?.focus());
}

/** Holds the position of the request that is under way. @type {State | null} */
let askedAbout = null;

async function askWhy() {
  const s = shown();
  if (s === askedAbout || store.refusals || !choicesNow().length) return;
  askedAbout = s;
  const answer = await request(urlAfter("refusals", s.tried?.moves ?? []));
  if (answer?.refusals && s === shown()) change({ refusals: answer.refusals });
  if (s === askedAbout) askedAbout = null;
}

/** @type {[piece: string, s: State | null]} */
let lastPointed = ["", null];

// This asks once for each piece and position, so that a failed request is not repeated at every drawing.
onChange(() => {
  const [{ pointed }, s] = [store, shown()];
  if (pointed === lastPointed[0] && s === lastPointed[1]) return;
  lastPointed = [pointed, s];
  if (pointed && !pointed.startsWith("read:") && !choicesWith(pointed).length) askWhy();
});

// A piece pressed while a move was pending counts once that is stored, unless it would be final.
onChange(() => {
  const [next, ...queued] = store.queued;
  if (!next || store.pending) return;
  if (choicesWith(next).some((choice) => choice.is_final))
    return change({ queued: [], selected: next });
  change({ queued });
  next === "undo" ? undo() : press(next);
});

onAction({
  press,
  undo,
  "follow-plan": followPlan,
  "play-tried": (plan) => playTried(JSON.parse(plan)),
  "drop-plan": () => change({ plan: [] }),
  play: (move) => {
    const choice = choicesNow().find((each) => each.move === move);
    return choice && play(choice);
  },
});
