"""Convert the points that a search expects into each player's chance of winning."""

import math
from collections.abc import Sequence

from ageofciv import engine

# `scripts/calibrate_chances.py fit` fits these to bot games, one for each of `uncertainties`.
WEIGHTS = (-2.783, 0.111, -0.087)
MIN_ODDS = 1e-6  # Only a finished game is certain.


def uncertainties(s: engine.State) -> tuple[float, ...]:
    """Measure what makes a lead unsafe: the turns still to come, and more rivals."""
    turns = sum(engine.turns_left(s, seat) for seat in range(s.players))
    return 1, math.log(turns / s.players), s.players - 2


def stake(s: engine.State, expected: Sequence[float]) -> float:
    """Return a player's points to come. A lead is measured by them, which suits any pack's scale."""
    return 1 + max(sum(expected) - sum(s.points[: s.players]), 0) / s.players


def chances_of(s: engine.State, expected: Sequence[float]) -> list[float]:
    """Return each seat's chance of winning an unfinished game. The chances add up to 1."""
    doubt = math.exp(sum(w * d for w, d in zip(WEIGHTS, uncertainties(s), strict=True)))
    spread = doubt * stake(s, expected)
    odds = [math.exp((points - max(expected)) / spread) + MIN_ODDS for points in expected]
    return [each / sum(odds) for each in odds]
