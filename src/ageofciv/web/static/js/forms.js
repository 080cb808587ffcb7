// Makes every form ask before a deletion, and keeps it from being sent twice.

import { confirmed } from "./confirm.js";
import { byId } from "./dom.js";
import { restoreTyped } from "./typed.js";

const IME_KEY = 229;
const RESEND_MS = 10_000; // A page that is still here by then was stopped, or got no answer.

/** @type {{ form: HTMLFormElement, at: number } | null} */
let sent = null;

// A server on this very machine needs no network.
const isOffline = () => !navigator.onLine && !/^(localhost|127\.|\[::1])/.test(location.hostname);

// This listens on the window, so that a page's own listeners come first.
addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post" || event.defaultPrevented)
    return;
  if (sent?.form === form && Date.now() - sent.at < RESEND_MS) return event.preventDefault();
  const { confirm: question, confirmLabel } = form.dataset;
  if (question || isOffline()) {
    event.preventDefault();
    if (question && !(await confirmed(question, confirmLabel))) return;
    const { offline = "", retry } = byId("confirm").dataset;
    if (isOffline()) {
      // The browser's own error page would lose what was typed.
      if (await confirmed(offline, retry)) form.requestSubmit(event.submitter);
      return;
    }
    form.submit();
  }
  sent = { form, at: Date.now() };
  // A button with `data-busy` shows that text while a slow answer is awaited.
  if (event.submitter?.dataset.busy) event.submitter.ariaBusy = "true";
});
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  sent?.form.querySelector("[data-busy]")?.removeAttribute("aria-busy");
  sent = null;
});

// The Enter that confirms a conversion must not send the form. Safari tells of it by key code alone.
document.addEventListener("keydown", (event) => {
  const isConverting = event.isComposing || event.keyCode === IME_KEY;
  if (event.key === "Enter" && isConverting) event.preventDefault();
});

// The table draws its forms later, and restores them itself.
if (!document.getElementById("table")) restoreTyped();
