// This is the only drawing of a card and of the technology board, for screens, paper and images.

import { html, keyed, nothing, svg, unsafeHTML } from "../table/core/lit.js";
import { _ } from "../words.js";

/** @import { Ability, Face } from "../table/types.js" */
/**
 * The table and the print page add these to a card.
 * @typedef {object} Extras
 * @property {string} [state] Classes. With `legacy-only`, a civilization shows no main.
 * @property {unknown} [button] It covers the card.
 * @property {unknown} [mark] It replaces the price, or an action's perils.
 * @property {(list: Ability[]) => unknown} [abilities] It draws the abilities in play.
 * @property {Face} [space] The technology whose place on a board the card takes.
 * @property {boolean} [isPrinted] Paper has the sentences and the note too.
 * @property {unknown} [after]
 */

/** @type {<T>(n: number, draw: (index: number) => T) => T[]} */
export const times = (n, draw) => Array.from({ length: n }, (_each, index) => draw(index));

/**
 * An icon with no label is decoration.
 * @param {string} name
 */
export const icon = (name, label = "") =>
  html`<svg class="icon icon-${name}" role=${label ? "img" : nothing} aria-label=${label || nothing}
    aria-hidden=${label ? nothing : "true"}><use href="#icon-${name}"></use></svg>`;

/** @param {number | string} coins */
export const price = (coins, more = "") =>
  html`<span class="price ${more}" role="img" aria-label=${_("Price in coins: {n}", { n: coins })}
    >${coins}</span>`;

/** @type {(card: Face, more?: unknown) => unknown} */
export const picture = (card, more = nothing) =>
  html`<header class="art">
    ${keyed(card.id, html`<img src=${card.picture} alt="" decoding="async" fetchpriority="low" draggable="false" />`)}
    <h3 class=${card.has_long_name ? "long" : ""}>${card.name}</h3>
    ${more}
  </header>`;

/**
 * @param {Face} card
 * @param {boolean} isAhead Whether the card can still bring its perils.
 */
export function perils(card, isAhead) {
  /** @type {(name: string, label: string) => unknown} */
  const peril = (name, label) =>
    html`<span class="peril ${name} ${isAhead ? "" : "is-spent"}">${icon(name, isAhead ? label : "")}</span>`;
  return [
    card.war ? peril("war", _("War")) : nothing,
    card.plague ? peril("plague", _("Plague")) : nothing,
  ];
}

/** @param {Face} card */
export const unenforced = ({ text }) =>
  text
    ? html`<p class="free-text"><span class="tag">${_("Not enforced")}</span> ${text}</p>`
    : nothing;

/**
 * Draw an ability as it is printed, or with what it costs and gives in play.
 * @param {Ability} ability
 * @param {{state?: string, workers?: number, coins?: number | string, pawn?: unknown, gain?: unknown,
 *   button?: (inside: unknown) => unknown}} play
 */
export function drawAbility(ability, { state = "", workers, coins, pawn, gain, button } = {}) {
  const { slot } = ability;
  const effect = html`<span class="effect"
    >${unsafeHTML(ability.html)}${gain ? html` <span class="now">${gain}</span>` : nothing}</span>`;
  if (button && ability.is_free_action)
    return button(html`<span class="free">${icon("step")}</span>${effect}`);
  if (!slot) return html`<p class=${state}>${effect}</p>`;
  const ring = () => html`<span class="ring ${slot.colour}">${pawn}</span>`;
  const due = coins ?? slot.price;
  const inside = html`<span class="rings"
    >${times(workers ?? slot.workers, ring)}${due ? price(due) : nothing}</span>${effect}`;
  if (button) return button(inside);
  return html`<div class="slot ${state}" role="img" aria-label=${ability.text}>${inside}</div>`;
}

/** @type {(list: Ability[], isPrinted?: boolean) => unknown} */
function printedAbilities(list, isPrinted) {
  const words = isPrinted && list.map(({ text }) => text).join(" ");
  return html`<div class="abilities">
    ${list.map((each) => drawAbility(each))}${words ? html`<p class="in-words">${words}</p>` : nothing}
  </div>`;
}

/**
 * @param {Face} card
 * @param {Extras} extras
 */
