// Handles the buttons that act on seats and settings. Each command is sent once, and says so if that fails.

import { confirmed } from "../../confirm.js";
import { onAction } from "../core/input.js";
import { change, store } from "../core/store.js";
import { tryRequest, urlOf } from "./requests.js";

/** @import { Connection } from "./connection.js" */

/** @param {Connection} connection */
export function listenToCommands(connection) {
  /**
   * @param {string} path
   * @param {object} body
   * @param {string} root
   */
  async function command(path, body, root = "api/v1/tables") {
    if (store.busy === path) return null;
    change({ busy: path, problem: "" });
    const answer = await tryRequest(urlOf(path, root), body);
    await (answer ? connection.shown(answer).catch(() => null) : connection.catchUp());
    change({ busy: "" });
    return answer;
  }

  onAction({
    command: async (path, { dataset, textContent }) => {
      const { question, answer: agreement, bot, muted } = dataset;
      if (question && !(await confirmed(question, agreement ?? textContent?.trim()))) return;
      const answer = await command(path, { bot, is_muted: muted && muted === "true" });
      if (!answer || store.dialog?.kind !== "menu") return;
      if (path.endsWith("reissue")) change({ dialog: { kind: "menu", reissued: answer.url } });
      if (["leave", "resign"].includes(path)) change({ dialog: null });
    },
    "choose-bot": (colour) =>
      change({ dialog: { kind: "bot", colour: colour ? Number(colour) : undefined } }),
    "dismiss-in-app": () => change({ isInApp: false }),
  });

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || form.id !== "sit") return;
    event.preventDefault();
    command("sit", Object.fromEntries(new FormData(form)));
  });

  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && target.id === "pace")
      command("pace", { pace: target.value }, "games");
  });
}
