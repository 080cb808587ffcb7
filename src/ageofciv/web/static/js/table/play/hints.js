// Fetches the best plans for this turn when the player asks.

import { confirmed } from "../../confirm.js";
import { _ } from "../core/faces.js";
import { onAction } from "../core/input.js";
import { change, store } from "../core/store.js";
import { followPlan } from "./moves.js";
import { tryRequest, urlOf } from "./requests.js";

const THINKING_MS = 35_000;

onAction({
  hint: async () => {
    const warning = store.real.you?.hint_warning;
    if (warning && !(await confirmed(warning, _("Show the hint")))) return;
    const dialog = /** @type {const} */ ({ kind: "hint" });
    change({ dialog });
    const answer = await tryRequest(urlOf("hint"), undefined, THINKING_MS);
    if (store.dialog === dialog) change({ dialog: answer && { ...dialog, ...answer } });
  },
  "play-hint": (number) => {
    const { dialog, real } = store;
    if (dialog?.kind !== "hint") return;
    if (dialog.version !== real.version || store.pending)
      return change({
        dialog: null,
        problem: _("The game has moved on since that hint. Ask again."),
      });
    change({ dialog: null, plan: dialog.plans?.[Number(number)]?.moves ?? [] });
    return followPlan();
  },
});
