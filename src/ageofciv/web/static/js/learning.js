// Keeps the note on what the bots have learned up to date, for as long as they have work to do.

import { sleep } from "./dom.js";

const POLL_MS = 3_000;

/** An edit redraws the note, so it is looked up each time. */
const note = () => document.getElementById("learning");

async function update() {
  const { url, pending } = note()?.dataset ?? {};
  if (!url || pending === undefined || document.hidden) return;
  const version = document.getElementById("preview")?.dataset.version;
  const html = await fetch(url)
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  const shown = note();
  // An answer about the version before an edit must not hide that there is more to learn.
  if (html && shown && version === document.getElementById("preview")?.dataset.version)
    shown.outerHTML = html;
}

for (;;) {
  await sleep(POLL_MS);
  await update();
}
