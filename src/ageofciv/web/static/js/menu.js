// Buttons that act on seats, and the dialog that holds most of them.

import { showAlertSettings } from "./alerts.js";
import { all, byId, closest, dialogById, inputById } from "./dom.js";
import { post } from "./notices.js";

/** @import { Connection } from "./connection.js" */

/**
 * @param {Connection} connection
 * @param {string} id of a dialog
 * @param {string} path of its contents
 */
export async function openDialog(connection, id, path) {
  const response = await fetch(connection.url(path)).catch(() => null);
  const dialog = byId(id);
  if (!response?.ok || !(dialog instanceof HTMLDialogElement)) return connection.catchUp();
  byId(`${id}-text`).innerHTML = await response.text();
  if (!dialog.open) dialog.showModal();
}

/**
 * @param {Connection} connection
 * @param {(path: string, body: object) => Promise<any>} command null if refused
 */
export function listenToCommands(connection, command) {
  const menu = dialogById("menu");

  async function openMenu() {
    await openDialog(connection, "menu", "menu");
    showAlertSettings();
  }

  /** @param {HTMLElement} button */
  async function press(button) {
    const { command: path = "", confirm: question, bot, muted, closes } = button.dataset;
    if (question && !confirm(question)) return;
    post("menu-problem", "");
    const answer = await command(path, { bot, is_muted: muted && muted === "true" });
    if (!answer || !menu.open) return;
    if (closes !== undefined) return menu.close();
    await openMenu();
    document.getElementById(button.id)?.focus();
    const link = inputById("seat-link");
    if (link && path.endsWith("reissue")) {
      link.value = answer.url;
      byId("reissued").hidden = false;
      all("#reissued button")[0]?.focus();
    }
  }

  document.addEventListener("click", ({ target, detail }) => {
    const button = closest(target, "button[data-command]");
    if (button && detail < 2) press(button);
    if (closest(target, "#open-menu")) {
      post("menu-problem", "");
      openMenu();
    }
  });

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !form.dataset.command) return;
    event.preventDefault();
    command(form.dataset.command, Object.fromEntries(new FormData(form)));
  });
}
