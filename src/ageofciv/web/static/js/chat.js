// The chat panel: opening it, sending, and telling of lines that arrive while it is shut.

import { requestId } from "./connection.js";
import { all, byId, closest, inputById, memory } from "./dom.js";
import { notify } from "./notices.js";

export class Chat {
  #table = byId("table");
  #bookmark = `read.${this.#table.dataset.id}`;
  #read = Number(memory.get(this.#bookmark));
  #told = Math.max(0, ...all("#lines [data-number]").map((line) => Number(line.dataset.number)));

  /** @param {(path: string, body: object) => Promise<unknown>} command null if refused */
  constructor(command) {
    document.addEventListener("click", ({ target }) => {
      if (closest(target, "#open-chat, #close-chat")) this.#toggle();
    });
    document.addEventListener("keydown", ({ key, target, isComposing }) => {
      if (key === "Escape" && !isComposing && closest(target, "#chat")) this.#toggle();
    });
    document.addEventListener("submit", async (event) => {
      const field = inputById("message");
      if (!closest(event.target, "#say") || !field) return;
      event.preventDefault();
      const text = field.value;
      if (!text.trim()) return;
      field.value = "";
      const isSent = await command("chat", { text, request: requestId() });
      if (!isSent) field.value = text + field.value;
    });
  }

  get #isOpen() {
    return this.#table.dataset.chat === "open";
  }

  /** After each change to the page. */
  show() {
    const lines = all("#lines [data-number]");
    /** @param {number} last */
    const after = (last) => lines.filter((line) => Number(line.dataset.number) > last);
    const fresh = after(this.#told);
    this.#told = Math.max(this.#told, Number(lines.at(-1)?.dataset.number ?? 0));
    if (this.#isOpen) {
      this.#read = this.#told;
      memory.set(this.#bookmark, this.#read);
    } else if (fresh.length) {
      notify("heard", [fresh.at(-1)?.textContent?.trim() ?? ""]);
    }
    const unread = after(this.#read).filter((line) => !line.matches(".aside")).length;
    for (const badge of all("#unread")) {
      badge.textContent = String(unread);
      badge.hidden = !unread;
    }
    for (const button of all("#open-chat")) button.ariaExpanded = String(this.#isOpen);
  }

  #toggle() {
    this.#table.dataset.chat = this.#isOpen ? "" : "open";
    notify("heard", []);
    this.show();
    document.getElementById(this.#isOpen ? "message" : "open-chat")?.focus();
  }
}
