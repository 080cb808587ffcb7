"""Anybody can count the last turn out, since nothing comes after it to be judged."""

from collections import deque
from typing import NamedTuple

from ageofciv import engine
from ageofciv.engine import constants as c

MOST_TRIES = 2000  # which covers most turns whole, and takes the plain engine under a second


class Count(NamedTuple):
    move: int
    points: int  # with which the player would end the game


def count_out(s: engine.State, moves: list[int]) -> Count:
    """Find which of these moves begins the shortest line to the player's best final score."""
    start, ended = s.copy(), s.copy()
    engine.forget_deck(start)
    seat, seen, tries = s.seat, set[int](), 0
    best_move, best = c.END, (-c.MAX_AMOUNT - 1, 0, 0)
    waiting: deque[tuple[engine.State, int | None]] = deque([(start, None)])
    while waiting and tries < MOST_TRIES:
        here, first = waiting.popleft()
        # The moves that stop are listed last, and should win a tie.
        for move in reversed(moves if first is None else engine.legal_moves(here)):
            after, tries = here.copy(), tries + 1
            engine.apply(after, move)
            if (key := engine.position_key(after)) in seen:
                continue
            seen.add(key)
            opening = move if first is None else first
            if after.phase not in (c.DAWN, c.OVER):
                waiting.append((after, opening))
            ended.copy_from(after)
            engine.end_now(ended)
            if (points := ended.points[seat]) >= best[0]:
                result = points, ended.workers[seat], ended.coins[seat]  # G1
                if result > best:
                    best_move, best = opening, result
    return Count(best_move, best[0])
