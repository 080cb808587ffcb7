// The one owner of selection, focus and the tooltip. It knows no rule: the server lists the choices.

import { all, byId, closest, prefersStillness } from "./dom.js";
import { hideTooltip, placeTooltip, showTooltip } from "./tooltip.js";

/** @import { Choice, Update } from "./types.js" */

const POINTABLE = "#table [data-piece], #table [data-card]";

/** @param {string} piece */
const elementOf = (piece) => all(`#table [data-piece="${piece}"]`)[0];

/**
 * Scroll, if none of these is in view above the dock.
 * @param {HTMLElement[]} elements
 */
export function bringIntoView(elements) {
  const floor = byId("dock").getBoundingClientRect().top;
  const boxes = elements.map((element) => element.getBoundingClientRect());
  if (boxes.every((box) => box.top >= 0 && box.bottom <= floor)) return;
  const behavior = prefersStillness() ? "instant" : "smooth";
  closest(elements[0] ?? null, "section")?.scrollIntoView({ behavior, block: "start" });
}

export class Selection {
  /** @type {Pick<Update, "choices" | "refusals">} */
  #offer = { choices: [], refusals: {} };
  /** The first piece of a two-piece move. */
  #held = "";
  /** The piece whose tooltip stays open. */
  #pinned = "";
  /** @type {HTMLElement | null} */
  #pointed = null;
  /** What the player last used: "keyboard", "touch", "mouse" or "pen". */
  #device = "";

