// The card editor sends its form whenever it changes, and shows what the server makes of it.

import { Idiomorph } from "../vendor/idiomorph.js";
import { confirmed } from "./confirm.js";
import { all, byId, closest, memory } from "./dom.js";

const TYPING_MS = 300;

let timer = 0;
/** Edits are counted, so that an answer to an older form never overwrites a newer one. */
let edits = 0;
let editsSent = 0;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

const form = () => /** @type {HTMLFormElement} */ (byId("card"));
const hasUnsaved = () => edits !== editsSent || byId("faults").childElementCount > 0;

const typed = () => [...new FormData(form())].map(([name, value]) => [name, String(value)]);
/** A draft belongs to one card of one version of the pack, so it never undoes a later edit. */
const draftKey = () => `${form().getAttribute("action")} ${form().dataset.draft}`;

/** A phone can close a page with no warning, so what is not saved is kept in the browser. */
function keepDraft() {
  memory.set("draft", hasUnsaved() ? JSON.stringify([draftKey(), typed()]) : "");
}

/** @param {HTMLButtonElement} [button] The button that adds or drops a part of the form, if one was pressed. */
function save(button) {
  clearTimeout(timer);
  const pressed = button?.name ? [[button.name, button.value]] : [];
  // These buttons move fields about, so nothing may be typed until the answer is in.
  if (button?.name) form().inert = true;
  form().ariaBusy = "true";
  queue = queue.then(() => send([...pressed, ...typed()]));
  if (button?.name === "add" || button?.name === "drop") {
    // The answer may put another button in this one's place.
    const { name, value } = button;
    queue = queue.then(() => focusAfter(name, value));
  }
  return queue;
}

/**
 * Go to the field that was added, or else to the menu nearest to what was dropped.
 * @param {string} action
 * @param {string} path
 */
function focusAfter(action, path) {
  const added = all("[data-path]", form()).findLast(
    ({ dataset }) => dataset.path?.replace(/\.\d+$/, "") === path,
  );
  const field = action === "add" && added?.querySelector("select, [type=text], button");
  if (field instanceof HTMLInputElement) field.select();
  if (field instanceof HTMLElement) return field.focus();
  for (const steps = path.split("."); steps.length; steps.pop()) {
    const adder = document.getElementById(`add-${steps.join(".")}`);
    if (adder) return adder.focus();
  }
}

/** @param {string[][]} fields */
async function send(fields) {
  const sending = edits;
  const body = new URLSearchParams(fields);
  const notice = byId("unsent");
  try {
    const url = new URL(form().getAttribute("action") ?? "", document.baseURI);
    url.searchParams.set("lang", document.documentElement.lang);
    const response = await fetch(url, { method: "POST", body, keepalive: document.hidden });
    notice.hidden = response.ok;
    if (response.ok) {
      editsSent = sending;
      show(await response.text(), sending === edits);
    } else {
      notice.textContent = (await response.json()).error;
    }
  } catch {
    notice.textContent = notice.dataset.offline ?? "";
    notice.hidden = false;
  }
  if (byId("faults").childElementCount && form().contains(document.activeElement))
    document.activeElement?.scrollIntoView({ block: "nearest" });
  if (notice.hidden) keepDraft();
  else byId("saved").textContent = byId("saved").dataset.unsaved ?? "";
  form().inert = false;
  form().ariaBusy = "false";
}

/**
 * @param {string} html
 * @param {boolean} isCurrent
 */
function show(html, isCurrent) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const action = page.getElementById("card")?.getAttribute("action") ?? "";
  form().setAttribute("action", action); // The card's id may have changed.
  form().dataset.draft = page.getElementById("card")?.dataset.draft;
  const stamp = '#card [name="stamp"]';
  all(stamp)[0]?.setAttribute("value", all(stamp, page)[0]?.getAttribute("value") ?? "");
  history.replaceState(null, "", action);
  if (!isCurrent) return;
  for (const open of all("details[id][open]"))
    page.getElementById(open.id)?.setAttribute("open", "");
  all(".downloads", page)[0]?.toggleAttribute("open", all(".downloads[open]").length > 0);
  // A list of additions stays open through an answer to typing, and closes once one is chosen.
  for (const open of form().inert ? [] : all(".adder[open] > summary")) {
    page.getElementById(open.id)?.parentElement?.setAttribute("open", "");
  }
  Idiomorph.morph(byId("editor"), page.getElementById("editor")?.innerHTML ?? "", {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (node, next) => {
        const advice = closest(node, "#advice");
        if (advice === node && next instanceof HTMLElement)
          return advice.dataset.version !== next.dataset.version; // The notice still holds.
        if (node !== document.activeElement || !isTextField(node)) return true;
        if (node instanceof Element && next instanceof Element) {
          node.setAttribute("aria-invalid", next.getAttribute("aria-invalid") ?? "false");
        }
        return false;
      },
    },
  });
}

/** @param {EventTarget | null} node */
const isTextField = (node) =>
  node instanceof HTMLTextAreaElement || (node instanceof HTMLInputElement && node.type === "text");

/** @param {Event} event */
function edited(event) {
  if (!closest(event.target, "#card")) return;
  edits += 1;
  keepDraft();
  clearTimeout(timer);
  form().ariaBusy = "true";
  // Safari has `isComposing` only from 16.4.
  if (event instanceof InputEvent && event.inputType === "insertCompositionText") return;
  timer = setTimeout(save, isTextField(event.target) ? TYPING_MS : 0);
}

document.addEventListener("input", edited);
document.addEventListener("compositionend", edited);

document.addEventListener("submit", (event) => {
  if (event.target !== form()) return;
  event.preventDefault();
  save(event.submitter instanceof HTMLButtonElement ? event.submitter : undefined);
});

// Leaving waits for the last edit to be stored, and asks if it cannot be.
document.addEventListener("click", async (event) => {
  const way = closest(event.target, "a[href], form:not(#card, [method=dialog]) button");
  if (way?.id === "discard") return forgetUnsaved();
  if (!way || way.id === "overwrite" || !hasUnsaved() || !event.isTrusted) return;
  event.preventDefault();
  if (edits !== editsSent) await save();
  if (hasUnsaved() && way.id === "undo") {
    forgetUnsaved(); // The unsaved edit is the latest, so this undoes it.
    return location.reload();
  }
  if (hasUnsaved() && !way.matches("[hreflang], #remove")) {
    if (!(await confirmed(form().dataset.leave ?? ""))) return;
    forgetUnsaved();
  }
  way.click();
});

function forgetUnsaved() {
  memory.set("draft", "");
  editsSent = edits;
}

// The second half of a double click would hit whatever the first has put there.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && closest(event.target, "#editor button")) event.preventDefault();
  },
  { capture: true },
);

document.addEventListener("change", async ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.files?.length)) return;
  if (edits !== editsSent) await save();
  target.form?.requestSubmit();
});

// In a text field, these keys are the browser's own.
document.addEventListener("keydown", (event) => {
  const way = { KeyZ: event.shiftKey ? "redo" : "undo", KeyY: "redo" }[event.code];
  if (!way || !(event.ctrlKey || event.metaKey) || isTextField(event.target)) return;
  event.preventDefault();
  queue.then(() => byId(way).click());
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden && edits !== editsSent) save();
});

const [key, draft] = JSON.parse(memory.get("draft") || "[]");
if (key === draftKey()) {
  form().ariaBusy = "true";
  queue = send(draft);
}

const current = all("#index [aria-current]")[0];
byId("index").scrollTop = current ? current.offsetTop - byId("index").clientHeight / 2 : 0;
