// A finished game's page shows its replay, a position at a time, and its review.

import { closest, sleep } from "../dom.js";
import { start } from "./core/draw.js";
import { _ } from "./core/faces.js";
import { onAction } from "./core/input.js";
import { updated } from "./core/state.js";
import { change, onChange, store } from "./core/store.js";
import { showCutscenes } from "./effects/cutscenes.js";
import { request, tryRequest, urlOf } from "./play/requests.js";

const THINKING_MS = 35_000;
const RETRY_MS = 2_000;

/** This is the position that was last asked for. Key presses may run ahead of the answers. */
let wanted = 0;

const stops = () => store.replay?.stops ?? [];

/** @type {Record<string, () => number | undefined>} */
const STEPS = {
  first: () => 0,
  "turn-back": () => stops().findLast((stop) => stop < wanted),
  back: () => wanted - 1,
  on: () => wanted + 1,
  "turn-on": () => stops().find((stop) => stop > wanted),
  last: () => stops().at(-1),
};

/** @type {Record<string, string>} */
const KEYS = {
  Home: "first",
  "Shift+ArrowLeft": "turn-back",
  ArrowLeft: "back",
  ArrowRight: "on",
  "Shift+ArrowRight": "turn-on",
  End: "last",
};

/**
 * @param {number | undefined} at
 * @param {boolean} isBetter Whether to show the review's plan for the turn that begins there.
 */
async function go(at, isBetter = false) {
  if (at === undefined || at < 0 || at > (stops().at(-1) ?? 0)) return;
  wanted = at;
  const path = `replay/${at}${isBetter ? "/better" : ""}`;
  const answer = await tryRequest(urlOf(path), undefined, THINKING_MS);
  if (at !== wanted) return;
  const before = store.real.steps.length;
  if (!answer) {
    wanted = before;
    return;
  }
  const real = updated(answer);
  change({ real, tab: "", visited: null, selected: "", cutscene: null });
  if (at === before + 1) showCutscenes(real, real.steps.slice(before));
}

/** The server works a little more each time that it is asked. */
async function review() {
  change({ review: {} });
  while (!store.review?.html) {
    const answer = await request(urlOf("review/progress"), undefined, THINKING_MS);
    const { error, code } = answer ?? { error: _("The server cannot be reached. Reconnecting…") };
    // Each of several servers has got to its own point.
    const done = Math.max(store.review?.done ?? 0, answer?.done ?? 0);
    change({ review: { ...store.review, ...answer, done, error } });
    if (code && !["too_many", "no_storage"].includes(code)) return;
    if (error) await sleep(RETRY_MS);
  }
}

/** The address holds what is on show, so a reload or a change of language keeps it. */
function keepAddress() {
  const { real, tab } = store;
  const page = tab === "review" ? "review" : "replay";
  const query = `?at=${real.steps.length}${real.better ? "&better=1" : ""}`;
  const url = new URL(`games/${real.table.id}/${page}${query}`, document.baseURI);
  if (url.href !== location.href) history.replaceState(null, "", url);
  const link = document.getElementById("language");
  link?.setAttribute("href", `${url}&lang=${link.lang}`);
}

onAction({
  step: (name) => go(STEPS[name]?.()),
  go: (at) => go(Number(at)),
  better: (at) => go(Number(at), true),
  press: (piece) => change({ selected: store.selected === piece ? "" : piece }),
});

document.addEventListener("keydown", (event) => {
  const step = KEYS[(event.shiftKey ? "Shift+" : "") + event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  if (store.dialog || closest(event.target, "#findings")) return;
  event.preventDefault();
  go(STEPS[step]?.());
});

start().then(async ({ replay }) => {
  const isReview = location.pathname.endsWith("/review");
  wanted = store.real.steps.length;
  change({ replay, problem: replay?.warnings.join(" ") ?? "" });
  document.title = `${isReview ? _("Review") : _("Replay")} · ageofciv`;
  onChange(() => store.tab === "review" && !store.review && review());
  if (new URLSearchParams(location.search).has("better")) await go(wanted, true);
  onChange(keepAddress);
  change({ tab: isReview ? "review" : "" });
});
