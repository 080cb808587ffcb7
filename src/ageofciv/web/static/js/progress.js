// Asks the server to work a little more on a review or a balance run, until it has all.

import { byId, sleep } from "./dom.js";
import { post } from "./notices.js";

const RETRY_MS = 2_000;
const findings = byId("findings");
const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
const url = findings.dataset.url ?? "";

async function follow() {
  for (;;) {
    const answer = await fetch(url)
      .then((response) => response.json())
      .catch(() => ({ error: byId("problem").dataset.offline, code: "offline" }));
    post("problem", answer.error ?? "");
    if (answer.html) {
      findings.innerHTML = answer.html;
      return findings.focus({ preventScroll: true });
    }
    // Each of several servers has got to its own point.
    if (!answer.error) progress.value = Math.max(progress.value, answer.done);
    else if (["offline", "too_many", "no_storage"].includes(answer.code)) await sleep(RETRY_MS);
    else return;
  }
}

follow();
