"""Test one card for the editor, a few games at a time, by the search that `tune` uses."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

from cachetools import LRUCache

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.strength import TOLERANCE
from ageofciv.lab.balance.trials import INNOVATION, subjects_on
from ageofciv.lab.rates import Mean
from ageofciv.lab.tuning.batches import Request, play_batch
from ageofciv.lab.tuning.card_tuner import Advice, CardTuner
from ageofciv.lab.tuning.numbers import Edits, numbers_in
from ageofciv.server.jobs.fair_queue import Visitor
from ageofciv.server.jobs.worker_pool import WorkerPool
from ageofciv.server.workshop.live.balance_jobs import BATCH_SECONDS, QUICK_BOT, next_jobs
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.server.workshop.live.weights import WeightsService

GAMES = 100 if engine.compiled else 16  # for each value that is tried


@dataclass
class Played:
    games: int = 0
    means: dict[str, Mean] = field(default_factory=lambda: defaultdict(Mean))


@dataclass
class CardTest:
    weights: str  # the id of those that it began with
    batches: dict[Request, Played] = field(default_factory=lambda: defaultdict(Played))
    advice: list[Advice] | None = None  # once it is done

    @property
    def games(self) -> int:
        return sum(each.games for each in self.batches.values())


class Unplayed(Exception):
    """The search has come to a batch whose games are not all played."""


class AdviceJobs:
    def __init__(self, workers: WorkerPool, packs: PackService, weights: WeightsService) -> None:
        self._packs, self._weights = packs, weights
        self._workers, self._tests = workers, LRUCache[tuple[str, str], CardTest](300)

    async def test_of(self, pack: Pack, card_id: str) -> CardTest:
        """Return a card's test. A finished one is out of date once the bots have learned more."""
        test = self._tests.get((pack.digest, card_id))
        if test and test.advice is None:
            return test
        weights = await self._weights.best_for(pack)
        return test if test and test.weights == weights else CardTest(weights)

    async def experiment(self, pack: Pack, card_id: str, test: CardTest) -> Experiment:
        expansions = (INNOVATION,) if pack.find(card_id).section == INNOVATION else ()
        run = Experiment(pack, expansions=expansions, bot=QUICK_BOT)
        return await self._weights.equip(run, test.weights)

    async def play_further(self, pack: Pack, card_id: str, visitor: Visitor) -> CardTest:
        """Run the search from its start, and play some of the first games that it lacks."""
        test = self._tests[pack.digest, card_id] = await self.test_of(pack, card_id)
        try:
            test.advice = test.advice or await self._packs.work(
                visitor, _advise, pack, card_id, test
            )
        except Unplayed as wanted:
            experiment = await self.experiment(pack, card_id, test)
            await self._play(experiment, batch := wanted.args[0], test.batches[batch], visitor)
        return test

    async def _play(
        self, experiment: Experiment, batch: Request, played: Played, visitor: Visitor
    ) -> None:
        jobs = next_jobs(range(played.games, batch.games))
        play = partial(play_batch, experiment, batch, seconds=BATCH_SECONDS)
        results = await asyncio.gather(
            *(self._workers.run(visitor, play, numbers) for numbers in jobs)
        )
        for numbers, games in zip(jobs, results, strict=True):
            for number, game in zip(numbers, games, strict=False):
                if number == played.games:  # another reader may have been quicker
                    played.games += 1
                    for subject, points in game:
                        played.means[subject].add(points)


def _advise(pack: Pack, card_id: str, test: CardTest) -> list[Advice]:
    def known(batch: Request) -> dict[str, Mean]:
        if (played := test.batches.get(batch)) is None or played.games < batch.games:
            raise Unplayed(batch)
        return dict(played.means)

    card_tuner, made, found = (
        CardTuner(pack, numbers_in(pack), known, TOLERANCE, GAMES),
        Edits(),
        [],
    )
    for subject in subjects_on(pack.find(card_id)):
        found.append(card_tuner.advise(subject, made))
        made += found[-1].edits
    return found
