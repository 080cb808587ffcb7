"""Computer players. `bot` and `Bot` are public; the modules are internal."""

import math
from typing import Protocol

from ageofciv.bots.players import Planner, RandomPlayer
from ageofciv.bots.searcher import MOST_ITERATIONS, USUAL_ITERATIONS, Searcher
from ageofciv.cards.faults import quote
from ageofciv.game.game import Game
from ageofciv.game.notation import Move
from ageofciv.game.setup import integer

LEVELS = ("random", "easy", "normal", "hard")
TURN_SECONDS = 0.9  # at a table, which leaves room for overruns within a second


class Bot(Protocol):
    name: str

    def choose(self, game: Game) -> Move:
        """A legal move for the seat to play. The game is left as it was."""


def bot(
    name: str,
    seed: int | None = None,
    *,
    iterations: int | None = None,
    seconds: float | None = None,
) -> Bot:
    """The bot of this name. With a seed and no `seconds`, its choices are the same every time.

    `hard` searches a whole turn for so many `iterations` or `seconds`, whichever run out first.
    """
    if iterations is None and seconds is None:
        return timed_bot(name, seed, math.inf)
    if bot(name, 0).name != "hard":
        raise ValueError(f"only the hard bot takes iterations or seconds, not {name}")
    if iterations is not None and not 1 <= integer("iterations", iterations) <= MOST_ITERATIONS:
        raise ValueError(f"iterations must be from 1 to {MOST_ITERATIONS}, not {quote(iterations)}")
    if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
        raise ValueError(f"seconds must be a number above 0, not {quote(seconds)}")
    return Searcher(name, seed, int(iterations or MOST_ITERATIONS), seconds or math.inf)


def timed_bot(name: str, seed: int | None, seconds: float) -> Bot:
    """Internal: after this long on one turn, it settles for the best that it has found."""
    if name == "random":
        return RandomPlayer(name, seed)
    if name == "easy":
        return Planner(name, seed, breadth=1, foresight=1, noise=200, seconds=seconds)
    if name == "normal":
        return Planner(name, seed, breadth=3, foresight=5, noise=4, seconds=seconds)
    if name == "hard":
        iterations = USUAL_ITERATIONS if seconds == math.inf else MOST_ITERATIONS
        return Searcher(name, seed, iterations, seconds)
    raise ValueError(f"unknown bot {quote(name)}; the bots are {', '.join(LEVELS)}")


def timed_move(level: str, seed: int, game: Game, seconds: float = TURN_SECONDS) -> str:
    """Internal: what a table's worker process runs."""
    return str(timed_bot(level, seed, seconds).choose(game))
