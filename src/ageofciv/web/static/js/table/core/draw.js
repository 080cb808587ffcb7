// Draws the frame after each change, and does what a template cannot: dialogs, focus and scrolling.

import { all, byId, closest, dialogById } from "../../dom.js";
import { frame } from "../views/frame.js";
import { face, faces, loadFaces } from "./faces.js";
import { input, listen, onAction } from "./input.js";
import { render } from "./lit.js";
import { placeCuesSoon } from "./scroll-cues.js";
import { drawUnasked } from "./sight.js";
import { updated } from "./state.js";
import { change, onChange, store } from "./store.js";
import { TABLET, WIDE } from "./view.js";

/** @import { Update } from "../types.js" */

const PICTURES_AFTER_MS = 1_500;

const table = byId("table");
let revealed = "";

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
  // A long preview takes room from the panel, which must still show the card that it is about.
  if (store.selected !== revealed)
    all("#panel .is-selected")[0]?.scrollIntoView({ block: "nearest" });
  revealed = store.selected;
  placeCuesSoon();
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
  points: (seat) => change({ dialog: { kind: "points", seat: Number(seat) } }),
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
  onChange(() => {
    store.isAsked ? draw() : drawUnasked(draw);
    store.isAsked = false;
  });
  listen();
  for (const size of [WIDE, TABLET]) size.addEventListener("change", () => change());
  // The event comes a moment later, when another dialog may have opened.
  table.addEventListener(
    "close",
    () => dialogById("dialog").open || change({ dialog: null }),
    true,
  );
  // A picture that did not come leaves a plain card, and not the browser's mark for a broken one.
  table.addEventListener(
    "error",
    ({ target }) => closest(target, "img")?.removeAttribute("src"),
    true,
  );
  change();
  setTimeout(fetchPictures, PICTURES_AFTER_MS);
  return first;
}

/** Fetch the other panels' pictures, so that they show at once, and also offline. */
function fetchPictures() {
  const { actions = [], wonders = [], innovations = [] } = store.real.deal ?? {};
  for (const id of [...faces.permanent, ...actions, ...faces.techs, ...wonders, ...innovations])
    Object.assign(new Image(), { fetchPriority: "low", src: face(id).picture });
}
