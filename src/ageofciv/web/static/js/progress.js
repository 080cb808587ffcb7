// Asks the server to work a little more on a review or a balance run, until it has all.

import { byId } from "./dom.js";
import { post } from "./notices.js";
import { askUntilDone } from "./steps.js";

const findings = byId("findings");
const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
const offline = byId("problem").dataset.offline ?? "";

askUntilDone(findings.dataset.url ?? "", offline, (answer) => {
  post("problem", answer.error ?? "");
  // Each of several servers has got to its own point.
  progress.value = Math.max(progress.value, answer.done ?? 0);
  return true;
}).then((html) => {
  if (!html) return;
  findings.innerHTML = html;
  findings.focus({ preventScroll: true });
});
