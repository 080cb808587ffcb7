"""Computer players. `bot` and `Bot` are public; the modules are internal."""

import math
from typing import Protocol

from ageofciv.bots.players import Planner, RandomPlayer
from ageofciv.cards.faults import quote
from ageofciv.game.game import Game
from ageofciv.game.notation import Move

LEVELS = ("random", "easy", "normal")


class Bot(Protocol):
    name: str

    def choose(self, game: Game) -> Move:
        """A legal move for the seat to play. The game is left as it was."""


def bot(name: str, seed: int | None = None) -> Bot:
    """The bot of this name. With a seed, its choices are the same every time."""
    return hurried_bot(name, seed, math.inf)


def hurried_bot(name: str, seed: int | None, seconds: float) -> Bot:
    """Internal: after this long on one move, it settles for the best that it has found."""
    if name == "random":
        return RandomPlayer(name, seed)
    if name == "easy":
        return Planner(name, seed, breadth=1, foresight=2, whim=170, seconds=seconds)
    if name == "normal":
        return Planner(name, seed, breadth=3, foresight=5, whim=4, seconds=seconds)
    raise ValueError(f"unknown bot {quote(name)}; the bots are {', '.join(LEVELS)}")
