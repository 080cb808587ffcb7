"""From the points that a search expects to each player's chance of winning."""

import math
from collections.abc import Sequence

from ageofciv import engine

# Fitted to bot games by `scripts/calibrate.py fit`, one for each of `uncertainties`.
WEIGHTS = (-0.191, 0.821, 0.22, -0.024)
MIN_ODDS = 1e-6  # only the end is certain


def uncertainties(s: engine.State, expected: Sequence[float]) -> tuple[float, ...]:
    """What makes a lead unsafe: turns to come, points to come, and more rivals."""
    turns = sum(engine.turns_left(s, seat) for seat in range(s.players))
    to_come = max(sum(expected) - sum(s.points[: s.players]), 0)
    return 1, math.log(turns / s.players), math.log1p(to_come / s.players), s.players - 2


def chances_of(s: engine.State, expected: Sequence[float]) -> list[float]:
    """For a game that is not over. They add up to 1."""
    spread = math.exp(sum(w * d for w, d in zip(WEIGHTS, uncertainties(s, expected), strict=True)))
    odds = [math.exp((points - max(expected)) / spread) + MIN_ODDS for points in expected]
    return [each / sum(odds) for each in odds]
