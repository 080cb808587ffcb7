"""A bot has one budget for a whole turn, which its choices share."""

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.engine.moves import kind_of
from ageofciv.game.game import Game

RESERVE = 0.2  # of the budget, for long turns. Of the rest, each choice gets half of what is left.
LONG_TURN = 12  # So many choices use half of the reserve.


def share_of_turn(game: Game) -> float:
    """Return this choice's share of the turn's budget. It depends on the game, not the bot."""
    made = _choices_made(game)
    return _left_after(made) - _left_after(made + 1)


def _left_after(choices: int) -> float:
    return (1 - RESERVE) * 0.5**choices + RESERVE * LONG_TURN / (LONG_TURN + choices)


def _choices_made(game: Game) -> int:
    s, choices = game.state, 0
    for move in () if s.phase == c.DAWN else reversed(game.codes):
        choices += move != c.PASS or engine.room_for_civs(s, s.seat) > 0  # T4 forces a pass
        if kind_of(move) in (c.RISE, c.ANNEX, c.PASS):
            break
    return choices
