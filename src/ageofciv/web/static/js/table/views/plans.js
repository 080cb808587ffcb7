// Compares the turns that the player has tried out, and offers to play one.

import { _ } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { store } from "../core/store.js";
import { named, wouldBe } from "./forecast.js";
import { icon, nounLabel } from "./parts.js";

/** @import { Dialog, TurnOutcome, Tried } from "../types.js" */

const NOUNS = /** @type {const} */ (["point", "coin", "worker", "shield"]);

/** @param {Extract<Dialog, {kind: "plans"}>} dialog */
export function plans({ plans: all, isStale }) {
  const endings = all?.flatMap(({ ending }) => ending ?? []) ?? [];
  return html`<h2>${_("The turns that you tried")}</h2>
    ${
      all
        ? html`<ol id="tried" class="tried">
            ${all.map((each, n) => plan(each, n, endings, isStale))}
          </ol>`
        : html`<p>${_("Thinking…")}</p>`
    }
    <p>
      <button type="button" id="try-another" class="button" data-do="try-afresh">
        ${_("Try another")}
      </button>
    </p>
    <p class="remark">
      ${icon("at-end")} ${_("If the game ended now")} · ${_("A gold number is the highest of these turns.")}
    </p>`;
}

/**
 * @param {Tried} tried
 * @param {number} n
 * @param {TurnOutcome[]} endings Those of all the plans.
 * @param {boolean} isStale Whether the game may have changed since the plan was worked out.
 */
function plan({ seat, moves, labels, dropped, ending }, n, endings, isStale) {
  const value = JSON.stringify(moves);
  /** @type {(action: string, label: unknown, style?: string) => unknown} */
  const button = (action, label, style = "button") =>
    html`<button
      type="button"
      class=${style}
      data-do=${action}
      data-value=${value}
      aria-describedby="tried-${n}"
      ?disabled=${isStale}
    >
      ${label}
    </button>`;
  const canPlay = ending && store.real.you?.is_my_turn;
  const play = button("play-tried", _("Play this turn"), "button primary");
  const refusal = html`<p class="refusal">${dropped ?? _("This turn is not finished.")}</p>`;
  return html`<li>
    <ol id="tried-${n}" class="steps">
      ${labels.map((label) => html`<li>${label}</li>`)}
    </ol>
    ${button("drop-tried", icon("bin", _("Discard")), "plain")}
    <div class="ending">
      ${ending ? [counts(ending, endings), fates(ending, seat)] : refusal}
    </div>
    <p class="pair">
      ${button("try-again", _("Change"))}${canPlay ? play : nothing}
    </p>
  </li>`;
}

/**
 * @param {TurnOutcome} ending
 * @param {TurnOutcome[]} endings
 */
function counts(ending, endings) {
  /** @type {(key: Exclude<keyof TurnOutcome, "perils">, picture: unknown) => unknown} */
  const count = (key, picture) => {
    const all = endings.map((each) => each[key]);
    const isBest = ending[key] === Math.max(...all) && ending[key] > Math.min(...all);
    return html`<li class=${isBest ? "is-best" : ""} data-count=${key}>${picture}<b>${ending[key]}</b></li>`;
  };
  return html`<ul class="totals">
    ${count("projected", icon("at-end", _("If the game ended now")))}
    ${NOUNS.map((noun) => count(`${noun}s`, icon(noun, nounLabel(noun))))}
  </ul>`;
}

/**
 * Tell of the nearest war or plague, or of both if they come together.
 * @param {TurnOutcome} ending
 * @param {number} seat
 */
function fates({ perils }, seat) {
  const nearest = Math.min(...Object.values(perils).map(({ round }) => round));
  return /** @type {const} */ (["war", "plague"]).map((peril) => {
    const { round, fates: all = [] } = perils[peril] ?? {};
    const fate = all[seat];
    return fate && round === nearest
      ? html`<p class="fate">${named(peril, round)} <b class=${fate}>${wouldBe(peril, fate)}</b></p>`
      : nothing;
  });
}
