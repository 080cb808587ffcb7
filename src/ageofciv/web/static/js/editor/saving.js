// Holds the card that is being edited, and sends it to the server whenever it has changed.

import { byId } from "../dom.js";
import { plain } from "./changes.js";
import { keepDraft, takeDraft } from "./draft.js";
import { _, stored } from "./start.js";

/** @import { EditAnswer, FormFault, Stored } from "../table/wire.js" */
/** @import { Data } from "./changes.js" */
/** @import { Draft } from "./draft.js" */

const RETRY_MS = 5_000;
const PATIENCE_MS = 20_000;

/** @type {(stored: Stored) => Draft} */
const draftOf = ({ card, section, values, stamp }) =>
  structuredClone({ card, section, values, stamp, sent: null });
/** @type {(of: { section: string, values: Data }) => Data} */
const plainValues = ({ section, values }) =>
  section ? plain({ widget: "group", label: "", group: section }, values) : {};
/** @type {(a: unknown, b: unknown) => boolean} */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export const editor = {
  /** The card as the server last had it. */
  stored,
  draft: takeDraft(stored.card) ?? draftOf(stored),
  /** The values that the pack is known to have under the draft's stamp. @type {Data | null} */
  saved: null,
  /** @type {FormFault[]} */
  faults: [],
  isStale: false,
  isBusy: false,
  hasSaved: false,
  /** Why the server could not be asked. */
  problem: "",
  /** This draws the page, and with `html` all that stands around the form too. */
  onChange: (/** @type {string | undefined} */ _html) => {},
};
if (editor.draft.stamp === stored.stamp) editor.saved = plainValues(stored);

let timer = 0;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

export const hasUnsaved = () =>
  Boolean(editor.draft.sent) || !isSame(plainValues(editor.draft), editor.saved);
export const keep = () => keepDraft(hasUnsaved() ? editor.draft : null);

/** @param {string} [html] */
function changed(html) {
  keep();
  editor.onChange(html);
}

/** Note an edit, and save it after a pause. With no pause given, it waits. @param {number} [ms] */
export function edited(ms) {
  clearTimeout(timer);
  if (ms !== undefined) timer = setTimeout(save, ms);
  editor.isBusy = true;
  changed();
}

/**
 * Post to the editor's routes, about the card that is open.
 * @param {string} path
 * @param {RequestInit} request
 * @returns {Promise<EditAnswer | { error: string, isRefused?: boolean }>}
 */
async function post(path, request) {
  const query = new URLSearchParams({
    card: editor.draft.card,
    lang: document.documentElement.lang,
  });
  try {
    const url = `packs/${byId("editor").dataset.pack}/edit${path}?${query}`;
    const response = await fetch(url, { method: "POST", ...request });
    const isRefused = response.status < 500 && response.status !== 429;
    return { ...(await response.json()), isRefused };
  } catch {
    return { error: _("The server cannot be reached.") };
  }
}

/** Send what has changed. An edit with no answer may have been stored, so it goes again first. */
async function send() {
  const { draft } = editor;
  const isRepeated = Boolean(draft.sent);
  draft.sent ??= { section: draft.section, values: plainValues(draft), stamp: draft.stamp };
  const { values } = draft.sent;
  keep();
  const answer = await post("", {
    body: JSON.stringify(draft.sent),
    headers: { "Content-Type": "application/json" },
    signal: AbortSignal.timeout?.(PATIENCE_MS),
  });
  if ("error" in answer) {
    editor.problem = answer.error;
    if (answer.isRefused) draft.sent = null;
    else timer = setTimeout(save, RETRY_MS);
    return;
  }
  const { stored, faults, is_stale: isStale } = answer;
  Object.assign(editor, { stored, faults, isStale, problem: "" });
  draft.sent = null;
  if (!faults.length && !isStale) {
    Object.assign(draft, { card: stored.card, stamp: stored.stamp });
    Object.assign(editor, { saved: values, hasSaved: true });
  }
  changed(answer.html);
  if (isRepeated && !isSame(values, plainValues(draft)) && hasUnsaved()) await send();
}

/** @param {() => Promise<void>} job */
function inTurn(job) {
  const last = queue.then(job).finally(() => {
    editor.isBusy = queue !== last || (timer > 0 && !editor.problem);
    changed();
  });
  queue = last;
  return last;
}

export function save() {
  clearTimeout(timer);
  timer = 0;
  return inTurn(async () => {
    if (hasUnsaved()) await send();
    if (!hasUnsaved()) Object.assign(editor, { faults: [], isStale: false, problem: "" });
  });
}

/** Store the draft in place of what another tab has stored. */
export function overwrite() {
  editor.draft.stamp = editor.stored.stamp;
  editor.saved = plainValues(editor.stored);
  edited(0);
}

/** Go back to the stored card. An edit with no answer may have been stored, so it is taken back too. */
export function discard() {
  Object.assign(editor.draft, { ...draftOf(editor.stored), sent: editor.draft.sent });
  overwrite();
}

/** Forget the draft, whatever has become of it. */
export function abandon() {
  editor.draft.sent = null;
  discard();
}

/**
 * Give the card a picture, or with no file take its picture away. The draft stays as it is.
 * @param {File} [file]
 * @returns {Promise<string>} Why it failed, if it did.
 */
export async function setPicture(file) {
  const body = new FormData();
  if (file) body.set("file", file);
  let error = "";
  save();
  await inTurn(async () => {
    const answer = await post("/picture", { body: file && body });
    if ("error" in answer) error = answer.error;
    else changed(answer.html);
  });
  return error;
}
