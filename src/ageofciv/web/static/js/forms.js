// Every form: it asks before a deletion, is sent once, and keeps its text in another language.

import { confirmed } from "./confirm.js";
import { all, closest } from "./dom.js";

const IME_KEY = 229;
const RESEND_MS = 10_000; // a page that is still here by then was stopped, or got no answer
const TYPED = "ageofciv.typed";
const FIELDS = ":is(input, select, textarea):not([type=hidden], [type=file], [readonly])";

/** @type {{ form: HTMLFormElement, at: number } | null} */
let sent = null;

// On the window, so that a page's own listeners come first.
addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post" || event.defaultPrevented)
    return;
  if (sent?.form === form && Date.now() - sent.at < RESEND_MS) return event.preventDefault();
  const { confirm: question, confirmLabel } = form.dataset;
  if (question) {
    event.preventDefault();
    if (!(await confirmed(question, confirmLabel))) return;
    form.submit();
  }
  sent = { form, at: Date.now() };
});
addEventListener("pageshow", (event) => {
  if (event.persisted) sent = null;
});

// The Enter that confirms a conversion must not send the form. Safari tells of it by key code alone.
document.addEventListener("keydown", (event) => {
  const isConverting = event.isComposing || event.keyCode === IME_KEY;
  if (event.key === "Enter" && isConverting) event.preventDefault();
});

/** By a name that is the same in every language. The editor keeps a draft of its own. */
function fields() {
  const found = /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll(`form:not([data-draft]) ${FIELDS}`)
  );
  return [...found].map((field) => {
    const isTicked = ["radio", "checkbox"].includes(field.type);
    return { field, isTicked, key: `${field.name || field.id} ${isTicked ? field.value : ""}` };
  });
}

document.addEventListener("click", ({ target }) => {
  if (!closest(target, "a[hreflang]")) return;
  const values = fields().map(({ field, isTicked, key }) => [
    key,
    isTicked ? field.checked : field.value,
  ]);
  try {
    sessionStorage.setItem(TYPED + location.pathname, JSON.stringify(values));
  } catch {} // storage is blocked
});

try {
  const typed = new Map(JSON.parse(sessionStorage.getItem(TYPED + location.pathname) ?? "[]"));
  sessionStorage.removeItem(TYPED + location.pathname);
  for (const { field, isTicked, key } of fields()) {
    const value = typed.get(key);
    const isGone =
      field.matches("select") &&
      !all("option", field).some((o) => o.getAttribute("value") === value);
    if (typed.has(key) && !isGone)
      Object.assign(field, { [isTicked ? "checked" : "value"]: value });
  }
} catch {} // storage is blocked
