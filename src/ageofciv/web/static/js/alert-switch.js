// The switch for alerts, on the pages around the table.

import { all, byId } from "./dom.js";
import { PushRefusal, pushState, reconciled, turnOff, turnOn } from "./push.js";

const problem = byId("alerts-problem");

function show() {
  for (const part of all("#alerts [data-state]")) part.hidden = part.dataset.state !== pushState();
}

for (const [id, action] of Object.entries({ "alerts-on": turnOn, "alerts-off": turnOff })) {
  const button = /** @type {HTMLButtonElement} */ (byId(id));
  button.addEventListener("click", async () => {
    button.disabled = problem.hidden = true;
    try {
      await action();
    } catch (error) {
      problem.textContent =
        error instanceof PushRefusal ? error.message : `${problem.dataset.text}`;
      problem.hidden = false;
    }
    button.disabled = false;
    show();
  });
}
show();
reconciled.then(show);
