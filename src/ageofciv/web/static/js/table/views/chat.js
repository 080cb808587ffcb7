// Draws the table's chat, with notices of who came and went.

import { _ } from "../core/faces.js";
import { html, live, nothing } from "../core/lit.js";
import { store } from "../core/store.js";
import { icon } from "./parts.js";

/** @import { ChatLine, State } from "../types.js" */

/** @param {ChatLine} line */
export function notice({ kind, name }) {
  const values = { who: `\u2068${name || _("A player")}\u2069` };
  return {
    clock: store.real.table.is_over_days
      ? _("{who} ran out of time. A bot plays this turn.", values)
      : _("{who} ran out of time. A bot plays until they return.", values),
    declined: _("{who} declined the rematch.", values),
    terms: _("The host changed the terms. They are now: {terms}", {
      terms: store.real.table.terms.join(" · "),
    }),
    left: _("{who} is away. A bot plays until they return.", values),
    returned: _("{who} is back.", values),
    resigned: _("{who} resigned.", values),
    removed: _("The host removed {who}.", values),
    reissued: _("A new link was made for the seat of {who}.", values),
    rolled_back: _("The server’s operator put the game back to an earlier move."),
  }[kind];
}

/** @param {ChatLine} line */
const said = ({ name, text }) => html`<bdi class="who">${name}</bdi> <bdi>${text}</bdi>`;

/** List the unread lines that are by or about other people. @param {State} s */
export function unreadLines(s) {
  const mine = s.table.seats.filter((seat) => seat.is_mine).map(({ colour }) => colour);
  return s.chat.filter(
    ({ number, colour, kind }) =>
      number > store.lastRead && (!mine.includes(colour) || kind === "rolled_back"),
  );
}

/** @param {ChatLine} line */
export const chatLine = (line) => (line.kind === "said" ? said(line) : notice(line));

/** @param {State} s */
export function chatButton(s) {
  const unread = unreadLines(s).length;
  const isOpen = store.tab === "chat";
  return html` <button
    type="button"
    id="open-chat"
    class="plain"
    data-do="tab"
    data-value=${isOpen ? "" : "chat"}
    aria-expanded=${isOpen}
  >
    ${icon("chat", _("Chat"))}${unread ? html`<b id="unread" class="badge">${unread}</b>` : nothing}
  </button>`;
}

/** @param {State} s */
export function chat(s) {
  /** @param {ChatLine} line */
  const draw = (line) =>
    html`<li class=${line.kind === "said" ? "" : "aside"} data-colour=${line.colour}>
      ${chatLine(line)}
    </li>`;
  const unsent = store.outbox.map(
    ({ text }) =>
      html`<li class="is-unsent"><bdi>${text}</bdi> <small>${_("Sending…")}</small></li>`,
  );
  const form = html`<form id="say">
    <input
      type="text"
      id="message"
      .value=${live(store.draft)}
      autocomplete="off"
      enterkeyhint="send"
      aria-label=${_("Message")}
      placeholder=${_("Message")}
    />
    <button id="send" class="button primary" data-repeats>${_("Send")}</button>
  </form>`;
  return html`<section id="chat" class="chat">
    <h2 class="unseen">${_("Chat")}</h2>
    <div class="scroll" tabindex="0" role="log" aria-label=${_("Chat")}>
      <ol id="lines">
        ${
          s.chat.length
            ? s.chat.map(draw)
            : html`<li class="aside">
                ${_("Nobody has written yet. Watchers can read this chat too.")}
              </li>`
        }${unsent}
      </ol>
    </div>
    ${s.table.can_talk ? form : html`<p class="aside">${_("Only the players can write here.")}</p>`}
  </section>`;
}
