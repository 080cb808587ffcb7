// Works out once what a drawing of the table needs to know.

import { face } from "./faces.js";
import { isAnswered, isOver, seatOf } from "./state.js";
import { choicesNow, shown, store } from "./store.js";

/** @import { Choice, State } from "../types.js" */
/** @typedef {ReturnType<typeof currentView>} View */

/** A wide screen has room for everything at once. It must agree with `css/table/wide.css`. */
export const WIDE = matchMedia("(min-width: 1150px) and (min-height: 580px)");
/** A tablet has room for the empire beside the panel. It must agree with `css/table/tablet.css`. */
export const TABLET = matchMedia("(min-width: 700px) and (min-height: 640px)");

export function currentView() {
  const [s, choices] = [shown(), choicesNow()];
  const me = seatOnShow(s);
  const aimed = choices.filter(({ pieces }) => pieces.length > 1 && pieces[0] === store.selected);
  const legal = new Set((aimed.length ? aimed : choices).flatMap(({ pieces }) => pieces));
  const planned = choices.find(({ move }) => move === store.plan[0]);
  const guided = s.lesson?.is_guided ? choices[0] : planned;
  const canMove = Boolean(s.tried ? s.choices?.length : s.you?.is_my_turn);
  return {
    s,
    me,
    choices,
    legal,
    /** These are the choices of the selected slot, while it waits for a target. */
    aimed,
    guided: new Set(guided?.pieces),
    isWide: WIDE.matches,
    /** This seat's empire and technologies are on show. */
    owner: store.visited ?? me,
    tab: store.tab || targetTab(aimed) || phaseTab(s, canMove),
    canMove,
  };
}

/**
 * Choose the seat to show as the viewer's. On a shared screen, it is that of the last person to
 * play.
 * @param {State} s
 */
function seatOnShow(s) {
  const first = s.table.seats.findIndex((seat) => seat.is_mine);
  if (s.tried) return s.tried.seat;
  if (s.table.puzzle && first >= 0) return first;
  if (isOver(s)) return first >= 0 ? first : (s.result?.order[0] ?? 0);
  if (s.you?.is_my_turn || store.replay || first < 0) return s.turn.seat;
  return s.steps.findLast(({ seat }) => seatOf(s, seat).is_mine)?.seat ?? first;
}

/** @param {Choice[]} aimed */
function targetTab(aimed) {
  const target = aimed[0]?.pieces[1];
  return target && (face(idOf(target)).kind === "tech" ? "tech" : "wonders");
}

/**
 * @param {State} s
 * @param {boolean} isMine Whether the player is to move.
 */
export function phaseTab(s, isMine) {
  if (isAnswered(s) && s.table.is_party) return s.best ? "actions" : "answer";
  if (isOver(s)) return "result";
  if (s.turn.phase === "deciding" && isMine) return "decision";
  return s.turn.phase === "dawn" ? "market" : "actions";
}

/**
 * Return the id of the card that a piece is on.
 * @param {string} piece
 */
export const idOf = (piece) => piece.split(/[:.]/)[1] ?? "";
