// A page can be used before its modules have run. This script runs first: it holds back the last
// press of a button or the language switch, notes what was typed, and repeats both afterwards.

{
  const early = new AbortController();
  const options = { capture: true, signal: early.signal };
  /** @type {Set<EventTarget | null>} */
  const edited = new Set();
  /** @type {HTMLElement | null} */
  let pressed = null;

  addEventListener("input", (event) => edited.add(event.target), options);
  addEventListener(
    "click",
    (event) => {
      const button = event.target instanceof Element && event.target.closest("button, a[hreflang]");
      if (!(button instanceof HTMLElement)) return;
      pressed = button;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    options,
  );
  addEventListener("DOMContentLoaded", () => {
    early.abort();
    for (const field of edited) field?.dispatchEvent(new Event("input", { bubbles: true }));
    pressed?.click();
  });
}
