"""A bot has one budget for a whole turn, which its choices share."""

from typing import Final

from ageofciv.bots.vectors import Ints
from ageofciv.engine import constants as c
from ageofciv.engine.dawn import room_for_civs
from ageofciv.engine.moves import kind_of
from ageofciv.engine.state import State

# This share of the budget is for long turns. Of the rest, each choice gets half of what is left.
KEPT_BACK: Final = 0.2
LONG_TURN: Final = 12  # So many choices use half of what is kept back.
EDGES_AN_ITERATION: Final = 24  # about three times what the built-in pack needs
SMALL_TREE: Final = 4000  # edges, for which making a tree costs about as much as filling it


def share_of_turn(s: State, history: Ints, count: int) -> float:
    """Return this choice's share of the turn's budget, after the first `count` moves of `history`."""
    made = choices_made(s, history, count)
    return left_after(made) - left_after(made + 1)


def left_after(choices: int) -> float:
    return (1 - KEPT_BACK) * 0.5**choices + KEPT_BACK * LONG_TURN / (LONG_TURN + choices)


def choices_made(s: State, history: Ints, count: int) -> int:
    choices = 0
    for nth in range(-1 if s.phase == c.DAWN else count - 1, -1, -1):
        choices += history[nth] != c.PASS or room_for_civs(s, s.seat) > 0  # T4 forces a pass
        if kind_of(history[nth]) in (c.RISE, c.ANNEX, c.PASS):
            break
    return choices


def iterations_for(share: float, a_turn: float) -> int:
    """Return a share of a turn's iterations, rounded up."""
    whole = int(share * a_turn)
    return whole + (whole < share * a_turn)


def edges_for(iterations: int, most: int) -> int:
    """Size a search's tree, which bounds the work on a pack with hundreds of moves a position."""
    return min(max(iterations * EDGES_AN_ITERATION + 1000, SMALL_TREE), most)
