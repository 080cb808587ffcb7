// Draws one line for whatever the player must not miss. The most urgent news wins.

import { memory } from "../../dom.js";
import { pushState } from "../../push.js";
import { _, sentences } from "../core/faces.js";
import { html, keyed, nothing } from "../core/lit.js";
import { isAnswered, isOver } from "../core/state.js";
import { store } from "../core/store.js";
import { chatLine, unreadLines } from "./chat.js";
import { afterwards, rematchButtons, returnButton } from "./dock.js";
import { goal } from "./goal.js";
import { command, icon } from "./parts.js";
import { task } from "./puzzle.js";

/** @import { State } from "../types.js" */

/** @param {State} s */
export function status(s) {
  const { table } = s;
  /** @type {(id: string, contents: unknown, kind?: string) => unknown} */
  const line = (id, contents, kind = "") =>
    html`<div id=${id} class="status ${kind}" role="status">${contents}</div>`;
  if (store.trouble) return line("trouble", store.trouble, "is-alert");
  if (store.isOffline)
    return line("offline", _("The server cannot be reached. Reconnecting…"), "is-alert");
  if (store.replay || isOver(s) || isAnswered(s)) return nothing;
  if (s.tried)
    return line(
      "trying",
      html`<p>${_("Nothing that you try here is played.")}</p>
        <button type="button" id="stop-trying" class="button" data-do="stop-trying">
          ${_("Back to the game")}
        </button>`,
    );
  if (s.result) {
    const end = table.can_resign
      ? command("resign", _("End the game"), { id: "end-game", isMain: true })
      : afterwards(s);
    const text = table.can_resign
      ? _("You can play on against bots, which does not change the result.")
      : table.rating;
    const isOffered = table.can_resign && store.elsewhere.rematch;
    const rematch = isOffered ? html`<div class="pair">${rematchButtons(table)}</div>` : nothing;
    return line(
      "decided",
      html`<p><b>${s.result.title}</b> ${text}</p>
        ${end}${rematch}`,
    );
  }
  const away = table.seats.find((seat) => seat.is_mine && seat.can_return);
  if (away && s.you?.is_my_turn)
    return line(
      "away",
      html`<p>${_("A bot is playing for {who}.", { who: away.name })}</p>
        ${returnButton()}`,
    );
  if (store.isInApp && table.is_shared)
    return line(
      "in-app",
      html`<p>
          ${sentences([_("This app’s browser keeps your seat to itself.")])}
          <a href="me/devices">${_("Take it to your usual browser")}</a>
        </p>
        <button type="button" class="plain" data-do="dismiss-in-app">
          ${icon("close", _("Close"))}
        </button>`,
    );
  if (table.puzzle) return line("task", task(s));
  if (s.goal) return line("goal", goal(s));
  /** @type {(id: string, name: string, contents: unknown) => unknown} */
  const offer = (id, name, contents) =>
    memory.get(`dismissed.${name}`) || store.dismissed === name
      ? nothing
      : line(
          id,
          html`${contents}<button type="button" class="plain" data-do="dismiss" data-value=${name}>
              ${icon("close", _("Close"))}
            </button>`,
          "is-offer",
        );
  if (table.stake?.notice)
    return offer("stake-notice", `stake.${table.id}`, html`<p>${table.stake.notice}</p>`);
  // Over days the seat comes back by itself, so its player may first hear of a lapse in their turn.
  if (s.you?.is_my_turn && table.is_at_risk && table.is_over_days) {
    const turns = table.seats.find((seat) => seat.is_mine)?.stand_in_turns;
    return offer("at-risk", `lapse.${table.id}.${turns}`, html`<p>${table.stand_in_rule}</p>`);
  }
  if (s.you?.is_my_turn || away) return nothing;
  if (table.is_at_risk) return line("at-risk", table.stand_in_rule);
  if (pushState() === "stopped")
    return line(
      "alerts-lost",
      html`<p>${_("Alerts have stopped.")}</p>
        <button type="button" id="alerts-on" class="button" data-do="alerts-on">
          ${_("Turn on alerts")}</button
        ><button type="button" class="plain" data-do="alerts-off">
          ${icon("close", _("Turn off"))}
        </button>`,
      "is-offer",
    );
  if (mayHaveLostSeat(table))
    return offer(
      "lost-seat",
      `seat.${table.id}.${table.viewer}`,
      html`<p>${_("You are watching.")}</p>
        <a class="button" href="recover?table=${table.id}">${_("Is this your seat?")}</a>`,
    );
  const button = table.is_over_days && table.seats.some((seat) => seat.is_mine) && alertButton();
  return button
    ? offer(
        "offer-alerts",
        `alerts.${table.id}`,
        html`<p>${_("Hear of your turn with the page closed.")}</p>
          ${button}`,
      )
    : nothing;
}

/** @param {State["table"]} table */
const mayHaveLostSeat = ({ has_begun, is_party, is_barred }) =>
  has_begun && !is_party && !is_barred;

function alertButton() {
  if (pushState() === "home-screen")
    return html`<a class="button" href="home-screen">${_("Turn on alerts")}</a>`;
  return (
    pushState() === "off" &&
    html`<button type="button" id="alerts-on" class="button" data-do="alerts-on">
      ${_("Turn on alerts")}
    </button>`
  );
}

/** Show the latest unread line of chat. @param {State} s */
export function heard(s) {
  const line = unreadLines(s).at(-1);
  const isStale = line?.kind !== "said" && isOver(s) && line?.kind !== "rolled_back";
  return line && !isStale && store.tab !== "chat" && !store.replay
    ? keyed(
        line.number,
        html`<button
          type="button"
          id="heard"
          class="heard"
          data-do="tab"
          data-value="chat"
          data-colour=${line.colour}
        >
          ${icon("chat")} <span>${chatLine(line)}</span>
        </button>`,
      )
    : nothing;
}