export function drawCard(card, extras = {}) {
  const { state = "", space, isPrinted } = extras;
  const kind = space ? "tech" : card.kind === "permanent" ? "action" : card.kind;
  const isAtRest = !extras.abilities;
  const draw = extras.abilities ?? ((list) => printedAbilities(list, isPrinted));
  const [first = [], second = []] = card.lists;
  const { workers = 0, price: coins, column, row = 1 } = space ?? card;
  let mark = extras.mark ?? (coins ? price(coins) : nothing);
  let body;
  if (kind === "civ") {
    const hasMain = !state.includes("legacy-only");
    const people = html`<span class="people" role="img" aria-label=${_("Workers: {n}", { n: workers })}
      >${times(workers, () => icon("worker"))}</span>`;
    mark = [hasMain ? people : nothing, mark];
    // The region is on the legacy, which stays in sight when the card is tucked under another.
    const origin =
      isAtRest && card.origin ? html`<bdi class="origin">${card.origin}</bdi>` : nothing;
    body = html`${hasMain ? html`<div class="main"><span class="tag">${_("Main")}</span>${draw(first)}</div>` : nothing}
      <div class="legacy"><span class="tag">${_("Legacy")}${origin}</span>${draw(second)}</div>`;
  } else if (kind === "innovation") {
    body = html`<small>↑ ${card.top_name}</small>${draw(second)}${draw(first)}`;
  } else {
    body = draw(space && card.covers?.[1] === space.id ? second : first);
  }
  if (kind === "action")
    mark = html`<span class="perils">${extras.mark ?? perils(card, true)}</span>`;
  const note = isPrinted && card.note ? html`<p class="note">${card.note}</p>` : nothing;
  return html`<article class="card ${kind} ${state}" data-card=${card.id}
    data-region=${kind === "civ" ? (card.region ?? "") : nothing} data-hue=${column ?? nothing}
    data-space=${space?.id ?? nothing} .style=${space ? `grid-area: ${4 - row} / ${column}` : ""}>
    ${extras.button}${kind === "tech" ? [picture(card), mark] : picture(card, mark)}
    ${body}${isAtRest ? [note, unenforced(card)] : nothing}${extras.after}
  </article>`;
}

/**
 * Draw a technology board. Its arrows cross the gaps between the rows, so no card hides one.
 * @param {Pick<Face, "id" | "column" | "row" | "arrows">[]} techs
 * @param {unknown} spaces The cards on it.
 * @param {{columns?: number, colour?: number, owned?: string[]}} play
 */
export function drawBoard(techs, spaces, { columns, colour, owned = [] } = {}) {
  const across = columns ?? Math.max(1, ...techs.map(({ column = 1 }) => column));
  /** @param {number} column */
  const x = (column) => `${((column - 0.5) * 100) / across}%`;
  /** @type {(id: string, to: number) => unknown} */
  const arrow = (id, to) => {
    const from = techs.find((each) => each.id === id)?.column ?? to;
    // Arrows that come from further away end further apart, so that their heads do not meet.
    const lean = from === to ? 0 : Math.sign(to - from) * (0.16 + 0.16 / Math.abs(to - from));
    return svg`<line class=${owned.includes(id) ? "is-lit" : ""}
      x1=${x(from + lean)} y1="100%" x2=${x(to - lean)} y2="0"></line>`;
  };
  /** @param {number} row */
  const arrowsInto = (row) =>
    techs.flatMap(
      (to) => (to.row === row && to.arrows?.map((id) => arrow(id, to.column ?? 1))) || [],
    );
  /** @param {string} id */
  const head = (id) => svg`<marker id=${id} viewBox="0 0 10 10" refX="8.5" refY="5" orient="auto"
    markerUnits="userSpaceOnUse" markerWidth="12" markerHeight="12"><path d="M0 0L10 5L0 10L2 5z"></path></marker>`;
  return html`<div class="tree" .style=${`--columns: ${across}`} data-colour=${colour ?? nothing}>
    ${spaces}
    <svg class="paths" aria-hidden="true">${head("head")}${head("lit-head")}${arrowsInto(2)}</svg>
    <svg class="paths" aria-hidden="true">${arrowsInto(3)}</svg>
  </div>`;
}
