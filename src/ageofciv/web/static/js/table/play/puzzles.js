// Asks how a puzzle's turn went, and puts the best plan on the table.

import { _ } from "../core/faces.js";
import { onAction } from "../core/input.js";
import { isAnswered } from "../core/state.js";
import { change, store, UNSELECTED } from "../core/store.js";
import { request, urlOf } from "./requests.js";

const THINKING_MS = 35_000;
const AFRESH = { ...UNSELECTED, tab: "", visited: null, dialog: null, problem: "" };

/** Ask once, as soon as the turn is over. */
export function followPuzzle() {
  if (isAnswered(store.real) && store.real.table.is_party && !store.answer) askForAnswer();
}

async function askForAnswer() {
  change({ ...AFRESH, tried: null, answer: {} });
  const sheet = await request(urlOf("answer"), undefined, THINKING_MS);
  const error = sheet ? sheet.error : _("The server cannot be reached.");
  change({ answer: error ? { error } : { sheet } });
}

onAction({
  "ask-for-answer": askForAnswer,
  "show-best": () => {
    const sheet = store.answer?.sheet;
    if (!sheet) return;
    const position = /** @type {object} */ (sheet.position);
    const best = sheet.explanation.plans.at(-1)?.steps;
    change({
      ...AFRESH,
      tried: { ...store.real, ...position, result: null, best },
      tab: "actions",
    });
  },
  "hide-best": () => change({ ...AFRESH, tried: null }),
});
