// The editor tests a card by having the server play a little more, until it has a verdict.

import { closest, make } from "./dom.js";
import { askUntilDone } from "./steps.js";

const panel = () => document.getElementById("advice");

async function test() {
  const { url, version, playing = "", offline = "", stop = "" } = panel()?.dataset ?? {};
  const [status, bar] = [make("p", "", playing.replace("{n}", "0")), make("progress", "")];
  const [before, button] = [[...(panel()?.children ?? [])], make("button", "button", stop)];
  button.addEventListener("click", () => {
    panel()?.replaceChildren(...before);
    document.getElementById("test")?.focus();
  });
  panel()?.replaceChildren(status, bar, button);
  // An edit replaces the panel, and with it the question.
  const isWanted = () => status.isConnected && panel()?.dataset.version === version;
  // The test keeps the weights that it began with.
  let weights = "";
  const next = () => `${url}&play=1${weights}`;
  const html = await askUntilDone(next, offline, (answer) => {
    if (answer.weights !== undefined) weights = `&weights=${answer.weights}`;
    if (isWanted()) status.textContent = answer.error ?? playing.replace("{n}", `${answer.done}`);
    return isWanted();
  });
  if (isWanted() && html) show(html);
  else if (isWanted()) bar.remove();
}

/** @param {string} html */
function show(html) {
  const shown = panel();
  if (shown) shown.innerHTML = html;
}

document.addEventListener("click", (event) => {
  if (closest(event.target, "#test") && !event.defaultPrevented) test();
});

// A card that was tested before shows its verdict at once.
const { url, version } = panel()?.dataset ?? {};
const known =
  url &&
  (await fetch(url).then(
    (response) => response.json(),
    () => ({}),
  ));
if (known?.html && panel()?.dataset.version === version) show(known.html);
