// For screen readers: each new line of the log, since the prompt shows only the latest.

import { all, byId, make } from "./dom.js";

const MOST_LINES = 60;

const logLines = () =>
  all("#entries > li")
    .reverse()
    .flatMap((entry) => all("h3, p", entry))
    .map((line) => line.textContent ?? "");

let spoken = logLines().length;

export function speakNews() {
  const [lines, region] = [logLines(), byId("spoken")];
  region.append(...lines.slice(spoken).map((line) => make("p", "", line)));
  while (region.children.length > MOST_LINES) region.firstChild?.remove();
  spoken = lines.length;
}
