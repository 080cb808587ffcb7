// Reads the server's state, and applies its updates and its outcomes. No rule is known here.

import { face } from "./faces.js";

/** @import { Ability, Choice, Empire, Face, Player, Seat, State, Update } from "../types.js" */

/**
 * @param {Update} update
 * @param {State} [state] The state before the update. A first update has none.
 */
export function updated({ log, ...sections }, state) {
  const kept = state?.steps.slice(0, log?.start) ?? [];
  const steps = [...kept, ...(log?.steps ?? [])];
  return /** @type {State} */ ({ ...state, stalled_in: undefined, ...sections, steps });
}

/**
 * Return the position after a choice, which is shown until the server confirms it.
 * @param {State} s
 * @param {Choice} choice
 * @returns {State}
 */
export function after(s, { outcome }) {
  const { seat } = s.turn;
  const empire = { ...empireOf(s, seat), ...outcome.empire };
  return {
    ...s,
    turn: { ...s.turn, ...outcome.turn, ...(outcome.ends_turn && { phase: "ended" }) },
    market: s.market.map((offer) =>
      offer.id && empire.civs.includes(offer.id) ? { id: null, coins: 0 } : offer,
    ),
    [`player${seat}`]: { ...playerOf(s, seat), ...outcome.player },
    [`empire${seat}`]: outcome.empire ? empire : empireOf(s, seat),
  };
}

/** @type {(s: State, seat: number) => Player} */
export const playerOf = (s, seat) => /** @type {Player} */ (s[`player${seat}`]);

/** @type {(s: State, seat: number) => Empire} */
export const empireOf = (s, seat) => /** @type {Empire} */ (s[`empire${seat}`]);

/** @type {(s: State, seat: number) => Seat} */
export const seatOf = (s, seat) => /** @type {Seat} */ (s.table.seats[seat]);

/** @param {State} s */
export const seatsOf = (s) => [...s.table.seats.keys()];

/** @param {State} s */
export const isOver = (s) => Boolean(s.result) && !s.table.is_running;

/** Tell whether a puzzle’s turn has been played or given up. @param {State} s */
export const isAnswered = (s) => Boolean(s.table.puzzle) && !s.table.is_running;

/** @param {State} s */
export const eventOf = (s) => s.deal.arrivals.find(({ round }) => round === s.turn.round)?.event;

/**
 * Return what lies on a technology's space: its own face, or a part of the special technology over
 * it.
 * @param {string} tech
 * @param {string | null} innovation
 * @returns {{card: Face, abilities: Ability[]}}
 */
export function spaceOf(tech, innovation) {
  const nth = innovation ? (face(innovation).covers?.indexOf(tech) ?? -1) : -1;
  const card = face(innovation && nth >= 0 ? innovation : tech);
  return { card, abilities: card.lists[Math.max(nth, 0)] ?? [] };
}

/**
 * List the abilities that a player's cards show, card by card.
 * @param {State} s
 * @param {number} seat
 */
export function holdingsOf(s, seat) {
  const { civs, mains, techs, innovation, wonders, copies } = empireOf(s, seat);
  const event = eventOf(s);
  /** @param {string} id */
  const held = (id) => {
    const card = face(id);
    return {
      card,
      abilities: card.lists.slice(card.kind === "civ" && !mains.includes(id) ? 1 : 0).flat(),
    };
  };
  const others = [...wonders, ...(event ? [event] : [])];
  const copied = copies.map(([id, list]) => ({
    card: face(id),
    abilities: face(id).lists[list] ?? [],
  }));
  return [
    ...civs.map(held),
    ...techs.map((id) => spaceOf(id, innovation)),
    ...others.map(held),
    ...copied,
  ];
}

/**
 * Return the round in which the tile comes to this card, if that is still ahead.
 * @param {State} s
 * @param {string} id
 */
export const arrivalOf = (s, id) =>
  s.deal.arrivals.find(({ card, round }) => card === id && round > s.turn.round)?.round;

/**
 * Tell whether a seat is the viewer's only one. Its name may be “You”, which takes no “’s”.
 * @type {(s: State, seat: number) => boolean}
 */
export const isOnlyMine = (s, seat) =>
  seatOf(s, seat).is_mine && s.table.seats.filter((each) => each.is_mine).length === 1;
