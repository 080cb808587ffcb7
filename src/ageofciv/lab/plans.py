"""Describe long work as a plan: a generator that asks for games or a training, and returns a result.

A plan reads no clock and knows nothing of workers or files. The commands carry it out with a
journal, from which it resumes, and the site carries it out a little for each request.
"""

import math
import time
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from ageofciv.lab.training.trainer import Training

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class Games(Generic[T]):
    """A request for the results of numbered games. A name and a number always give the same one."""

    name: str
    play: Callable[[range], Iterable[T]]  # A worker runs this, so it must be picklable, and lazy.
    numbers: range
    shape: type[T]  # A journal saves and reads a result as this type.
    label: str = "Played"  # The commands print this as progress.
    total: int = 0  # The numbers of this name will end here, if that is known.
    batch: int = 1  # So many games take about half a second.
    take: Callable[[T], object] = id  # This is given each result, in order.


# A training is answered with its weights.
Plan = Generator[Games[Any] | Training, Any, R]


def results_of(games: Games[T]) -> Plan[list[T]]:
    results: list[T] = []
    yield replace(games, take=results.append)
    return results


def play_some(
    play: Callable[[range], Iterable[T]], numbers: range, seconds: float = math.inf
) -> list[T]:
    """Play games, but begin none after `seconds` of processor time."""
    results, deadline = [], time.thread_time() + seconds
    for result in play(numbers):
        results.append(result)
        if time.thread_time() > deadline:
            break
    return results


class Run(Generic[R]):
    """A plan under way. Its `request` is what it still needs, until it has its `result`."""

    def __init__(self, plan: Plan[R]) -> None:
        self._plan, self.played = plan, 0
        self.request: Games[Any] | Training | None = None
        self.result: R | None = None
        self.go_on()

    def take(self, result: object) -> None:
        """Hand in the result of the first game of the request."""
        games = self.request
        assert isinstance(games, Games)
        games.take(result)
        self.played += 1
        if left := games.numbers[1:]:
            self.request = replace(games, numbers=left)
        else:
            self.go_on()

    def go_on(self, answer: object = None) -> None:
        """Give the plan its answer, and run it until it needs something more."""
        try:
            request = self._plan.send(answer)
            while isinstance(request, Games) and not request.numbers:
                request = next(self._plan)
        except StopIteration as end:
            self.result, self.request = end.value, None
        else:
            self.request = request
