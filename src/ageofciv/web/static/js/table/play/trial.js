// Brings the card into sight when its trial opens.

import { face } from "../core/faces.js";
import { change } from "../core/store.js";

/** @param {import("../types.js").State} s */
export function showCardOnTrial({ table, version, choices }) {
  if (!table.trial || version) return;
  const { id, kind } = face(table.trial.card);
  const slot = choices?.find(({ pieces }) => pieces[1] === `card:${id}`)?.pieces[0];
  if (slot) change({ selected: slot });
  else if (kind === "innovation") change({ tab: "tech" });
  else if (kind === "event") change({ dialog: { kind: "card", id, space: "" } });
}
