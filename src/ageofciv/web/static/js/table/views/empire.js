// Draws a player's empire: three places for civilizations, and the wonders that they have built.

import { _, face } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { empireOf, isOnlyMine, seatOf, spaceOf } from "../core/state.js";
import { abilities, civCard, hit, tokensOn, wonderCard } from "./cards.js";
import { leaderFirst } from "./offers.js";
import { icon, times } from "./parts.js";

/** @import { View } from "../core/view.js" */

/** @param {View} v */
export function empire(v) {
  const { s, owner } = v;
  const { name, colour } = seatOf(s, owner);
  const { civs, room, wonders, techs, innovation, copies = [] } = empireOf(s, owner);
  /** @param {number} n */
  const place = (n) =>
    html`<div class="place">
      ${icon("civ")}<span>${_("Civilization {n}", { n: civs.length + n + 1 })}</span>
    </div>`;
  /** @param {[string, number]} copied */
  const copy = ([id, list]) =>
    html`<article class="card known" data-card=${id}>
      ${hit(v, face(id), false)}
      <h3>${_("Copy of {card}", { card: face(id).name })} ${tokensOn(v, id, owner)}</h3>
      ${abilities(v, face(id), face(id).lists[list], owner)}
    </article>`;
  /** @param {string} id */
  const tech = (id) => {
    const { card, abilities: list } = spaceOf(id, innovation);
    return html`<article class="card known" data-card=${card.id} data-space=${id}>
      ${hit(v, card, false)}
      <h3>${card.name}</h3>
      ${abilities(v, card, list, owner)}
    </article>`;
  };
  return html`<section id="empire" class="empire" data-colour=${colour}>
    <h2>
      ${icon("worker")}${isOnlyMine(s, owner) ? _("Your empire") : _("{who}’s empire", { who: name })}
      ${
        owner === v.me
          ? nothing
          : html`<button type="button" id="back" class="link" data-do="visit" data-value="">
              ${_("Back")}
            </button>`
      }
    </h2>
    <div class="cards">
      ${leaderFirst(v, owner).map((id) => civCard(v, id, owner))}${times(room, place)}
    </div>
    <div class="built" tabindex="0">
      ${copies.map(copy)}
      ${
        wonders.length + copies.length
          ? wonders.map((id) => wonderCard(v, id, owner))
          : html`<div class="place">${icon("wonder")}<span>${_("No wonder yet")}</span></div>`
      }
    </div>
    ${v.isWide || !techs.length ? nothing : html`<div class="known-techs">${techs.map(tech)}</div>`}
  </section>`;
}
