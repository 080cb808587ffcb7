"""These are the computer players. Only `bot` and `Bot` are public."""

import math
import os
import re
from typing import Protocol

from ageofciv.bots.players import Planner, RandomPlayer
from ageofciv.bots.searcher import MAX_ITERATIONS, USUAL_ITERATIONS, Searcher, check_budget
from ageofciv.bots.weights import Weights, load_weights
from ageofciv.cards.faults import quote
from ageofciv.game.game import Game
from ageofciv.game.notation import Move

LEVELS = ("random", "easy", "normal", "hard")
TURN_SECONDS = 0.9  # at a table, which leaves room for overruns within a second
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

    `hard` searches a whole turn for so many `iterations` or `seconds`, whichever run out first.
    `weights` is a file from `ageofciv train`.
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
    usual = timed_bot(name, seed, math.inf, weights)
    if name != "hard" and (iterations, seconds, weights) != (None, None, None):
        raise ValueError(f"only the hard bot takes iterations or seconds or weights, not {name}")
    if iterations is None and seconds is None:
        return usual
    check_budget(iterations, seconds)
    return Searcher(name, seed, int(iterations or MAX_ITERATIONS), seconds or math.inf, weights)


def named_bot(name: str, seed: int, weights: Weights | None = None) -> Bot:
    """Make a bot from a name that can carry a turn's budget, as `hard@5000` or `hard@0.5s`."""
    level, at, budget = name.partition("@")
    if not at:
        return budgeted_bot(level, seed, None, None, weights)
    if not (found := _BUDGET.fullmatch(budget)):
        raise ValueError(f"{quote(name)} has no budget; write hard@5000 or hard@0.5s")
    if found["seconds"]:
        return budgeted_bot(level, seed, None, float(found["seconds"]), weights)
    return budgeted_bot(level, seed, int(found["iterations"]), None, weights)


def timed_bot(name: str, seed: int | None, seconds: float, weights: Weights | None = None) -> Bot:
    """Make a bot that plays the best move it has found once a turn has taken this long."""
    if name == "random":
        return RandomPlayer(name, seed)
    if name == "easy":
        return Planner(name, seed, breadth=1, foresight=1, noise=200, seconds=seconds)
    if name == "normal":
        return Planner(name, seed, breadth=3, foresight=5, noise=4, seconds=seconds)
    if name == "hard":
        iterations = USUAL_ITERATIONS if seconds == math.inf else MAX_ITERATIONS
        return Searcher(name, seed, iterations, seconds, weights)
    raise ValueError(f"unknown bot {quote(name)}; the bots are {', '.join(LEVELS)}")


def timed_move(
    level: str, seed: int, game: Game, seconds: float = TURN_SECONDS, weights: Weights | None = None
) -> str:
    """Choose a bot's move at a table. A worker process runs this."""
    return str(timed_bot(level, seed, seconds, weights).choose(game))
