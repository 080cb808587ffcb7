import { byId, dialogById } from "./dom.js";

/**
 * Ask before something that cannot be undone. Escape and Cancel both mean no.
 * @param {string} question
 * @param {string} [label] The label of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, label) {
  const [dialog, yes] = [dialogById("confirm"), byId("confirm-yes")];
  if (dialog.open) return Promise.resolve(false);
  byId("confirm-question").textContent = question;
  yes.textContent = label || (yes.dataset.label ?? "");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

// The second half of a double click must not answer the question that the first half raised.
byId("confirm").addEventListener("click", (event) => {
  if (event.detail > 1) event.preventDefault();
});
