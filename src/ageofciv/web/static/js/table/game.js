// A game's page takes in each state from the server, and tells the player what has changed.

import "./play/choosing.js";
import "./play/hints.js";
import "./play/lessons.js";
import { memory } from "../dom.js";
import { restoreTyped } from "../typed.js";
import { start } from "./core/draw.js";
import { _ } from "./core/faces.js";
import { isAnswered, isOver } from "./core/state.js";
import { change, onChange, store, UNSELECTED } from "./core/store.js";
import { announceTurn } from "./effects/alerts.js";
import { countFinalScore, showCutscenes } from "./effects/cutscenes.js";
import { speak } from "./effects/speech.js";
import { startChat } from "./play/chat.js";
import { setClock, startClock } from "./play/clock.js";
import { listenToCommands } from "./play/commands.js";
import { Connection } from "./play/connection.js";
import { lookElsewhere } from "./play/elsewhere.js";
import { playThrough } from "./play/moves.js";
import { followPuzzle } from "./play/puzzles.js";
import { request, urlOf } from "./play/requests.js";
import { askForStanding } from "./play/shared-deal.js";
import { enterTurn, leaveBotChoice, leavePosition, leaveTurn } from "./play/stale.js";
import { showCardOnTrial } from "./play/trial.js";
import { followTryOut, plannedMoves, resumeTryOut } from "./play/try-out.js";
import { headline } from "./views/prompt.js";

/** @import { State } from "./types.js" */

/**
 * Whether the page has lost sight of the game, so that the next moves were not seen as they came.
 */
let wasAway = true;

/** @param {State} s */
function receive(s) {
  const before = store.real;
  // A link or a sign-out changes the viewer.
  const isNewViewer = s.table.viewer !== before.table.viewer;
  if (s.revision < before.revision + (isNewViewer ? 0 : 1)) return;
  // Reloading fetches the new cards' faces.
  if (s.table.pack !== before.table.pack) return location.reload();
  change({ real: s });
  leaveBotChoice(s);
  const hasTurnEnded =
    before.you?.is_my_turn && !(s.you?.is_my_turn && turnOf(before) === turnOf(s));
  const hasNews = s.table.rematch !== before.table.rematch || (s.result && !before.result);
  if (hasTurnEnded || isNewViewer || hasNews) lookElsewhere();
  if (hasTurnEnded) leaveTurn();
  else if (before.you?.is_my_turn && s.version !== before.version) leavePosition();
  if (s.version !== before.version) followMoves(before, s);
  if (s.you?.is_my_turn && (hasTurnEnded || !before.you?.is_my_turn)) beginTurn(s);
  else followTryOut(before);
  if (hasRunOutOfTime(s) && !hasRunOutOfTime(before)) {
    change({ ...UNSELECTED, tab: "", visited: null, dialog: null, problem: "" });
    announceTurn(_("Your time ran out, so a bot is playing for you."));
  }
  if (isOver(s) && !isOver(before) && !isAnswered(s)) {
    change({ ...UNSELECTED, tab: "", visited: null, dialog: null, problem: "" });
    countFinalScore(s);
  }
  if (s.result && !before.result) askForRating(s);
  if (s.result && !before.result) askForStanding();
  takeUp(s);
}

/** @param {State} s */
const turnOf = (s) => `${s.turn.round} ${s.turn.seat}`;

/** @param {State} s */
const hasRunOutOfTime = (s) => s.table.seats.some((seat) => seat.is_mine && seat.away === "clock");

/**
 * @param {State} before
 * @param {State} s
 */
function followMoves(before, s) {
  const steps = s.steps.slice(before.steps.length);
  speak(steps);
  if (!wasAway && !document.hidden && !isAnswered(s)) showCutscenes(s, steps);
}

/** @param {State} s */
function beginTurn(s) {
  enterTurn();
  if (document.hidden || s.table.is_shared) announceTurn(headline(s));
}

/** @param {State} s */
async function askForRating(s) {
  if (!(s.result?.is_rated || (s.result && s.table.stake?.is_counted))) return;
  const answer = await request(urlOf("rating"));
  change({ ratingChange: answer?.change ?? null, soloChange: answer?.solo ?? null });
}

/**
 * This runs after each state, and whenever the page is known to be up to date.
 * @param {import("./types.js").Stamp} stamp
 */
function takeUp(stamp) {
  const s = store.real;
  setClock(stamp);
  followPuzzle();
  const { disconnected = [] } = stamp;
  if (String(disconnected) !== String(store.disconnected)) change({ disconnected });
  document.title = `${s.you?.is_my_turn ? "▶ " : ""}${headline(s)} · ageofciv`;
  if (document.hidden) {
    wasAway = true;
    return;
  }
  const bookmark = `seen.${s.table.id}`;
  const seen = Number(memory.get(bookmark));
  if (wasAway && seen && seen < s.steps.length && !isOver(s) && !isAnswered(s)) {
    change({ missed: [seen, s.steps.length] });
    showCutscenes(s, s.steps.slice(seen), { roundsOnly: true });
  }
  if (seen !== s.steps.length) memory.set(bookmark, s.steps.length);
  wasAway = store.isOffline;
}

start().then((first) => {
  const s = store.real;
  const connection = new Connection(receive, takeUp);
  playThrough(connection);
  listenToCommands(connection);
  startChat(connection);
  startClock();
  change({
    lastName: first.last_name ?? "",
    isInApp: Boolean(first.is_in_app),
    plan: s.you?.is_my_turn ? plannedMoves() : [],
  });
  showCardOnTrial(s);
  for (const name of ["visibilitychange", "offline"])
    addEventListener(name, () => {
      wasAway = true;
    });
  onChange(() => {
    wasAway ||= store.isOffline;
  });
  resumeTryOut();
  askForRating(s);
  askForStanding();
  lookElsewhere();
  takeUp(s);
  restoreTyped();
});
