"""Compute hints, reviews and long logs. They are the same on every server, so they are not stored."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar

from cachetools import LRUCache

from ageofciv.analysis import review
from ageofciv.analysis.plans import Outlook, Plan
from ageofciv.analysis.review import Verdict
from ageofciv.game.allowance import UNLIMITED, Allowance, OverAllowance
from ageofciv.game.history import PlayedTurn, turns_of
from ageofciv.server.jobs.fair_queue import Visitor
from ageofciv.server.jobs.worker_pool import WorkerPool
from ageofciv.server.tables.model.table import Table
from ageofciv.server.workshop.live.weights import WeightsService

T = TypeVar("T")
TURNS_AT_ONCE = 2
QUICK = (
    3000  # units of an allowance: some milliseconds, and five times what the built-in cards need
)


class AnalysisJobs:
    def __init__(self, workers: WorkerPool, weights: WeightsService) -> None:
        self._workers, self._weights = workers, weights
        self._known = LRUCache[Hashable, Any](5000)

    async def soon(self, visitor: Visitor, job: Callable[..., T], *arguments: Any) -> T:
        """Run a job whose last argument is an allowance: here if it is quick, or else in a worker."""
        with suppress(OverAllowance):
            return job(*arguments, Allowance(QUICK))
        return await self._workers.run(visitor, job, *arguments, UNLIMITED)

    async def hints(self, table: Table, player_id: str, visitor: Visitor) -> list[Plan]:
        table.check_hint(player_id)
        return await self._ask(visitor, review.hints, table)

    async def opening(self, table: Table, visitor: Visitor) -> Outlook:
        table.check_replay()
        return await self._ask(visitor, review.opening_outlook, table)

    async def verdict(self, table: Table, turn: PlayedTurn, visitor: Visitor) -> Verdict:
        table.check_replay()
        return await self._ask(visitor, review.judge_turn, table, turn)

    async def review_further(self, table: Table, visitor: Visitor) -> list[Verdict | None]:
        """Judge a few more turns, and return each turn's verdict or None.

        A review thus stops when its reader goes.
        """
        table.check_replay()
        keys = {turn: _key(review.judge_turn, table, turn) for turn in turns_of(table.game)}
        waiting = [turn for turn, key in keys.items() if self._known.get(key) is None]
        await asyncio.gather(*(self.verdict(table, t, visitor) for t in waiting[:TURNS_AT_ONCE]))
        return [self._known.get(key) for key in keys.values()]

    async def _ask(
        self, visitor: Visitor, job: Callable[..., T], table: Table, *more: Hashable
    ) -> T:
        key = _key(job, table, *more)
        answer: T | None = self._known.get(key)
        if answer is None:
            async with self._workers.queue.turn(visitor):  # While it waits, it holds no weights.
                weights = await self._weights.of_game(table.weights, table.pack)
                answer = await self._workers.run_now(job, table.game, *more, weights)
            self._known[key] = answer
        return answer


def _key(job: Callable[..., object], table: Table, *more: Hashable) -> Hashable:
    return job, table.id, hash(tuple(table.game.moves)), *more
