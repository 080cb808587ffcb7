// Runs the switch for alerts, and the notice that they have stopped, on every page but the table.

import { all } from "./dom.js";
import { canNotify, onPushChange, PushRefusal, pushState, turnOff, turnOn } from "./push.js";

function show() {
  const isStopped = pushState() === "stopped";
  const state = isStopped ? (canNotify() ? "off" : "blocked") : pushState();
  for (const part of all("#alerts [data-state]")) part.hidden = part.dataset.state !== state;
  for (const notice of all("#alerts-stopped")) notice.hidden = !isStopped;
}

/**
 * @param {string} buttonId
 * @param {() => Promise<void>} action
 * @param {string} problemId
 */
function connect(buttonId, action, problemId) {
  const button = document.getElementById(buttonId);
  const problem = document.getElementById(problemId);
  if (!(button instanceof HTMLButtonElement && problem)) return;
  button.addEventListener("click", async () => {
    button.disabled = problem.hidden = true;
    let why = "";
    try {
      await action();
      if (pushState() === "stopped") why = problem.dataset.blocked ?? "";
    } catch (error) {
      why = error instanceof PushRefusal ? error.message : `${problem.dataset.text}`;
    }
    problem.textContent = why;
    problem.hidden = !why;
    button.disabled = false;
    show();
  });
}

connect("alerts-on", turnOn, "alerts-problem");
connect("alerts-off", turnOff, "alerts-problem");
connect("alerts-again", turnOn, "alerts-stopped-why");
connect("alerts-give-up", turnOff, "alerts-stopped-why");
show();
onPushChange(show);
