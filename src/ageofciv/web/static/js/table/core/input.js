// Turns taps, clicks and keys into actions. An element names its action with `data-do`.

import { all, closest } from "../../dom.js";
import { change, store } from "./store.js";

/** @typedef {(value: string, element: HTMLElement) => unknown} Action */

const SECOND_PRESS_MS = 500;
/** When the first press ended a turn, a second one would play in the next. */
const NEW_TURN_MS = 1_200;
const SAME_SPOT_PX = 28;
const REACTION_MS = 300;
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

/** @param {HTMLElement | null} element */
const keyOf = (element) => `${element?.dataset.do} ${element?.dataset.value}`;

/**
 * Whether a press may have been meant for whatever was there a moment ago.
 * @param {MouseEvent} event
 * @param {HTMLElement} control
 */
function isTooSoon({ clientX, clientY, timeStamp, detail }, control) {
  const { lastPress } = store;
  const isMove = control.matches("[data-piece], [data-do=play], [data-do=follow-plan]");
  if (isMove && timeStamp - store.turnArrivedAt < REACTION_MS) return true;
  if (!lastPress) return false;
  const patience = isMove && store.turnArrivedAt > lastPress.at ? NEW_TURN_MS : SECOND_PRESS_MS;
  if (timeStamp - Math.max(lastPress.at, store.changedAt) > patience) return false;
  if (control.hasAttribute("data-repeats") && keyOf(control) === lastPress.key) return false;
  // A key has no spot, but moving the focus forgets the last press.
  if (!detail) return input.device === "keyboard";
  return Math.hypot(clientX - lastPress.x, clientY - lastPress.y) < SAME_SPOT_PX;
}

/** @param {MouseEvent} event */
function pressed(event) {
  const control = closest(event.target, "#table :is(button, a, [data-do])");
  if (longPress.isDone || (control && event.isTrusted && isTooSoon(event, control))) {
    event.preventDefault();
    return event.stopPropagation();
  }
  if (event.target instanceof HTMLDialogElement && event.target.id === "dialog")
    return change({ dialog: null });
  if (!control)
    return closest(event.target, "#panel, #board") && actions.cancel?.("", document.body);
  store.lastPress = {
    x: event.clientX,
    y: event.clientY,
    at: event.timeStamp,
    key: keyOf(control),
  };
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
  if (pointed !== store.pointed) actions.point?.(pointed, element ?? document.body);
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

/** @param {KeyboardEvent} event */
function keyPressed(event) {
  const { key, code, target, repeat } = event;
  input.device = "keyboard";
  longPress.isDone = false;
  if (key !== "Enter" && key !== " ") store.lastPress = null;
  else if (repeat && closest(target, "button:not([data-repeats])")) event.preventDefault();
  if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
  if (closest(target, "dialog")) return;
  if (key === "Escape") actions.cancel?.("", document.body);
  if (closest(target, "input, select")) return;
  // A Russian or Arabic keyboard has no N, so there the key's place counts.
  const letter = /^[a-z]$/i.test(key) ? key : code.replace("Key", "");
  LETTERS[letter.toLowerCase()]?.(target);
}

export function listen() {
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
  document.addEventListener("pointermove", ({ pointerType, target, clientX, clientY }) => {
    if (pointerType === "mouse") point(target);
    else if (Math.hypot(clientX - longPress.x, clientY - longPress.y) > SAME_SPOT_PX / 2)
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
