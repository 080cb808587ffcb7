// Turns taps, clicks and keys into actions. An element names its action with `data-do`.

import { all, closest } from "../../dom.js";
import { CONTROLS, isMeant, meaningOf, SLOT_CARDS } from "./sight.js";
import { change, store } from "./store.js";

/** @typedef {(value: string, element: HTMLElement) => unknown} Action */

const DRAG_PX = 14;
const LONG_PRESS_MS = 450;

/** @type {Record<string, Action>} */
const actions = {};
/** @param {Record<string, Action>} more */
export function onAction(more) {
  const taken = Object.keys(more).find((name) => name in actions);
  if (taken) throw new Error(`Two modules handle the action ${taken}`);
  Object.assign(actions, more);
}

/** Records the device that the player last used. */
export const input = { device: "mouse" };

let longPress = { timer: 0, x: 0, y: 0, isDone: false };

/** Holds the time at which the finger or the button went down. */
let downAt = 0;

/** @param {MouseEvent} event */
function nearestSlot({ target, clientX: x, clientY: y }) {
  const card = closest(target, SLOT_CARDS);
  /** @param {HTMLElement} slot */
  const distance = (slot) => {
    const { left, right, top, bottom } = slot.getBoundingClientRect();
    return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  };
  return (card && all("[data-piece]", card).sort((a, b) => distance(a) - distance(b))[0]) ?? null;
}

/** @param {MouseEvent} event */
function pressed(event) {
  change({ isAsked: true });
  const { target, detail, clientX: x, clientY: y } = event;
  const isBackdrop = target instanceof HTMLDialogElement && target.id === "dialog";
  const control = isBackdrop ? target : (closest(target, CONTROLS) ?? nearestSlot(event));
  const [at, spot] = detail ? [downAt, { x, y }] : [event.timeStamp, null];
  // A screen reader's press has neither a spot nor a key, and its user has heard the control.
  const isJudged = event.isTrusted && (spot || input.device === "keyboard");
  const isUnseen = isJudged && !isMeant(control ?? document.body, at, spot);
  if (longPress.isDone || (control && isUnseen)) {
    event.preventDefault();
    return event.stopPropagation();
  }
  if (isBackdrop) return change({ dialog: null });
  if (!control && closest(target, SLOT_CARDS)) return isUnseen || read(target);
  if (!control)
    return !isUnseen && closest(target, "#panel, #board") && actions.cancel?.("", document.body);
  const { do: name, value = "", piece } = control.dataset;
  const action = actions[piece ? "press" : (name ?? "")];
  if (!action || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  change({ problem: "" });
  action(piece ?? value, control);
}

/** @param {EventTarget | null} target */
function read(target) {
  const card = closest(target, "#table [data-card]:not(dialog *)");
  if (card) actions.read?.("", card);
  return Boolean(card);
}

/** @param {EventTarget | null} target */
function point(target) {
  const element = closest(target, "#table :is([data-piece], [data-card]):not(dialog *)");
  const pointed =
    element?.dataset.piece ??
    (element ? `read:${element.dataset.space ?? element.dataset.card}` : "");
  if (pointed === store.pointed) return;
  change({ isAsked: true });
  actions.point?.(pointed, element ?? document.body);
}

/** @param {number} by */
function stepThroughChoices(by) {
  const choices = all("#table :is(.is-legal, .option, #open-hint)").filter(
    (each) => each.offsetParent,
  );
  const now = document.activeElement ?? document.body;
  const side = by > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  if (by < 0) choices.reverse();
  (choices.find((each) => now.compareDocumentPosition(each) & side) ?? choices[0])?.focus();
}

/** @type {Record<string, (target: EventTarget | null) => unknown>} */
const LETTERS = {
  n: () => stepThroughChoices(1),
  p: () => stepThroughChoices(-1),
  s: () => all("#preview")[0]?.focus(),
  r: read,
  u: () => actions.undo?.("", document.body),
};

/**
 * A held key goes on only with the control that it began on, and only if that one repeats.
 * @param {HTMLElement | null} control
 */
const mayRepeat = (control) =>
  !control ||
  (control.hasAttribute("data-repeats") && meaningOf(control) === store.lastPress?.meaning);

/** @param {KeyboardEvent} event */
function keyPressed(event) {
  change({ isAsked: true });
  const { key, code, target, repeat } = event;
  input.device = "keyboard";
  longPress.isDone = false;
  if (key !== "Enter" && key !== " ") store.lastPress = null;
  else if (repeat && !mayRepeat(closest(target, CONTROLS))) event.preventDefault();
  if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
  if (closest(target, "dialog")) return;
  if (key === "Escape") actions.cancel?.("", document.body);
  if (closest(target, "input, select")) return;
  // A Russian or Arabic keyboard has no N, so there the key's place counts.
  const letter = /^[a-z]$/i.test(key) ? key : code.replace("Key", "");
  LETTERS[letter.toLowerCase()]?.(target);
}

export function listen() {
  addEventListener("pointerdown", ({ timeStamp }) => (downAt = timeStamp), true);
  document.addEventListener("click", pressed, true);
  document.addEventListener("keydown", keyPressed);
  document.addEventListener("pointerdown", ({ pointerType, target, clientX: x, clientY: y }) => {
    input.device = pointerType === "mouse" ? "mouse" : "touch";
    clearTimeout(longPress.timer);
    const finish = () => {
      longPress.isDone = read(target);
    };
    const timer = pointerType === "mouse" ? 0 : setTimeout(finish, LONG_PRESS_MS);
    longPress = { timer, x, y, isDone: false };
  });
  document.addEventListener("pointermove", (event) => {
    const { pointerType, target, clientX, clientY } = event;
    if (pointerType === "mouse") point(nearestSlot(event) ?? target);
    else if (Math.hypot(clientX - longPress.x, clientY - longPress.y) > DRAG_PX)
      clearTimeout(longPress.timer);
  });
  for (const name of ["pointerup", "pointercancel"])
    document.addEventListener(name, () => clearTimeout(longPress.timer));
  document.addEventListener("contextmenu", (event) => {
    if (!longPress.isDone && !read(event.target)) return;
    event.preventDefault();
    longPress.isDone = input.device === "touch";
  });
  document.addEventListener(
    "focusin",
    ({ target }) => input.device === "keyboard" && point(target),
  );
}
