// A press counts only if its control was in sight at that spot, with the same meaning, when the player
// decided to press. That was a reaction time ago or, in a double tap, before the first tap.

import { all, byId, openDialog } from "../../dom.js";
import { store } from "./store.js";

/** @import { Press, Sight } from "../types.js" */

const REACTION_MS = 350;
const SECOND_PRESS_MS = 500;
/** When the first press ended a turn, a second one would play in the next. */
const NEW_TURN_MS = 1_200;
const SAME_SPOT_PX = 28;
/** A finger may rest on a control for this long, and a busy phone may tell of it late. */
const MEMORY_MS = 10_000;

const PRESSABLE = "button, a, [data-do]";
export const CONTROLS = `:is(#table, dialog) :is(${PRESSABLE})`;
const MOVES = "[data-piece], [data-do=play], [data-do=follow-plan], [data-do=play-tried]";
/** A press anywhere on these cards is for their nearest slot. */
export const SLOT_CARDS = "#table :is(.action, .own-slot)";
/** These lie over other controls. */
const OVERLAYS = ["cutscene", "decision", "heard", "preview"];

const turnOnShow = () => document.getElementById("frame")?.dataset.turn ?? "";

/**
 * Say what pressing a control would do. A move means something else in another turn.
 * @param {HTMLElement} control
 */
export function meaningOf(control, turn = turnOnShow()) {
  const { do: action, value, piece } = control.dataset;
  const target = control.getAttribute("href") ?? control.closest("form")?.getAttribute("action");
  const card = control.closest("[data-card]")?.getAttribute("data-card");
  const when = control.matches(MOVES) ? turn : "";
  return [control.id, action, value, piece, target, card, when].join(" ");
}

/**
 * Note where each control is now. An open dialog counts as one, since a press beside it closes it.
 * @returns {Sight}
 */
function look() {
  const dialog = openDialog();
  const turn = turnOnShow();
  const overlays = dialog ? [] : OVERLAYS.flatMap((id) => document.getElementById(id) ?? []);
  const boxes = overlays.map((each) => each.getBoundingClientRect());
  const controls = all(PRESSABLE, dialog ?? byId("table")).map((control) => ({
    meaning: meaningOf(control, turn),
    box: (control.closest(SLOT_CARDS) ?? control).getBoundingClientRect(),
    covers: boxes.filter((_box, n) => !overlays[n]?.contains(control)),
  }));
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  return dialog ? [...controls, { meaning: meaningOf(dialog), box: screen, covers: [] }] : controls;
}

/**
 * @param {Sight} sight
 * @param {Press} press
 */
function wasInSight(sight, { meaning, spot }) {
  /** @type {(box: DOMRect, margin: number) => boolean} */
  const holds = ({ left, right, top, bottom }, margin) =>
    !spot ||
    (spot.x >= left - margin &&
      spot.x <= right + margin &&
      spot.y >= top - margin &&
      spot.y <= bottom + margin);
  // A browser gives a tap that narrowly misses a control to that control.
  return sight.some(
    (each) =>
      each.meaning === meaning &&
      holds(each.box, SAME_SPOT_PX / 4) &&
      !(spot && each.covers.some((box) => holds(box, 0))),
  );
}

/**
 * Draw a change that the player did not just ask for, and remember what it moved.
 * @param {() => void} draw
 */
export function drawUnasked(draw) {
  const before = look();
  draw();
  const shift = { before, after: look(), at: performance.now() };
  store.shifts = [...store.shifts.filter(({ at }) => at > shift.at - MEMORY_MS), shift];
}

/**
 * Return the press of which this one may be the second half.
 * @param {Press} press
 */
function firstHalfOf({ at, spot, isMove }) {
  const last = store.lastPress;
  if (!last) return null;
  const isNewTurn = isMove && last.isMove && last.turn !== turnOnShow();
  if (at - last.at > (isNewTurn ? NEW_TURN_MS : SECOND_PRESS_MS)) return null;
  // A key has no spot, but any other key forgets the last press.
  if (!spot || !last.spot) return spot === last.spot ? last : null;
  return Math.hypot(spot.x - last.spot.x, spot.y - last.spot.y) < SAME_SPOT_PX ? last : null;
}

/**
 * Decide whether the player meant a press, and remember it for the next one.
 * @param {HTMLElement} control What was pressed, which need not be a control.
 * @param {number} at When the finger or the key went down.
 * @param {Press["spot"]} spot
 */
export function isMeant(control, at, spot) {
  const press = { meaning: meaningOf(control), isMove: control.matches(MOVES), at, spot };
  const first = firstHalfOf(press);
  if (first) {
    const isRepeat = first.meaning === press.meaning;
    const isNeighbour = spot && wasInSight(first.sight, press);
    if (!(isRepeat ? control.hasAttribute("data-repeats") : isNeighbour)) return false;
  }
  store.lastPress = { ...press, turn: turnOnShow(), sight: look() };
  return !store.shifts.some(
    ({ before, after, at: shiftedAt }) =>
      shiftedAt > at - REACTION_MS && !wasInSight(before, press) && wasInSight(after, press),
  );
}
