// The table's menu is drawn from the state, so it is never stale and opens offline too.

import { canNotify, pushState } from "../../push.js";
import { _, faces } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { store } from "../core/store.js";
import { wantsNotification } from "../effects/alerts.js";
import { wantsSound } from "../effects/sounds.js";
import { stakeInMenu } from "./ladder.js";
import { matchStanding } from "./match.js";
import { command, copyField, icon } from "./parts.js";
import { removeButton, seatRow } from "./seats.js";

/** @import { Seat, State } from "../types.js" */

/**
 * @param {State} s
 * @param {string | undefined} reissued The seat's link, if one was just made.
 */
export function menu(s, reissued) {
  const { table } = s;
  const language = document.getElementById("language");
  return html`<h2>${_("This table")}</h2>
    <p class="remark">${table.terms.join(" · ")}</p>
    ${matchStanding(table, "menu-match")}
    <div class="switches">
      <button type="button" id="mute" class="button" data-do="mute">
        ${icon(wantsSound() ? "sound" : "muted")}${wantsSound() ? _("Sound on") : _("Sound off")}
      </button>
      <button type="button" id="menu-theme" class="button" data-do="theme">
        ${icon("theme", _("Switch between light and dark"))}
      </button>
      <a
        id="menu-language"
        class="button"
        href=${language?.getAttribute("href")}
        lang=${language?.lang}
        hreflang=${language?.lang}
        >${language?.textContent}</a
      >
    </div>
    ${table.pace ? pace(table.pace) : nothing} ${stakeInMenu(s)}
    ${table.is_shared && !store.replay ? people(s, reissued) : nothing}
    <nav class="site-links" aria-label=${_("Site")}>
      <a href="./">${_("Play")}</a><a href="games">${_("My games")}</a
      ><a href="learn">${_("Learn")}</a>
      ${table.club ? html`<a href="clubs/${table.club}">${_("To the club")}</a>` : nothing}
      ${table.trial ? html`<a href=${table.trial.editor}>${_("Back to the editor")}</a>` : nothing}
      ${table.puzzle ? html`<a href="solo#puzzles">${_("Puzzles")}</a>` : nothing}
      <a href="packs/game.${table.id}/cards">${_("Cards")}</a>
    </nav>
    <p class="remark">${aboutCards()}</p>`;
}

function aboutCards() {
  if (faces.is_built_in) return _("Unofficial, with card values of our own");
  return faces.is_earlier
    ? _(
        "These are earlier built-in cards, with values of our own. They have since been redesigned.",
      )
    : _("These cards come from a custom pack, not from the game’s publisher.");
}

/** @param {string} chosen */
function pace(chosen) {
  const paces = { slow: _("Slow"), steady: _("Steady"), fast: _("Fast"), instant: _("Instant") };
  const options = Object.entries(paces).map(
    ([value, label]) =>
      html`<option value=${value} ?selected=${value === chosen}>${label}</option>`,
  );
  return html`<label class="field"
    >${_("Bots’ pace")}
    <select id="pace">
      ${options}
    </select></label
  >`;
}

/**
 * @param {State} s
 * @param {string | undefined} reissued
 */
function people(s, reissued) {
  const { table } = s;
  const isSeated = table.seats.some((seat) => seat.is_mine);
  /** @param {Seat} seat */
  function buttons(seat) {
    /** @type {(verb: string, label: string, muted?: boolean) => unknown} */
    const button = (verb, label, muted) =>
      command(`seats/${seat.colour}/${verb}`, label, { id: `${verb}-${seat.colour}`, muted });
    const reissue = table.club
      ? html`<a class="button" href="clubs/${table.club}#members">${_("Make a new link")}</a>`
      : button("reissue", _("Reissue seat"));
    const isStalling = s.stalled_in === 0 && seat === table.seats[s.turn.seat];
    return seat.is_mine
      ? nothing
      : html` ${button("mute", seat.is_muted ? _("Unmute") : _("Mute"), !seat.is_muted)}
        ${isStalling ? button("hand-over", _("Let a bot play")) : nothing}
        ${seat.can_reissue ? reissue : nothing} ${table.has_begun ? removeButton(seat) : nothing}`;
  }
  const own = html` <label class="field"
      ><span
        ><input
          type="checkbox"
          id="notify"
          .checked=${wantsNotification()}
          ?disabled=${!canNotify()}
        />
        ${_("Notify me when it is my turn")}</span
      ></label
    >
    ${
      pushState() === "home-screen"
        ? html`<a class="link" href="home-screen">${_("Get alerts on an iPhone or iPad")}</a>`
        : canNotify()
          ? nothing
          : html`<p id="cannot-notify" class="remark">
              ${_("This browser does not allow notifications here. They need HTTPS and your permission.")}
            </p>`
    }
    <div class="choices-row">
      <a class="button" href="me/devices">${_("Play on another device")}</a>
      ${
        table.can_leave && table.has_begun
          ? command("leave", _("Let a bot play for me"), {
              id: "leave",
              question: table.stand_in_rule,
            })
          : nothing
      }
      ${
        table.can_resign && !s.result
          ? command("resign", _("Resign"), {
              id: "resign",
              question: table.match
                ? _("Resign this game? If the match ends 1–1, that counts against you.")
                : _(
                    "Resign? You will be placed below everyone who stays, and cannot take the seat back.",
                  ),
            })
          : nothing
      }
    </div>`;
  return html`<ol id="people" class="seat-list">
      ${table.seats.filter((seat) => !seat.bot && !seat.is_open).map((seat) => seatRow(seat, buttons(seat)))}
    </ol>
    ${
      reissued
        ? html`<div id="reissued">
            <p class="refusal">
              ${_("Send this link to that player alone. Whoever opens it first takes the seat.")}
            </p>
            ${copyField("seat-link", reissued)}
          </div>`
        : nothing
    }
    ${
      table.has_begun
        ? html`<p class="remark">${table.rating}</p>
            <h3>${_("Link for watchers")}</h3>
            ${copyField("watch-link", table.link)}`
        : nothing
    }
    ${
      isSeated
        ? own
        : html`<p>
            ${_("You are watching.")}
            <a class="link" href="recover?table=${table.id}">${_("Is this your seat?")}</a>
          </p>`
    }`;
}
