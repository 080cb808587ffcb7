"""Quick balance runs for the card editor. They are the same on every server, so memory is enough."""

import asyncio

from cachetools import LRUCache

from ageofciv import engine
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.findings import Aggregator
from ageofciv.tables.thinkers import Thinkers

QUICK_GAMES, QUICK_BOT = (2000, "hard@30") if engine.compiled else (200, "easy")
BATCH = 25 if engine.compiled else 2  # about half a second, which a table's bot may have to wait
BATCHES_AT_ONCE = 2


class QuickRuns:
    def __init__(self, thinkers: Thinkers) -> None:
        self._thinkers = thinkers
        self._runs = LRUCache[Experiment, Aggregator](32)

    async def play_further(self, experiment: Experiment, games: int, owner: str) -> Aggregator:
        """A little at a time, so that a run stops when its reader goes."""
        aggregator = self._runs.get(experiment) or self._runs.setdefault(
            experiment, Aggregator(experiment)
        )
        left = range(aggregator.games, games)[: BATCH * BATCHES_AT_ONCE]
        batches = (left[first : first + BATCH] for first in range(0, len(left), BATCH))
        jobs = (self._thinkers.run(owner, experiment.play, batch) for batch in batches)
        for outcomes in await asyncio.gather(*jobs):
            for outcome in outcomes:
                if outcome.number == aggregator.games:  # another reader may have been quicker
                    aggregator.add(outcome)
        return aggregator
