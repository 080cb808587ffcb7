import { Idiomorph } from "../vendor/idiomorph.js";
import { byId } from "./dom.js";
import { localiseTimes } from "./times.js";

/** What the reader has opened or closed stays so. */
const KEEPING_OPEN = { beforeAttributeUpdated: (/** @type {string} */ name) => name !== "open" };

/**
 * Redraw some parts of this page from the server's page at `url`.
 * @param {string | URL} url
 * @param {string[]} ids
 * @param {AbortSignal} [signal]
 * @returns {Promise<boolean>} Whether the page arrived.
 */
export async function refresh(url, ids, signal) {
  const html = await fetch(url, { headers: { Accept: "text/html" }, signal })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  if (!html) return false;
  const page = new DOMParser().parseFromString(html, "text/html");
  localiseTimes(page);
  for (const id of ids) {
    const fresh = page.getElementById(id)?.innerHTML ?? "";
    Idiomorph.morph(byId(id), fresh, { morphStyle: "innerHTML", callbacks: KEEPING_OPEN });
  }
  document.title = page.title;
  return true;
}
