"""A way to try a job where it may cost little, and to learn early if it costs more."""

import math


class OverAllowance(Exception):
    pass


class Allowance:
    """An amount of work, in units that each take about as long as one log event."""

    def __init__(self, units: float) -> None:
        self._left = units

    def spend(self, units: int) -> None:
        self._left -= units
        if self._left < 0:
            raise OverAllowance


UNLIMITED = Allowance(math.inf)
