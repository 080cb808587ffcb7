// Holds the card faces and messages, which come once for a pack and a language.

import { messages } from "../../words.js";

export { _ } from "../../words.js";

/** @import { Face, Faces } from "../types.js" */

/**
 * This is set later, because Safari cannot share a top-level await between modules.
 * @type {Faces}
 */
export let faces;

/** @param {string} url */
export async function loadFaces(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  faces = await response.json();
  Object.assign(messages, faces.messages);
}

/** @param {string} id */
export const face = (id) => /** @type {Face} */ (faces.cards[id]);

/** @param {(string | undefined | false)[]} texts */
export const sentences = (texts) =>
  texts.filter(Boolean).join(document.documentElement.lang === "ja" ? "" : " ");

/** @param {number} n */
export const signed = (n) => (n < 0 ? `−${-n}` : `+${n}`);
