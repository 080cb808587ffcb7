// Keeps what is not saved in the browser, since a phone can close a page with no warning.
// Each page writes under a key of its own, so that no tab overwrites another's draft.

import { byId } from "../dom.js";

/** @import { Data } from "./changes.js" */
/** @typedef {{ section: string, values: Data, stamp: string }} Edit */
/** @typedef {Edit & { card: string, sent: Edit | null }} Draft `sent` has had no answer yet. */

const prefix = `ageofciv.draft.${byId("editor").dataset.pack}.`;
const ownKey = prefix + Math.random();

/** List the drafts of this pack's other pages, the newest first. @returns {[string, Draft][]} */
export function otherDrafts() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix) && key !== ownKey)
      .map((key) => ({ key, ...JSON.parse(localStorage[key]) }))
      .sort((a, b) => b.at - a.at)
      .map(({ key, draft }) => [key, draft]);
  } catch {
    return [];
  }
}

/**
 * Keep this page's draft, or with none forget it.
 * @param {Draft | null} draft
 * @returns {boolean} Whether the browser could.
 */
export function keepDraft(draft) {
  try {
    if (draft) localStorage.setItem(ownKey, JSON.stringify({ draft, at: Date.now() }));
    else localStorage.removeItem(ownKey);
    return true;
  } catch {
    return !draft;
  }
}

/** Take over the newest draft of a card, if there is one. @param {string} card */
export function takeDraft(card) {
  const [key, draft] = otherDrafts().find(([, each]) => each.card === card) ?? [];
  if (key && draft && keepDraft(draft)) localStorage.removeItem(key);
  return draft;
}
