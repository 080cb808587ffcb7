"""Convert the points that a search expects into each player's chance of winning."""

import math
from collections.abc import Sequence

from ageofciv import engine

# `scripts/calibrate_chances.py fit` fits these to bot games, one for each of `uncertainties`.
WEIGHTS = (-0.191, 0.821, 0.22, -0.024)
MIN_ODDS = 1e-6  # Only a finished game is certain.


def uncertainties(s: engine.State, expected: Sequence[float]) -> tuple[float, ...]:
    """Measure what makes a lead unsafe: the turns and points still to come, and more rivals."""
    turns = sum(engine.turns_left(s, seat) for seat in range(s.players))
    to_come = max(sum(expected) - sum(s.points[: s.players]), 0)
    return 1, math.log(turns / s.players), math.log1p(to_come / s.players), s.players - 2


def chances_of(s: engine.State, expected: Sequence[float]) -> list[float]:
    """Return each seat's chance of winning an unfinished game. The chances add up to 1."""
    spread = math.exp(sum(w * d for w, d in zip(WEIGHTS, uncertainties(s, expected), strict=True)))
    odds = [math.exp((points - max(expected)) / spread) + MIN_ODDS for points in expected]
    return [each / sum(odds) for each in odds]
