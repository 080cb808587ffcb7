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
    const [part, fresh] = [byId(id), page.getElementById(id)];
    const contents = fresh?.innerHTML ?? "";
    Idiomorph.morph(part, contents, { morphStyle: "innerHTML", callbacks: KEEPING_OPEN });
    // A part that only waited for something, such as par, asks no more once it has come.
    if (fresh && !fresh.hasAttribute("data-refresh")) part.removeAttribute("data-refresh");
  }
  document.title = page.title;
  return true;
}
