// Finds where the player can go from this table: other games that wait for them, and the rematch.

import { change, store } from "../core/store.js";
import { request, urlOf } from "./requests.js";

const REMATCH_MS = 4_000;
const CLUB_MS = 3_000;
const OVER_DAYS_MS = 30_000;

let timer = 0;
// A season ends a moment after its last game, so even a game over days asks again soon.
let promptLooks = 3;

/**
 * A live game outside a club asks once a turn. Any other goes on asking while the page is in sight.
 */
export async function lookElsewhere() {
  clearTimeout(timer);
  const { table, you, result } = store.real;
  if (!table.is_party || (you?.is_my_turn && !result) || document.hidden || store.isGone) return;
  const known = store.elsewhere.club_game;
  const answer = await request(urlOf("next"));
  if (answer && !answer.error) change({ elsewhere: answer });
  // The club's next live round has begun while this page was open, and its clock is running.
  if (result && answer?.club_game && known !== undefined && answer.club_game !== known)
    return location.assign(new URL(`games/${answer.club_game}`, document.baseURI));
  clearTimeout(timer);
  const waits = [
    table.rematch && answer?.rematch !== "missed" ? REMATCH_MS : Infinity,
    table.match?.wait_rule ? REMATCH_MS : Infinity,
    table.is_over_days ? OVER_DAYS_MS : Infinity,
    table.club && (!table.is_over_days || (result && promptLooks-- > 0)) ? CLUB_MS : Infinity,
  ];
  if (Math.min(...waits) < Infinity) timer = setTimeout(lookElsewhere, Math.min(...waits));
}

document.addEventListener("visibilitychange", () => store.real.table && lookElsewhere());
