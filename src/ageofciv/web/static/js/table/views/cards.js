// Adds to the drawing of a card what it has at the table: buttons, pawns, and its present costs and gains.

import { drawAbility, drawCard, unenforced } from "../../cards/drawing.js";
import { _, face } from "../core/faces.js";
import { html, keyed, nothing } from "../core/lit.js";
import { empireOf, playerOf, seatOf, seatsOf } from "../core/state.js";
import { store } from "../core/store.js";
import { amount, classes, gains, pawn, price } from "./parts.js";

/** @import { Ability, Amounts, Face } from "../types.js" */
/** @import { View } from "../core/view.js" */
/**
 * Abilities belong to a seat, to everyone, or to nobody yet.
 * @typedef {number | "all" | null} Holder
 */

/**
 * @param {View} v
 * @param {string} piece
 */
export const pieceClasses = (v, piece) =>
  classes({
    "is-legal": v.legal.has(piece),
    "is-selected": store.selected === piece,
    "is-queued": store.queued.includes(piece),
    "is-guided": v.guided.has(piece) && store.selected !== piece,
  });

/**
 * @param {View} v
 * @param {string} piece
 */
export const describedBy = (v, piece) => (v.legal.has(piece) ? "glow preview" : "preview");

/**
 * Draw the button that covers a card. It is a piece if the card is on offer, and else opens the
 * card.
 * @param {View} v
 * @param {Face} card
 * @param {boolean} isOffered
 */
export function hit(v, { id, name }, isOffered, label = name) {
  const piece = `card:${id}`;
  return isOffered
    ? html`<button
        type="button"
        class="hit ${pieceClasses(v, piece)}"
        data-piece=${piece}
        aria-label=${label}
        aria-describedby=${describedBy(v, piece)}
      ></button>`
    : html`<button
        type="button"
        class="hit"
        data-do="read"
        aria-label=${label}
        aria-describedby="preview"
      ></button>`;
}

/**
 * @param {View} v
 * @param {Face} card
 * @param {Ability} ability
 * @param {Holder} holder
 */
export function abilityOf(v, card, ability, holder) {
  const { s } = v;
  const { number = -1, piece = "" } = ability;
  const seat = holder === "all" ? v.me : holder;
  const cost = seat === null ? undefined : playerOf(s, seat).costs[number];
  const now = seat === null ? undefined : playerOf(s, seat).yields[number];
  const isPlaced = (holder === "all" || holder === s.turn.seat) && s.turn.used.includes(number);
  const isNews = now && ability.is_foreseen && !isPlaced && String(now) !== String(ability.printed);
  const inAll = seat === v.me && v.choices.find(({ pieces }) => pieces[0] === piece)?.in_all;
  const own = !isNews && ability.printed;
  // Beside a gain that is printed, the bonus alone says as much, and takes less room.
  const bonus = inAll && own && /** @type {Amounts} */ (inAll.map((n, nth) => n - (own[nth] ?? 0)));
  const total = inAll ? [_("in all"), " ", gains(inAll)] : isNews && ["= ", gains(now)];
  const gain = bonus ? gains(bonus) : total;
  const spent = classes({
    "is-spent": !isPlaced && (now === null || (ability.is_past && holder !== null)),
  });
  const label = _("{label}: {text}", { label: card.name, text: ability.text });
  /** @param {unknown} inside */
  const button = (inside) =>
    html`<button
      type="button"
      class="slot ${spent} ${pieceClasses(v, piece)}"
      data-piece=${piece}
      ?data-repeats=${ability.is_free_action}
      aria-label=${label}
      aria-describedby=${describedBy(v, piece)}
    >
      ${inside}
    </button>`;
  // The price on a technology or a wonder includes the slot's, so this is the whole of it too.
  const range = seat === null ? undefined : empireOf(s, seat).slot_prices[number];
  return drawAbility(ability, {
    state: spent,
    workers: cost?.[0],
    coins: range ? [...new Set(range)].join("–") : cost?.[1],
    pawn: isPlaced ? pawn(seatOf(s, s.turn.seat).colour) : nothing,
    gain,
    button: seat === v.me ? button : undefined,
  });
}

