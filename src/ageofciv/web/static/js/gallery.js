// The gallery searches as the player types.

import { byId } from "./dom.js";
import { refresh } from "./refresh.js";

const TYPING_MS = 200;
const form = /** @type {HTMLFormElement} */ (byId("search"));
const { kind, region } = form;
let timer = 0;
let latest = new AbortController();

async function search() {
  clearTimeout(timer);
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  region.disabled = !["", "civ"].includes(kind.value);
  const url = new URL(location.pathname, location.href);
  for (const [name, value] of new FormData(form)) if (value) url.searchParams.set(name, `${value}`);
  if (await refresh(url, ["count", "found"], signal)) history.replaceState(null, "", url);
  else if (!signal.aborted) location.assign(url); // The server's page shows what is wrong.
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(search, TYPING_MS);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});

// An address such as cards#wonder opens that kind.
if ([...kind.options].some(({ value }) => value && `#${value}` === location.hash)) {
  kind.value = location.hash.slice(1);
  search();
}
