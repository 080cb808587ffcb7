// Draws a table that waits for its players.

import { _, sentences } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { store } from "../core/store.js";
import { notice } from "./chat.js";
import { levelList } from "./levels.js";
import { awaitsGameTwo, beforeGameTwo } from "./match.js";
import { command, invitationField } from "./parts.js";
import { removeButton, seatRow } from "./seats.js";

/** @import { Seat, State, Table } from "../types.js" */

/** @param {Table} table */
function roleAt({ seats, is_barred }) {
  const own = seats.find((seat) => seat.is_mine);
  if (own) return own.away === "invited" ? "invited" : "seated";
  return !is_barred && seats.some((seat) => seat.is_open) ? "guest" : "watcher";
}

/** @param {Table} table */
function advice(table) {
  const role = roleAt(table);
  if (table.is_barred) return _("The host removed you from this table.");
  if (role === "invited") return _("You are invited to a rematch");
  if (table.seats.some((seat) => seat.away === "invited"))
    return _("The rematch starts when the others have joined it.");
  if (table.match)
    return role === "guest"
      ? _("This is a match of two games. Take the seat to play, or stay to watch.")
      : _("Share the link. The match starts when both seats are taken.");
  if (table.is_standing_in) return _("The host is away, so you can start the game.");
  if (table.is_host)
    return _("Share the link. The game starts when every seat is taken, or when you say.");
  if (role === "guest") return _("Take a seat to play, or stay to watch.");
  return _("The game starts when every seat is taken, or when the host says.");
}

/** Name those who declined the rematch, unless they have sat down after all. @param {State} s */
function refusals({ table, chat }) {
  const lines = chat.filter(
    ({ kind, name }) =>
      kind === "declined" && name && !table.seats.some((seat) => seat.name.includes(name)),
  );
  return [...new Set(lines.map(notice))];
}

/** @param {Table} table */
function startQuestion({ seats }) {
  const invited = seats.filter((seat) => seat.away === "invited").map((seat) => seat.name);
  return invited.length
    ? _("Start without {who}? They have not answered the invitation.", { who: invited.join(" · ") })
    : undefined;
}

/**
 * @param {string} id
 * @param {string} label
 * @param {number} [colour]
 */
const botButton = (id, label, colour) =>
  html`<button type="button" id=${id} class="button" data-do="choose-bot" data-value=${colour ?? ""}>
    ${label}
  </button>`;

/**
 * Choose the bot for one open seat, or else for all of them, which starts the game.
 * @param {Table} table
 * @param {number | undefined} colour
 */
export function botChoice(table, colour) {
  const question = colour === undefined ? startQuestion(table) : undefined;
  const title = colour === undefined ? _("Fill with bots and start") : _("Add a bot");
  const path = colour === undefined ? "start" : `seats/${colour}/bot`;
  return html`<h2>${title}</h2>
    ${levelList((bot, label) => command(path, label, { id: `level-${bot}`, bot, question, answer: title }))}`;
}

const problem = () =>
  store.problem && !store.dialog
    ? html`<p id="problem" class="refusal" role="alert">${store.problem}</p>`
    : nothing;

/** @param {Table} table */
const lostSeat = (table) =>
  html`<p>
    <a id="lost-seat" class="link" href="recover?table=${table.id}"
      >${_("Sat down before? Is this your seat?")}</a
    >
  </p>`;

/** Its players and its terms are those of game one, so it invites nobody. @param {Table} table */
function gameTwoRoom(table) {
  const role = roleAt(table);
  return html`<div id="waiting-room" class="waiting-room" data-role=${role}>
    <section id="seat-panel" class="sheet">
      <h2>${_("Game two")}</h2>
      ${beforeGameTwo(table)} ${problem()}
      <ol id="seats" class="seat-list">
        ${table.seats.map((seat) => seatRow(seat, nothing))}
      </ol>
      <p id="terms" class="terms">
        <span>${table.terms.join(" · ")}</span
        ><a class="button" href="games/${table.match?.first_game}">${_("See game one")}</a>
      </p>
      ${role === "watcher" ? lostSeat(table) : nothing}
    </section>
  </div>`;
}

/** @param {State} s */
export function waitingRoom(s) {
  const { table } = s;
  if (awaitsGameTwo(table)) return gameTwoRoom(table);
  const role = roleAt(table);
  const sit = html`<form id="sit" class="choices-row">
    <input
      type="text"
      id="name"
      name="name"
      value=${store.lastName}
      required
      placeholder=${_("Your name")}
      aria-label=${_("Your name")}
      autocomplete="nickname"
    />
    <button id="take-seat" class="button primary" aria-busy=${store.busy === "sit"}>
      ${_("Take a seat")}
    </button>
  </form>`;
  const answer = html`<div class="choices-row">
    ${command("sit", _("Join the rematch"), { id: "accept", isMain: true })}${command("leave", _("Decline"))}
  </div>`;
  const start = html`<div id="starts" class="choices-row">
    ${
      table.can_start_with
        ? command("start", _("Start with {n} players", { n: table.can_start_with }), {
            id: "start",
            isMain: true,
            question: startQuestion(table),
          })
        : nothing
    }
    ${botButton("fill", _("Fill with bots and start"))}
  </div>`;
  const absenceRule = table.is_over_days
    ? _("A bot plays only a turn whose time has run out.")
    : _("A bot plays for anyone who is away.");
  const onlyHere = html`<p class="only-here">
    ${_("This link opens only on this computer. To reach other devices on your network, start the server with:")}
    <code lang="en">ageofciv serve --host 0.0.0.0</code>
  </p>`;
  return html`<div id="waiting-room" class="waiting-room" data-role=${role}>
    <section id="seat-panel" class="sheet">
      <h2>${table.is_listed ? _("A public table") : _("A private table")}</h2>
      <p id="prompt" role="status">${sentences([...refusals(s), advice(table)])}</p>
      ${problem()}
      ${role === "guest" ? sit : role === "invited" ? answer : invitationField(table.link)}
      ${table.is_link_local && role === "seated" ? onlyHere : nothing}
      <ol id="seats" class="seat-list">
        ${table.seats.map((seat) => seatRow(seat, seatButtons(table, seat)))}
      </ol>
      ${table.is_host && !table.match ? start : nothing}
      <p id="terms" class="terms">
        <span
          ><b>${table.is_over_days ? _("Over days") : _("Live")}</b> ·
          ${table.terms.join(" · ")}</span
        >${
          table.is_host
            ? html`<a id="change-terms" class="button" href="games/${table.id}/terms"
                >${_("Change the terms")}</a
              >`
            : nothing
        }
      </p>
      <p class="remark">${sentences([absenceRule, table.stand_in_rule])}</p>
      ${role === "guest" || role === "watcher" ? lostSeat(table) : nothing}
    </section>
    <section id="invitation" class="sheet">
      <h2>${_("Invite your friends")}</h2>
      <p>${_("Anyone with this link can take an open seat, or watch. Nobody needs to sign up.")}</p>
      <img class="qr" src="games/${table.id}/qr.svg" alt=${_("QR code of the link")} />
    </section>
  </div>`;
}

/**
 * @param {Table} table
 * @param {Seat} seat
 */
function seatButtons(table, seat) {
  const { colour } = seat;
  if (seat.is_open)
    return table.is_host && !table.match
      ? botButton(`bot-${colour}`, _("Add a bot"), colour)
      : nothing;
  if (!seat.is_mine) return removeButton(seat);
  return seat.away ? nothing : command("leave", _("Leave the seat"), { id: `leave-${colour}` });
}
