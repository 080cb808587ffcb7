// Says whose turn it is and what to do, in sentences.

import { _, sentences } from "../core/faces.js";
import { isAnswered, isOver, seatOf } from "../core/state.js";
import { store } from "../core/store.js";
import { question } from "./decision.js";
import { isDisconnected } from "./seats.js";

/** @import { State } from "../types.js" */
/** @import { View } from "../core/view.js" */

const MAX_REPLAY_LINES = 3;

/** @param {State} s */
export function headline(s) {
  const { seats, has_begun, is_paused } = s.table;
  if (!has_begun) return _("Waiting for players");
  if (s.better) return _("Better: {plan}", { plan: s.better.steps.join(" → ") });
  if (s.best) return _("The best plan");
  if (isAnswered(s)) return store.answer?.sheet?.title ?? _("Puzzle");
  if (store.replay)
    return _("Move {n} of {all}", { n: s.steps.length, all: store.replay.stops.at(-1) ?? 0 });
  if (isOver(s)) return _("The game is over");
  if (s.tried)
    return s.you?.is_my_turn ? _("Trying out this turn") : _("Trying out your next turn");
  const isAlone = seats.filter((seat) => seat.is_mine).length === 1;
  if (s.result)
    return isAlone && s.result.winners.some((n) => seats[n]?.is_mine)
      ? _("You won")
      : s.result.title;
  if (is_paused) return _("Paused");
  if (isAlone && seats[s.turn.seat]?.is_mine && !s.you?.is_my_turn)
    return _("A bot’s turn, for you");
  return s.you?.is_my_turn && isAlone
    ? _("Your turn")
    : _("{who}’s turn", { who: seatOf(s, s.turn.seat).name });
}

/** @param {View} v */
export function advice(v) {
  const { s } = v;
  if (store.replay) return s.better ? s.better.reasons[0] : replayAdvice(s);
  if (isAnswered(s)) return s.best?.join(" → ") ?? store.answer?.sheet?.standing;
  if (s.table.is_barred) return _("The host removed you from this table.");
  if (isOver(s)) return store.uncounted ? _("Final scoring") : s.result?.title;
  const own = s.result ? "" : absenceText(s);
  if (store.pending) return own;
  if (v.canMove) return sentences([own, turnAdvice(v)]);
  if (s.tried) return _("That is how your turn would end.");
  if (s.table.is_paused) return _("Everyone is away. The game goes on when someone returns.");
  const mover = seatOf(s, s.turn.seat);
  if (!own && isDisconnected(mover)) return _("{who} is disconnected.", { who: mover.name });
  const latest = s.steps
    .filter(({ seat, round }) => seat === s.turn.seat && round === s.turn.round)
    .flatMap(({ lines }) => lines)
    .findLast(({ kind }) => kind && kind !== "ended");
  return own || (latest?.text ?? _("Waiting for their move."));
}

/** Say that the player is away. On a shared screen, the text names the person. @param {State} s */
function absenceText(s) {
  const mine = s.table.seats.filter((seat) => seat.is_mine);
  const away = mine.find((seat) => seat.away);
  if (!away) return "";
  if (away.away === "removed") return _("The host removed you from this table.");
  if (away.away === "resigned") return _("You resigned. A bot plays your seat.");
  if (mine.length > 1) return _("A bot is playing for {who}.", { who: away.name });
  const why =
    away.away === "clock"
      ? _("Your time ran out, so a bot is playing for you.")
      : _("A bot is playing for you while you are away.");
  return sentences([why, _("Take your seat back to play on."), s.table.stand_in_rule]);
}

/** Say why the player cannot move now. @param {State} s */
export const whyNotNow = (s) =>
  (isAnswered(s) && _("A puzzle is one turn, and that is over.")) ||
  absenceText(s) ||
  _("It is {who}’s turn.", { who: seatOf(s, s.turn.seat).name });

/** @param {View} v */
function turnAdvice({ s, choices }) {
  /** @param {string} verb */
  const can = (verb) => choices.some(({ move }) => move.startsWith(verb));
  if (s.turn.phase === "dawn")
    return can("pass")
      ? _("Dawn: choose a civilization to rise as or annex, or pass.")
      : _("Dawn: choose your first civilization from the market.");
  if (s.turn.phase === "deciding") return question(s);
  if (s.turn.phase === "choosing") return _("Your turn is ending. You may make an exchange.");
  if (can("place"))
    return can("rest")
      ? _("Place a worker on a glowing slot, or rest.")
      : _("Place another worker, or end your turn.");
  if (can("use")) return _("You can still use a free action, or end your turn.");
  return can("rest")
    ? _("You can place no worker. Rest, or end your turn.")
    : _("Nothing more to place. End your turn, or undo.");
}

/** @param {State} s */
function replayAdvice(s) {
  if (s.result) return s.result.title;
  if (s.whole_turn) return _("This turn: {plan}", { plan: s.whole_turn.join(" → ") });
  const lines = s.steps.at(-1)?.lines.filter(({ kind }) => kind !== "round");
  if (!lines) return _("Step with the buttons, or with ← and →. Shift steps a turn.");
  const told = lines.slice(0, MAX_REPLAY_LINES).map(({ text }) => text);
  return sentences([...told, lines.length > told.length && _("The log has the rest.")]);
}