/**
 * Say whether a civilization's ability is its main or its legacy, where the two are shown together.
 * @param {Face} card
 * @param {Ability} ability
 */
export const listTag = (card, ability) =>
  card.kind === "civ"
    ? html`<span class="tag list-tag">${card.lists[0]?.includes(ability) ? _("Main") : _("Legacy")}</span>`
    : nothing;

/**
 * @param {View} v
 * @param {Face} card
 * @param {Ability[] | undefined} list
 * @param {Holder} holder
 */
export function abilities(v, card, list, holder) {
  const isLast = list === card.lists.at(-1);
  const firsts = card.lists.flatMap((part) => list?.find((each) => part.includes(each)) ?? []);
  /** @param {Ability} each */
  const tagged = (each) => [
    firsts.length > 1 && firsts.includes(each) ? listTag(card, each) : nothing,
    abilityOf(v, card, each, holder),
  ];
  return html`<div class="abilities">${list?.map(tagged)}${isLast ? unenforced(card) : nothing}</div>`;
}

/**
 * @param {View} v
 * @param {string} id
 * @param {number | null} seat
 */
export function tokensOn(v, id, seat) {
  const tokens = seat === null ? 0 : playerOf(v.s, seat).tokens[id];
  return tokens ? html`<span class="tokens">${amount("token", tokens)}</span>` : nothing;
}

/**
 * Draw a civilization, in the market or in a player's empire.
 * @param {View} v
 * @param {string} id
 * @param {number | null} seat
 */
export function civCard(v, id, seat, coins = 0) {
  const card = face(id);
  const isLegacy = seat !== null && !empireOf(v.s, seat).mains.includes(id);
  const bonus = coins
    ? html`<span class="bonus" role="img" aria-label=${_("Bonus coins: {n}", { n: coins })}
        >${amount("coin", `+${coins}`)}</span
      >`
    : nothing;
  return keyed(
    id,
    drawCard(card, {
      state: isLegacy ? "legacy-only" : "",
      button: hit(v, card, seat === null),
      mark: [tokensOn(v, id, seat), bonus],
      abilities: (list) => abilities(v, card, list, seat),
    }),
  );
}

/**
 * Show what the player would pay for a card: on the selected slot, or else on the cheapest.
 * @param {View} v
 * @param {Face} card
 * @param {number} seat
 */
export function priceTag(v, card, seat) {
  const choices = seat === v.me ? (v.aimed.length ? v.aimed : v.choices) : [];
  const offers = choices.filter(({ pieces }) => pieces[1] === `card:${card.id}`);
  const usual = empireOf(v.s, seat).prices[card.id] ?? card.price;
  const coins = offers.length ? Math.min(...offers.map((each) => each.price ?? 0)) : usual;
  return price(coins, classes({ "is-short": coins > playerOf(v.s, seat).coins }));
}

/**
 * @param {View} v
 * @param {string} id
 * @param {number | null} seat The seat of the wonder's builder.
 */
export function wonderCard(v, id, seat) {
  const card = face(id);
  const holder = seatsOf(v.s).find((each) => empireOf(v.s, each).reserved.includes(id));
  const { name, colour } = seatOf(v.s, holder ?? 0);
  const reserved = html`<span
    class="tokens"
    role="img"
    aria-label=${_("Reserved by {who}", { who: name })}
    >${pawn(colour)}</span
  >`;
  const marks = html`${priceTag(v, card, v.me)}${holder === undefined ? nothing : reserved}`;
  return drawCard(card, {
    button: hit(v, card, seat === null),
    mark: seat === null ? marks : tokensOn(v, id, seat),
    abilities: (list) => abilities(v, card, list, seat),
  });
}
