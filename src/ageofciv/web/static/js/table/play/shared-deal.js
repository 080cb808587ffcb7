// Fetches how the player's finished game stands at its shared deal.

import { change, store } from "../core/store.js";
import { request, urlOf } from "./requests.js";

const AGAIN_MS = 5_000;

/** Ask until the answer has par, which the server works out in the background. */
export async function askForStanding() {
  const { table, result } = store.real;
  if (!result || !table.has_shared_deal || !table.is_party || store.isGone) return;
  const answer = document.hidden ? null : await request(urlOf("standing"));
  if (answer && !answer.error) change({ standing: answer.standing });
  if (!answer || answer.standing?.is_par_pending) setTimeout(askForStanding, AGAIN_MS);
}
