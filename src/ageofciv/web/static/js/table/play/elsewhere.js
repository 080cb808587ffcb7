// Where the player can go from this table: other games that wait for them, and the rematch.

import { change, store } from "../core/store.js";
import { request, urlOf } from "./requests.js";

const REMATCH_MS = 4_000;
const OVER_DAYS_MS = 30_000;

let timer = 0;

/** A live game asks once a turn. Any other goes on asking while the page is in sight. */
export async function lookElsewhere() {
  clearTimeout(timer);
  const { table, you } = store.real;
  if (!table.is_shared || !table.is_party || you?.is_my_turn || document.hidden) return;
  const answer = await request(urlOf("next"));
  if (answer && !answer.error) change({ elsewhere: answer });
  clearTimeout(timer);
  const isOpen = table.rematch && answer?.rematch !== "missed";
  if (isOpen || table.is_over_days)
    timer = setTimeout(lookElsewhere, isOpen ? REMATCH_MS : OVER_DAYS_MS);
}

document.addEventListener("visibilitychange", () => store.real.table && lookElsewhere());
