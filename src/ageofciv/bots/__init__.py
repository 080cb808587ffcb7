"""These are the computer players. Only `bot` and `Bot` are public."""

import math
import os
import re
from typing import Literal, Protocol, get_args

from ageofciv.bots.levels import FULL_STRENGTH, LADDER, Level
from ageofciv.bots.players import RandomPlayer
from ageofciv.bots.searcher import MAX_ITERATIONS, Searcher, check_budget
from ageofciv.bots.weights import Weights, load_weights
from ageofciv.cards.faults import quote
from ageofciv.game.game import Game
from ageofciv.game.notation import Move

LevelName = Literal[
    "random", "novice", "beginner", "easy", "normal", "skilled", "tough", "hard", "master"
]
LEVELS: tuple[str, ...] = get_args(LevelName)  # from the weakest
_BUDGET = re.compile(r"(?P<iterations>\d{1,20})|(?P<seconds>\d*\.?\d+)s")


class Bot(Protocol):
    name: str

    def choose(self, game: Game) -> Move:
        """Return a legal move for the seat to play, and leave the game as it was."""


def bot(
    name: str,
    seed: int | None = None,
    *,
    iterations: int | None = None,
    seconds: float | None = None,
    weights: "str | os.PathLike[str] | None" = None,
) -> Bot:
    """Make the bot of this name. With a seed and no `seconds`, it always chooses alike.

    The names are `random`, `novice`, `beginner`, `easy`, `normal`, `skilled`, `tough`, `hard` and
    `master`. The last two can search a whole turn for so many `iterations` or `seconds`, whichever
    run out first. `weights` is a file from `ageofciv train`, for any bot but `random`.
    """
    loaded = None if weights is None else load_weights(weights)
    return budgeted_bot(name, seed, iterations, seconds, loaded)


def budgeted_bot(
    name: str,
    seed: int | None,
    iterations: int | None,
    seconds: float | None,
    weights: Weights | None,
) -> Bot:
    """Make a bot as `bot` does, from weights that have been loaded already."""
    if name not in LEVELS:
        raise ValueError(f"unknown bot {quote(name)}; the bots are {', '.join(LEVELS)}")
    has_budget = (iterations, seconds) != (None, None)
    if has_budget and name not in FULL_STRENGTH:
        raise ValueError(f"only hard and master take iterations or seconds, not {name}")
    if name not in LADDER:
        if weights is not None:
            raise ValueError(f"the {name} bot takes no weights")
        return RandomPlayer(name, seed)
    if not has_budget:
        return LADDER[name].player(name, seed, weights)
    check_budget(iterations, seconds)
    return Searcher(name, seed, int(iterations or MAX_ITERATIONS), seconds or math.inf, weights)


def named_bot(name: str, seed: int, weights: Weights | None = None) -> Bot:
    """Make a bot from a name that can carry a turn's budget, as `hard@5000` or `hard@0.5s`."""
    level, at, budget = name.partition("@")
    if not at:
        return budgeted_bot(level, seed, None, None, weights)
    if not (found := _BUDGET.fullmatch(budget)):
        raise ValueError(f"{quote(name)} has no valid budget; write hard@5000 or hard@0.5s")
    if found["seconds"]:
        return budgeted_bot(level, seed, None, float(found["seconds"]), weights)
    return budgeted_bot(level, seed, int(found["iterations"]), None, weights)


def table_move(
    level: str, seed: int, game: Game, weights: Weights | None = None, settings: Level | None = None
) -> str:
    """Choose a bot's move at a table. The `weights` are the game's, which `random` ignores.

    The `settings` are those that the level had when a shared deal was stored.
    """
    if settings:
        return str(settings.player(level, seed, weights).choose(game))
    return str(named_bot(level, seed, weights if level in LADDER else None).choose(game))
