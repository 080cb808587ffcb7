"""A level is a fixed amount of search, so it plays alike on any machine and under any load."""

from pathlib import Path
from typing import NamedTuple

import tomli

from ageofciv import engine
from ageofciv.bots.searcher import MAX_EDGES, Searcher
from ageofciv.bots.weights import Weights

SETTINGS = Path(__file__).with_name("levels.toml")
FULL_STRENGTH = ("hard", "master")  # These are the plain search, so they can take any budget.
# Raise the number with any change that makes a level choose differently from the same weights,
# settings and seed. Scores on a shared deal are compared only within one value of this.
SEARCH = "1 compiled" if engine.compiled else "1 plain"
PLAIN_EDGES = 250  # for one move, which the plain engine searches in about a second
# These are the shares of two-player games that a level is calibrated to win from the one below, up
# to `hard` and above it. The steps down are wide, so that they reach a first-time player. The step
# up is measured least precisely, so it aims at the middle.
STEP_DOWN, STEP_UP = 0.73, 0.705


class Level(NamedTuple):
    iterations: int  # for a whole turn
    error: int = 0  # as `Chooser.set_level` takes it

    def player(self, name: str, seed: int | None, weights: Weights | None = None) -> Searcher:
        # The plain engine searches so little that the top levels need the others' guards too.
        if name in FULL_STRENGTH and engine.compiled:
            return Searcher(name, seed, self.iterations, weights=weights)
        edges = MAX_EDGES if engine.compiled else PLAIN_EDGES
        return Searcher(
            name, seed, self.iterations, weights=weights, most_edges=edges, error=self.error
        )


# The weakest comes first.
LADDER = {name: Level(**each) for name, each in tomli.loads(SETTINGS.read_text("utf-8")).items()}