  /**
   * @param {(move: string) => void} play
   * @param {() => void} undo
   */
  constructor(play, undo) {
    this.play = play;
    this.undo = undo;
    document.addEventListener("pointerdown", (event) => {
      this.#device = event.pointerType;
    });
    document.addEventListener("click", (event) => this.#click(event));
    // Not pointerover: a card that slides under a resting pointer should open nothing.
    document.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.#point(closest(event.target, POINTABLE));
    });
    document.documentElement.addEventListener("pointerleave", () => this.#point(null));
    document.addEventListener("focusin", ({ target }) => {
      this.#point(closest(target, ":focus-visible") && closest(target, POINTABLE));
    });
    document.addEventListener("keydown", (event) => {
      this.#device = "keyboard";
      if (event.key === "Escape") this.#dismiss();
    });
    for (const name of ["scroll", "resize"]) {
      addEventListener(name, () => this.#anchor && placeTooltip(this.#anchor), { passive: true });
    }
  }

  /**
   * Take up an update's choices, and keep whatever of the selection still makes sense.
   * @param {Pick<Update, "choices" | "refusals">} update
   */
  offer(update) {
    this.#offer = update;
    if (!update.choices.some((choice) => choice.pieces.includes(this.#held))) this.#held = "";
    if (this.#pinned && !elementOf(this.#pinned)) this.#pinned = "";
    if (!this.#pointed?.isConnected) this.#pointed = null;
    this.#show();
    // A keyboard player whose button has gone continues from the first choice.
    if (this.#device === "keyboard" && document.activeElement === document.body) {
      all("#table .is-legal")[0]?.focus();
    }
  }

  get #anchor() {
    return this.#pinned ? elementOf(this.#pinned) : this.#pointed;
  }

  /**
   * The choices that this piece is part of: with the held piece, if the two go together.
   * @param {string} piece
   */
  #choicesFor(piece) {
    const own = this.#offer.choices.filter((choice) => choice.pieces.includes(piece));
    return this.#pairsWithHeld(piece) ? own.filter((c) => c.pieces.includes(this.#held)) : own;
  }

  /** @param {string} piece */
  #pairsWithHeld(piece) {
    if (!this.#held || piece === this.#held) return false;
    const pair = [piece, this.#held];
    const isLegal = this.#offer.choices.some((c) => pair.every((p) => c.pieces.includes(p)));
    return isLegal || Boolean(this.#pairRefusal(piece));
  }

  /** @param {string} piece */
  #pairRefusal(piece) {
    const { refusals } = this.#offer;
    return refusals[`${this.#held} ${piece}`] ?? refusals[`${piece} ${this.#held}`];
  }

  /**
   * The choices that a click on this piece would play, or none if a second piece is needed.
   * @param {string} piece
   */
  #ready(piece) {
    const choices = this.#choicesFor(piece);
    const [first] = choices;
    if (!first || first.pieces.length === 1 || this.#pairsWithHeld(piece)) return choices;
    return choices.length === 1 && first.pieces[1] === piece ? choices : [];
  }

  /** @param {HTMLElement | null} element */
  #point(element) {
    if (element === this.#pointed) return;
    this.#pointed = element;
    if (!this.#pinned) this.#show();
  }

  /** @param {MouseEvent} event */
  #click({ target, detail }) {
    const move = closest(target, "#tooltip [data-move]")?.dataset.move;
    const element = closest(target, "#table [data-piece]");
    if (move) this.#commit(move);
    else if (element) this.#choose(element, detail);
    else if (closest(target, "#tooltip .close")) this.#dismiss();
    else if (!closest(target, "#tooltip")) this.#clear();
  }

  /**
   * @param {HTMLElement} element
   * @param {number} clicks 0 from the keyboard, 2 for the second click of a double click
   */
  #choose(element, clicks) {
    const piece = element.dataset.piece ?? "";
    if (clicks > 1 && this.#device !== "touch" && piece !== "undo") return;
    const ready = this.#ready(piece);
    const only = ready.length === 1 ? ready[0] : undefined;
    // By touch the first tap previews. The dock's buttons say what they do, and need none.
    const previewsFirst = only?.confirm || (this.#device === "touch" && !closest(element, "#dock"));
    if (piece === "undo" && !this.#offer.refusals.undo) {
      this.#clear();
      this.undo();
    } else if (only && (!previewsFirst || piece === this.#pinned)) {
      this.#commit(only.move);
    } else if (!ready.length && this.#choicesFor(piece).length) {
      this.#hold(piece === this.#held ? "" : piece);
    } else {
      this.#pinned = piece === this.#pinned ? "" : piece;
      this.#show();
      if (!clicks) all("#tooltip [data-move]")[0]?.focus();
    }
  }

  /** @param {string} piece */
  #hold(piece) {
    this.#clear();
    this.#held = piece;
    this.#pointed = null;
    this.#show();
    const partners = all("#table .is-partner");
    if (piece) bringIntoView(partners);
    if (this.#device === "keyboard") partners[0]?.focus();
  }

  /** @param {string} move */
  #commit(move) {
    this.#clear();
    this.play(move);
  }

  #dismiss() {
    const from = elementOf(this.#pinned || this.#held);
    if (this.#pinned) this.#pinned = "";
    else this.#held = "";
    from?.focus({ preventScroll: true });
    this.#pointed = null;
    this.#show();
  }

  #clear() {
    this.#held = this.#pinned = "";
    this.#pointed = null;
    this.#show();
  }

  #show() {
    const held = this.#held;
    const partners = this.#offer.choices.flatMap((c) => (c.pieces.includes(held) ? c.pieces : []));
    const legal = new Set(this.#offer.choices.flatMap((choice) => choice.pieces));
    if (!this.#offer.refusals.undo) legal.add("undo");
    byId("table").dataset.holding = held.split(":")[0];
    const anchor = this.#anchor;
    for (const element of all("#table [data-piece]")) {
      const piece = element.dataset.piece ?? "";
      element.classList.toggle("is-legal", legal.has(piece));
      element.classList.toggle("is-selected", piece === held || piece === this.#pinned);
      element.classList.toggle("is-partner", piece !== held && partners.includes(piece));
      element.ariaPressed = piece === held ? "true" : null;
      // A screen reader hears what the glow and the tooltip show.
      const notes = [legal.has(piece) && "glow", element === anchor && "tooltip-text"];
      const ids = notes.filter(Boolean).join(" ");
      if (ids) element.setAttribute("aria-describedby", ids);
      else element.removeAttribute("aria-describedby");
    }
    const piece = anchor?.dataset.piece ?? "";
    if (!anchor || (held && piece === held)) return hideTooltip();
    const refusal = this.#pairRefusal(piece) ?? this.#offer.refusals[piece] ?? "";
    showTooltip(anchor, { choices: this.#ready(piece), refusal, isPinned: Boolean(this.#pinned) });
  }
}
