"""Run quick balance tests for the editor. They are the same on every server, so they are not stored."""

import asyncio
from functools import partial

from cachetools import LRUCache

from ageofciv import engine
from ageofciv.cards.pack import CACHE_BYTES, Pack
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.findings import Aggregator
from ageofciv.server.jobs.fair_queue import Visitor
from ageofciv.server.jobs.worker_pool import WorkerPool
from ageofciv.server.workshop.live.weights import size_of

QUICK_GAMES, QUICK_BOT = (2000, "hard@30") if engine.compiled else (200, "easy")
BATCH = 25 if engine.compiled else 2  # about half a second
BATCH_SECONDS = 2.0  # a batch on slower cards ends early
BATCHES_AT_ONCE = 2


def next_jobs(left: range) -> list[range]:
    """Split the games of a run's next step into jobs."""
    now = left[: BATCH * BATCHES_AT_ONCE]
    return [now[first : first + BATCH] for first in range(0, len(now), BATCH)]


def _size_of_run(run: Aggregator) -> int:
    return min(run.pack.size + size_of(run.experiment.weights), CACHE_BYTES)


class BalanceJobs:
    def __init__(self, workers: WorkerPool) -> None:
        self._workers = workers
        self._runs = LRUCache[Experiment, Aggregator](CACHE_BYTES, _size_of_run)

    def release(self, pack: Pack) -> None:
        for experiment in [each for each in self._runs if each.pack == pack]:
            del self._runs[experiment]

    async def play_further(
        self, experiment: Experiment, games: int, visitor: Visitor
    ) -> Aggregator:
        """Play a few more games of a run, which thus stops when its reader goes."""
        aggregator = self._runs.get(experiment) or self._runs.setdefault(
            experiment, Aggregator(experiment)
        )
        batches = next_jobs(aggregator.stage(games))
        play = partial(experiment.play, seconds=BATCH_SECONDS, undecided=aggregator.undecided)
        jobs = (self._workers.run(visitor, play, batch) for batch in batches)
        for outcomes in await asyncio.gather(*jobs):
            for outcome in outcomes:
                if outcome.number == aggregator.games:  # another reader may have been quicker
                    aggregator.add(outcome)
        return aggregator
