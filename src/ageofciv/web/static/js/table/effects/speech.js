// Tells screen readers each new line of the log.

import { byId, make } from "../../dom.js";

/** @import { Step } from "../types.js" */

const MAX_LINES = 60;

/** @param {Step[]} steps */
export function speak(steps) {
  const region = byId("spoken");
  region.append(...steps.flatMap(({ lines }) => lines).map(({ text }) => make("p", "", text)));
  while (region.children.length > MAX_LINES) region.firstChild?.remove();
}
