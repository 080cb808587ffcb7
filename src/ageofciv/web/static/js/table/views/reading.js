// Shows a card in whole sentences, and the key to the icons on its face.

import { picture, unenforced } from "../../cards/drawing.js";
import { _, face, faces, sentences } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { arrivalOf, empireOf, seatsOf, spaceOf } from "../core/state.js";
import { idOf } from "../core/view.js";
import { priceTag } from "./cards.js";
import { amount, icon, price } from "./parts.js";

/** @import { Ability, Face, State } from "../types.js" */
/** @import { View } from "../core/view.js" */

/**
 * Return the lists of abilities that count, each under its heading.
 * @param {State} s
 * @param {Face} card
 * @param {string} space The technology that was asked about, if the card covers one.
 * @returns {{heading: string, list: Ability[], isOff?: boolean}[]}
 */
function listsOf(s, card, space) {
  const [first = [], second = []] = card.lists;
  if (card.kind === "civ") {
    const holder = seatsOf(s)
      .map((seat) => empireOf(s, seat))
      .find(({ civs }) => civs.includes(card.id));
    const isOff = holder && !holder.mains.includes(card.id);
    const heading = isOff ? _("Main (does not apply)") : _("Main");
    return [
      { heading, list: first, isOff },
      { heading: _("Legacy"), list: second },
    ];
  }
  const covered = card.covers?.includes(space) ? [space] : [...(card.covers ?? [])].reverse();
  /** @param {string} id */
  const over = (id) => ({
    heading: _("In place of {card}", { card: face(id).name }),
    list: spaceOf(id, card.id).abilities,
  });
  return card.covers ? covered.map(over) : [{ heading: "", list: first }];
}

/**
 * @param {View} v
 * @param {Face} card
 * @param {string} piece
 */
export function inSentences(v, card, piece) {
  const lists = listsOf(v.s, card, idOf(piece)).filter(({ list, isOff }) => list.length && !isOff);
  return lists.map(
    ({ heading, list }) =>
      html`${heading ? html`<span class="tag">${heading}</span>` : nothing}
      ${sentences(list.map(({ text }) => text))} `,
  );
}

/**
 * @param {View} v
 * @param {Face} card
 */
function remarksOn({ s, owner }, card) {
  const round =
    arrivalOf(s, card.id) ?? s.deal.arrivals.find(({ event }) => event === card.id)?.round;
  const { innovation } = empireOf(s, owner);
  const below = card.arrows?.map((id) => spaceOf(id, innovation).card.name) ?? [];
  const anyOf = new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" });
  return [
    card.kind === "action" &&
      round &&
      _("The tile comes to {card} in round {round}.", { card: card.name, round }),
    card.war &&
      (round
        ? _("When the tile moves onto this card, there is a war.")
        : _("Its sword can no longer bring a war.")),
    card.plague &&
      (round
        ? _("When the tile moves onto this card, there is a plague.")
        : _("It can no longer bring a plague.")),
    card.kind === "event" &&
      _("Every player gains this as round {round} begins, and keeps it for that round.", {
        round: round ?? "",
      }),
    card.covers && _("Each half works only once you have researched its space."),
    below.length && _("Needs your cube on {below}.", { below: anyOf.format(below) }),
  ].map((text) => (text ? html`<p class="remark">${text}</p>` : nothing));
}

/**
 * @param {View} v
 * @param {string} id
 * @param {string} space
 */
export function reading(v, id, space) {
  const card = face(id);
  const priced = face(space || id);
  const { techs, prices } = empireOf(v.s, v.owner);
  const isForSale = priced.id in prices && !techs.includes(priced.id);
  const mark = isForSale
    ? priceTag(v, priced, v.owner)
    : card.workers
      ? html`<span class="bonus">${amount("worker", card.workers)}</span>`
      : card.covers && !space
        ? price(card.price)
        : nothing;
  return html`<article class="reading" data-region=${card.region ?? nothing}>
    ${picture(card, mark)}
    <p class="facts">${[card.kind_name, card.origin].filter(Boolean).join(" · ")}</p>
    ${listsOf(v.s, card, space).map(
      ({ heading, list, isOff }) =>
        html`<div class="sentences ${isOff ? "is-off" : ""}">
          ${
            heading && list.length ? html`<span class="tag">${heading}</span>` : nothing
          }${list.map(({ text }) => html`<p>${text}</p>`)}
        </div>`,
    )}
    ${unenforced(card)}
    ${
      isForSale
        ? html`<p class="remark">
            ${_(
              "The price shown is all that you would pay: " +
                "the printed price of {n} plus the slot’s coins, less your discounts.",
              { n: priced.price },
            )}
          </p>`
        : nothing
    }
    ${remarksOn(v, card)} ${card.note ? html`<p class="note">${card.note}</p>` : nothing}
  </article>`;
}

export function key() {
  const rows = [
    [
      html`<span class="ring white"></span>`,
      _("A white slot: the worker comes back at the end of your turn."),
    ],
    [html`<span class="ring red"></span>`, _("A red slot: the worker goes to the supply.")],
    [
      price(2),
      _(
        "All the coins that you would pay now. On a technology or a wonder, it includes the slot’s coins.",
      ),
    ],
    [html`<span class="now">= ${amount("coin", "+3")}</span>`, _("What it would give you now.")],
    [
      html`<span class="now">${amount("point", "+1")}</span>`,
      _("What other abilities would add if you used the slot now."),
    ],
    [
      html`<span class="now">${_("in all")}</span>`,
      _("What the slot would give you now, with the abilities that it sets off."),
    ],
    [
      html`<i class="dot"></i>`,
      _("A special technology that you can buy, or moves that you missed."),
    ],
    [
      html`<span class="free">${icon("step")}</span>`,
      _("A free action: press it in your turn. It takes no worker."),
    ],
    ...faces.key.map(([name, meaning]) => [icon(name), meaning]),
  ];
  return html`<h2>${_("Key to the icons")}</h2>
    <dl id="key" class="key">
      ${rows.map(
        ([sign, meaning]) =>
          html`<dt>${sign}</dt>
            <dd>${meaning}</dd>`,
      )}
    </dl>
    <p class="remark">
      ${sentences([
        _(
          "“Per” counts what you have, unless the card says whose, and spends nothing. Fractions are rounded down.",
        ),
        _("These are the usual rules, and a card can change them."),
        _("To read any card, press and hold it, click it with the right button, or press R."),
      ])}
    </p>`;
}
