"""Estimate shares and means, with their intervals."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95
MIN_OBSERVATIONS = 8


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    observations: int


@dataclass(slots=True)
class Tally:
    """A share of hits among tries.

    `count` is the number of independent observations. Each may hold several tries, as a game has
    turns.
    """

    hits: float = 0.0
    tries: float = 0.0
    count: int = 0

    def add(self, hits: float, tries: float = 1) -> None:
        if tries:
            self.hits += hits
            self.tries += tries
            self.count += 1

    def estimate(self, z: float) -> Estimate | None:
        """Estimate the share, with a continuity correction, without which few games would mislead."""
        if not self.count:
            return None
        share = min(max(self.hits / self.tries, 0.0), 1.0)
        return Estimate(share, *wilson_interval(share, self.count, z, continuity=0.5), self.count)


@dataclass(slots=True)
class Mean:
    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def estimate(self, z: float) -> Estimate | None:
        """Estimate the mean with Student's interval.

        Its quantile comes from the Cornish-Fisher expansion, which holds from a few observations
        on.
        """
        if self.count < MIN_OBSERVATIONS:
            return None
        mean, free = self.total / self.count, self.count - 1
        error = math.sqrt(max(self.squares - self.total * mean, 0) / free / self.count)
        t = z + (z**3 + z) / (4 * free) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * free**2)
        return Estimate(mean, mean - t * error, mean + t * error, self.count)


def wilson_interval(share: float, n: int, z: float, continuity: float = 0) -> tuple[float, float]:
    """Return Wilson's interval for a share of `n` observations, which holds near 0 and 1 too."""

    def lowest(p: float) -> float:
        if (p := p - continuity / n) <= 0:
            return 0.0
        margin = z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        return max((p + z * z / (2 * n) - margin) / (1 + z * z / n), 0.0)

    return lowest(share), 1 - lowest(1 - share)


def critical_z(comparisons: int) -> float:
    """Return the z at which this many intervals all hold with `CONFIDENCE`, by Bonferroni's rule."""
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * max(comparisons, 1)))


def difference(new: Estimate, old: Estimate) -> Estimate:
    """Estimate `new - old` with Newcombe's interval, which ignores shared deals and so errs wide."""
    change = new.value - old.value
    down = math.hypot(new.value - new.low, old.high - old.value)
    up = math.hypot(new.high - new.value, old.value - old.low)
    return Estimate(change, change - down, change + up, min(new.observations, old.observations))
