// Runs the editor's page: it draws the form and its messages, and asks before an edit is left behind.

import { Idiomorph } from "../../vendor/idiomorph.js";
import { confirmed } from "../confirm.js";
import { all, byId, closest } from "../dom.js";
import { html, nothing, render } from "../table/core/lit.js";
import { cardForm } from "./card.js";
import { otherDrafts } from "./draft.js";
import {
  abandon,
  discard,
  edited,
  editor,
  hasUnsaved,
  keep,
  overwrite,
  save,
  setPicture,
} from "./saving.js";
import { _ } from "./start.js";

/** @type {(card: string) => string} */
const addressOf = (card) => `packs/${byId("editor").dataset.pack}/edit?card=${card}`;

function faults() {
  const { faults, problem, isStale, stored } = editor;
  const lines = problem ? [problem] : faults.map(({ text }) => text);
  const conflict = stored.stamp
    ? _("Another tab has changed this, and the preview shows its version. Yours is not saved yet.")
    : _("This card is no longer in the pack. Saving yours puts it back.");
  if (!lines.length && !isStale) return nothing;
  return html`<div class="error">
    <p>${isStale ? conflict : _("This change is not saved yet:")}</p>
    <ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>
    <p class="tools">
      ${isStale ? html`<button id="overwrite" class="button" @click=${overwrite}>${_("Save mine")}</button>` : nothing}
      ${problem ? html`<button id="retry" class="button" @click=${save}>${_("Send again")}</button>` : nothing}
      <button id="discard" class="button" @click=${discard}>${_("Discard my change")}</button>
    </p>
  </div>`;
}

function draftLinks() {
  const others = otherDrafts().filter(([, { card }]) => card !== editor.draft.card);
  const links = others.map(([, { card, values }]) => {
    const name = values.name?.[document.documentElement.lang] || values.name?.en || values.name?.ja;
    return html` <a href=${addressOf(card)}><bdi>${name || card || values.id}</bdi></a>`;
  });
  return links.length
    ? html`<p class="caution">${_("These have changes that are not saved:")}${links}</p>`
    : nothing;
}

/** What the browser draws, what the reader has opened, and a test that still holds all stay. */
const KEEPING = {
  beforeAttributeUpdated: (/** @type {string} */ name) => name !== "open",
  beforeNodeMorphed: (/** @type {Node} */ old, /** @type {Node} */ next) =>
    !(old instanceof HTMLElement && next instanceof HTMLElement && old.id === "advice") ||
    old.dataset.version !== next.dataset.version,
};

editor.onChange = (around) => {
  if (around)
    Idiomorph.morph(byId("around"), around, { morphStyle: "innerHTML", callbacks: KEEPING });
  const isSettled = !editor.isBusy && !hasUnsaved();
  const done = editor.hasSaved ? _("Saved") : _("Saves as you edit");
  const status = isSettled ? done : editor.isBusy ? _("Saving…") : _("Not saved");
  if (byId("saved").textContent !== status) byId("saved").textContent = status;
  byId("card").setAttribute("aria-busy", String(editor.isBusy));
  byId("card").classList.toggle("is-unsaved", hasUnsaved());
  render(cardForm(), byId("card"));
  render(faults(), byId("faults"));
  render(draftLinks(), byId("drafts"));
  const address = new URL(addressOf(editor.draft.card), document.baseURI);
  const isAsOpened = isSettled && !editor.hasSaved && address.pathname === location.pathname;
  if (!isAsOpened && address.href !== location.href) history.replaceState(null, "", address);
  if (around && editor.faults.length && byId("card").contains(document.activeElement))
    document.activeElement?.scrollIntoView({ block: "nearest" });
};

/** @param {File} [file] */
async function changePicture(file) {
  const text = await setPicture(file);
  const label = _("The picture was not changed");
  Object.assign(byId("picture-fault"), {
    textContent: _("{label}: {text}", { label, text }),
    hidden: !text,
  });
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.files?.length)) return;
  changePicture(target.files[0]);
  target.value = "";
});

/** Save the last edit, or else ask. @param {HTMLElement} way A link or a button that leaves the page. */
async function leaveBy(way) {
  // Saving draws the page again, and may change the card's id.
  const again = () => (way.id ? document.getElementById(way.id) : way)?.click();
  await save();
  if (!hasUnsaved() || way.id === "remove" || (way.id === "language" && keep())) return again();
  if (way.id === "undo") {
    if (await confirmed(_("Discard the change that is not saved?"), _("Discard my change")))
      discard();
    return;
  }
  const question = keep()
    ? _("Your last change is not saved. This browser keeps it for you. Go on without it for now?")
    : _("Your last change is not saved. Leave without it?");
  if (!(await confirmed(question))) return;
  if (!keep()) abandon();
  again();
}

document.addEventListener("click", (event) => {
  if (closest(event.target, "#no-picture")) changePicture();
  if (closest(event.target, "#show-list"))
    showList(!byId("editor").classList.contains("is-listing"));
  const way = closest(event.target, "a[href], form[method=post] button, #try");
  if (!way || !event.isTrusted || !(editor.isBusy || hasUnsaved())) return;
  event.preventDefault();
  leaveBy(way);
});

// A form makes its data once its question has been answered.
document.addEventListener(
  "formdata",
  ({ target }) => closest(target, "#removal") && abandon(),
  true,
);
byId("card").addEventListener("submit", (event) => event.preventDefault());

// In a text field, these keys are the browser's own.
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") showList(false);
  const way = { KeyZ: event.shiftKey ? "redo" : "undo", KeyY: "redo" }[event.code];
  if (!way || !(event.ctrlKey || event.metaKey) || closest(event.target, "textarea, [type=text]"))
    return;
  event.preventDefault();
  if (editor.isBusy || hasUnsaved() || !byId(way).matches(":disabled")) leaveBy(byId(way));
  else
    byId("saved").textContent =
      way === "undo" ? _("There is nothing to undo.") : _("There is nothing to redo.");
});

/** On a phone the list of cards takes the form's place. @param {boolean} isShown */
function showList(isShown) {
  byId("editor").classList.toggle("is-listing", isShown);
  byId("show-list").setAttribute("aria-expanded", String(isShown));
  const [index, current] = [byId("index"), all("#index [aria-current]")[0]];
  index.scrollTop = current ? current.offsetTop - index.clientHeight / 2 : 0;
}

addEventListener("beforeunload", (event) => keep() || event.preventDefault());
addEventListener("pagehide", keep);
addEventListener("online", save);
document.addEventListener("visibilitychange", () => document.hidden && editor.isBusy && save());

showList(false);
if (hasUnsaved()) edited(0);
else editor.onChange(undefined);
