// Sends chat. A message waits in this browser, in view and in order, until it is stored.

import { closest, inputById, memory } from "../../dom.js";
import { change, onChange, store } from "../core/store.js";
import { Refusal, requestId, urlOf } from "./requests.js";

/** @import { Connection } from "./connection.js" */

/** @param {Connection} connection */
export function startChat(connection) {
  const { id } = store.real.table;
  let isSending = false;

  /** @param {typeof store.outbox} outbox */
  function keep(outbox) {
    memory.set(`outbox.${id}`, JSON.stringify(outbox));
    change({ outbox });
  }

  async function sendAll() {
    if (isSending) return;
    isSending = true;
    for (let message = store.outbox[0]; message; message = store.outbox[0]) {
      try {
        await connection.send(urlOf("chat", "api/v1/tables"), message);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        change({ problem: error.message, draft: message.text + store.draft });
      }
      keep(store.outbox.slice(1));
    }
    isSending = false;
  }

  document.addEventListener("input", ({ target }) => {
    if (closest(target, "#message")) change({ draft: inputById("message")?.value ?? "" });
  });
  document.addEventListener("submit", (event) => {
    if (!closest(event.target, "#say")) return;
    event.preventDefault();
    const text = store.draft;
    if (!text.trim()) return;
    change({ problem: "", draft: "" });
    keep([...store.outbox, { text, request: requestId() }]);
    sendAll();
  });

  onChange(() => {
    const last = store.real.chat.at(-1)?.number ?? 0;
    if (last <= store.lastRead || !document.getElementById("chat")) return;
    memory.set(`read.${id}`, last);
    change({ lastRead: last });
  });

  const outbox = JSON.parse(memory.get(`outbox.${id}`) ?? "[]");
  change({ outbox, lastRead: Number(memory.get(`read.${id}`)) });
  sendAll();
}
