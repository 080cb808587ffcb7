"""An allowance lets a job be tried where it must be quick, and stops it early if it is not."""

import math


class OverAllowance(Exception):
    pass


class Allowance:
    """This is an amount of work, in units that each take about as long as one log event."""

    def __init__(self, units: float) -> None:
        self._left = units

    def spend(self, units: int) -> None:
        self._left -= units
        if self._left < 0:
            raise OverAllowance


UNLIMITED = Allowance(math.inf)
