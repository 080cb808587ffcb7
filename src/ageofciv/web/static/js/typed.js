// What is typed in a form is kept through a change of language.

import { all, closest } from "./dom.js";

const TYPED = "ageofciv.typed";
const FIELDS = ":is(input, select, textarea):not([type=hidden], [type=file], [readonly])";

/**
 * Collect the fields under names that are the same in every language. The editor keeps a draft of
 * its own.
 */
function fields() {
  const found = /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll(`form:not([data-draft]) ${FIELDS}`)
  );
  return [...found].map((field) => {
    const isTicked = ["radio", "checkbox"].includes(field.type);
    return { field, isTicked, key: `${field.name || field.id} ${isTicked ? field.value : ""}` };
  });
}

document.addEventListener("click", ({ target }) => {
  if (!closest(target, "a[hreflang]")) return;
  const values = fields().map(({ field, isTicked, key }) => [
    key,
    isTicked ? field.checked : field.value,
  ]);
  try {
    sessionStorage.setItem(TYPED + location.pathname, JSON.stringify(values));
  } catch {} // Storage is blocked.
});

export function restoreTyped() {
  try {
    const typed = new Map(JSON.parse(sessionStorage.getItem(TYPED + location.pathname) ?? "[]"));
    sessionStorage.removeItem(TYPED + location.pathname);
    for (const { field, isTicked, key } of fields()) {
      const value = typed.get(key);
      const isGone =
        field.matches("select") &&
        !all("option", field).some((o) => o.getAttribute("value") === value);
      if (!typed.has(key) || isGone) continue;
      Object.assign(field, { [isTicked ? "checked" : "value"]: value });
    }
  } catch {} // Storage is blocked.
}
