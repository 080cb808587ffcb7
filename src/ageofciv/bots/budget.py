"""A bot has one budget for a whole turn, which its choices share."""

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.engine.moves import kind_of
from ageofciv.game.game import Game

FIRST_SHARE = 0.5  # of a turn's budget. Each later choice gets this much of what is left.


def share_of_turn(game: Game) -> float:
    """Return this choice's share of the turn's budget. It depends on the game, not the bot."""
    s = game.state
    if s.phase == c.DAWN:
        return FIRST_SHARE
    choices = 0
    for move in reversed(game.codes):
        choices += move != c.PASS or engine.room_for_civs(s, s.seat) > 0  # T4 forces a pass
        if kind_of(move) in (c.RISE, c.ANNEX, c.PASS):
            break
    return FIRST_SHARE * (1 - FIRST_SHARE) ** choices
