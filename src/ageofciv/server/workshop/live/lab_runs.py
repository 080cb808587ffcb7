"""Carry out the lab's plans for the site. They are the same on every server, so they are not stored."""

import asyncio
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cachetools import LRUCache

from ageofciv import engine
from ageofciv.cards.pack import CACHE_BYTES, Pack
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.plans import Games, Plan, Run, play_some
from ageofciv.server.jobs.fair_queue import Visitor
from ageofciv.server.jobs.worker_pool import WorkerPool
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.server.workshop.live.weights import size_of

R = TypeVar("R")
QUICK_GAMES, QUICK_BOT = (2000, "hard@30") if engine.compiled else (200, "easy")
GAMES = 100 if engine.compiled else 16  # A card's test gives each value that it tries so many.
BATCH_SECONDS = 2.0  # A batch on slower cards ends early.
BATCHES_AT_ONCE = 2


@dataclass
class _Runs:
    """The runs of one experiment, which share its pack and weights. Threads advance them."""

    size: int
    by_topic: dict[str, Run[Any]] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def begin(self, topic: str, make_plan: Callable[[], Plan[R]]) -> Run[R]:
        with self.lock:
            if topic not in self.by_topic:
                self.by_topic[topic] = Run(make_plan())
            return self.by_topic[topic]

    def take(self, topic: str, run: Run[R], asked: Games[Any], played: list[list[Any]]) -> None:
        with self.lock:
            if run.request is not asked:  # Another reader was quicker.
                return
            try:
                for results in played:
                    for result in results:
                        run.take(result)
                    if len(results) < asked.batch:  # The next batch would leave a gap.
                        break
            except BaseException:
                del self.by_topic[topic]  # A plan that has failed cannot go on.
                raise


class LabRuns:
    def __init__(self, workers: WorkerPool, packs: PackService) -> None:
        self._workers, self._packs = workers, packs
        self._runs = LRUCache[Experiment, _Runs](CACHE_BYTES, lambda runs: runs.size)

    def release(self, pack: Pack) -> None:
        for experiment in [each for each in self._runs if each.pack == pack]:
            del self._runs[experiment]

    def find(self, experiment: Experiment, topic: str) -> Run[Any] | None:
        runs = self._runs.get(experiment)
        return runs.by_topic.get(topic) if runs else None

    async def play_further(
        self, experiment: Experiment, topic: str, make_plan: Callable[[], Plan[R]], visitor: Visitor
    ) -> Run[R]:
        """Play a few more games of a run, which thus stops when its reader goes.

        The experiment and the topic must determine the plan, and it must ask for no training.
        """
        size = min(experiment.pack.size + size_of(experiment.weights), CACHE_BYTES)
        runs, work = self._runs.setdefault(experiment, _Runs(size)), self._packs.work
        run: Run[R] = await work(visitor, runs.begin, topic, make_plan)
        if isinstance(asked := run.request, Games):
            now = asked.numbers[: asked.batch * BATCHES_AT_ONCE]
            jobs = (
                self._workers.run(
                    visitor, play_some, asked.play, now[n:][: asked.batch], BATCH_SECONDS
                )
                for n in range(0, len(now), asked.batch)
            )
            await work(visitor, runs.take, topic, run, asked, await asyncio.gather(*jobs))
        return run
