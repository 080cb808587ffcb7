"""Anybody can count the last turn out, since nothing comes after it to be judged."""

from typing import NamedTuple

from ageofciv import engine
from ageofciv.engine import constants as c

MOST_TRIES = 2000  # which covers most turns whole, and takes the plain engine under a second
LENGTH_SHARE = 3  # The lines of one length get a third of the tries that are left.


class Count(NamedTuple):
    move: int
    points: int  # with which the player would end the game


class _Line(NamedTuple):
    promise: int
    reached: engine.State
    first: int | None


def count_out(s: engine.State, moves: list[int]) -> Count:
    """Find which of these moves begins the shortest line to the player's best final score.

    A turn with too many lines is still followed to its end, along those that promise most.
    """
    start, ended = s.copy(), s.copy()
    engine.forget_deck(start)
    seat, seen, left = s.seat, set[int](), MOST_TRIES
    best_move, best = c.END, (-c.MAX_AMOUNT - 1, 0, 0)
    lines = [_Line(0, start, None)]
    while lines and left > 0:
        shorter, lines, kept = lines, [], left - left // LENGTH_SHARE
        for _, here, first in sorted(shorter, key=lambda line: -line.promise):
            # The moves that stop are listed last, and should win a tie.
            for move in reversed(moves if first is None else engine.legal_moves(here)):
                after, left = here.copy(), left - 1
                engine.apply(after, move)
                if (key := engine.position_key(after)) in seen:
                    continue
                seen.add(key)
                opening = move if first is None else first
                ended.copy_from(after)
                engine.end_now(ended)
                result = ended.points[seat], ended.workers[seat], ended.coins[seat]  # G1
                if result > best:
                    best_move, best = opening, result
                if after.phase not in (c.DAWN, c.OVER):
                    lines.append(_Line(2 * result[0] + _means(after), after, opening))
            if left <= kept:
                break
    return Count(best_move, best[0])


def _means(s: engine.State) -> int:
    """Guess what the mover can still make of their workers and coins, in half points."""
    return 4 * engine.hand(s, s.seat) + s.coins[s.seat]
