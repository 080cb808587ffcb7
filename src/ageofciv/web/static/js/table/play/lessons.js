// Leads the player through the tutorial: it turns to what a step speaks of, and undoes a wrong press.

import { onAction } from "../core/input.js";
import { change, choicesNow, noteNow, onChange, passageNow, store } from "../core/store.js";

const RIVAL = 1;

let lastTitle = "";
let hasTriedDialog = false;

function showPassage() {
  const panel = passageNow()?.panel ?? "";
  const isRivals = panel === "rival";
  change({ tab: isRivals ? "empire" : panel, visited: isRivals ? RIVAL : null, selected: "" });
}

function finishNote() {
  const note = noteNow();
  if (note) change({ notesRead: [...store.notesRead, note.title] });
}

onChange(() => {
  const passage = passageNow();
  if (!store.real.lesson?.is_guided && !lastTitle) return;
  if (store.pending) return;
  const title = store.real.lesson?.is_guided ? (passage?.title ?? "") : "";
  if (title !== lastTitle) {
    [lastTitle, hasTriedDialog] = [title, false];
    change({ isAstray: false });
    return showPassage();
  }
  if (!passage) return;
  hasTriedDialog ||= store.dialog?.kind === passage.dialog;
  if (hasTriedDialog && !store.dialog) return finishNote();
  if (!store.selected) return;
  const isRight = choicesNow().some(({ pieces }) => pieces.includes(store.selected));
  if (!isRight) showPassage();
  const isAstray = !isRight || Boolean(store.refusedTarget);
  if (isAstray !== store.isAstray) change({ isAstray });
});

onAction({ "next-note": finishNote, "show-step": showPassage });
