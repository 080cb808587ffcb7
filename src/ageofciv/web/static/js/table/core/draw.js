// Draws the frame after each change, and does what a template cannot: dialogs, focus and scrolling.

import { all, byId, dialogById } from "../../dom.js";
import { frame } from "../views/frame.js";
import { loadFaces } from "./faces.js";
import { input, listen, onAction } from "./input.js";
import { render } from "./lit.js";
import { updated } from "./state.js";
import { change, onChange, store } from "./store.js";
import { TABLET, WIDE } from "./view.js";

/** @import { Update } from "../types.js" */

const table = byId("table");

function draw() {
  const focused = document.activeElement;
  render(frame(), table);
  table.dataset.version = String(store.real.version);
  table.setAttribute("aria-busy", String(Boolean(store.pending)));
  const dialog = dialogById("dialog");
  if (store.dialog && !dialog.open) dialog.showModal();
  if (!store.dialog && dialog.open) dialog.close();
  if (input.device === "keyboard" && focused && !focused.isConnected && !dialog.open)
    all("#preview")[0]?.focus();
}

onAction({
  tab: (tab) => change({ tab, visited: null, selected: "", refusedTarget: "" }),
  visit: (seat) => {
    const visited = seat === "" || store.visited === Number(seat) ? null : Number(seat);
    change({ visited, tab: visited === null ? "" : "empire", selected: "" });
  },
  read: (_value, element) => {
    const { card = "", space = "" } = /** @type {HTMLElement} */ (element.closest("[data-card]"))
      .dataset;
    change({ dialog: { kind: "card", id: card, space } });
  },
  open: (kind) => change({ dialog: /** @type {{kind: "key"}} */ ({ kind }) }),
  close: () => change({ dialog: null }),
  point: (pointed) => change({ pointed }),
  cancel: () => change({ selected: "", refusedTarget: "", pointed: "" }),
  theme: () => document.getElementById("theme")?.click(),
});

/** Returns the update that came with the page, once the table can be drawn. */
export async function start() {
  const first = /** @type {Update} */ (JSON.parse(byId("first-update").textContent ?? ""));
  await loadFaces(table.dataset.faces ?? "").catch((error) => {
    byId("not-loaded").hidden = false;
    throw error;
  });
  store.real = updated(first);
  onChange(draw);
  listen();
  for (const size of [WIDE, TABLET]) size.addEventListener("change", () => change());
  // The event comes a moment later, when another dialog may have opened.
  table.addEventListener(
    "close",
    () => dialogById("dialog").open || change({ dialog: null }),
    true,
  );
  change();
  return first;
}
