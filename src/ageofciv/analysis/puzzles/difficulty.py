"""A puzzle's difficulty is the share of a panel of simulated players who miss it."""

import random
from bisect import bisect
from collections.abc import Collection

from ageofciv import engine
from ageofciv.analysis.puzzles.judging import Judge
from ageofciv.bots.network import ONE_POINT
from ageofciv.game.history import is_between_turns

# Each kind of player searches a move for so many iterations, and misjudges it by about so many margins.
PANEL = ((1, 1.0), (1, 0.5), (1, 0.25), (4, 0.5), (4, 0.25), (16, 0.25))
TRIES = 10  # for each kind
SLIP = 0.07  # the chance of overlooking a move, which makes a long plan harder than a short one
BOUNDS = (0.45, 0.63, 0.78, 0.92)  # the difficulties at which the next level begins
LEVELS = len(BOUNDS) + 1


def level_of(difficulty: float) -> int:
    return 1 + bisect(BOUNDS, difficulty)


def difficulty_of(judge: Judge, right: Collection[int]) -> float:
    """Let the panel play the turn. `right` holds the keys of the positions that solve it."""
    rng, missed = random.Random(0), 0
    ranks: dict[tuple[int, int], list[tuple[int, int, list[int]]]] = {}
    for iterations, error in PANEL * TRIES:
        s, spread = judge.start.copy(), error * judge.margin * ONE_POINT
        while True:
            if (key := (engine.position_key(s), iterations)) not in ranks:
                ranks[key] = judge.search(s, iterations).results()
            looks = sorted((rng.gauss(rank, spread), move) for move, rank, _ in ranks[key])
            engine.apply(s, looks[-2 if len(looks) > 1 and rng.random() < SLIP else -1][1])
            if is_between_turns(s):
                break
        missed += engine.position_key(s) not in right
    return missed / (len(PANEL) * TRIES)
