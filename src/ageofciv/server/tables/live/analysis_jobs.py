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
        self._judging = LRUCache[Hashable, asyncio.Task[Verdict]](500)  # until a reader takes them
        self._running: set[asyncio.Task[Verdict]] = set()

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
        key = _key(review.judge_turn, table, turn)
        verdict: Verdict | None = self._known.get(key)
        if verdict is None:
            # Other readers may be waiting for the same task.
            verdict = await asyncio.shield(self._begin(key, table, turn, visitor))
            self._known[key] = verdict
            self._judging.pop(key, None)
        return verdict

    async def review_further(self, table: Table, visitor: Visitor) -> list[Verdict | None]:
        """Judge a few more turns, and return each turn's verdict or None.

        A review thus stops when its reader goes. The next few turns are begun too, so that no
        worker idles while another finishes or the answer travels.
        """
        table.check_replay()
        keys = {turn: _key(review.judge_turn, table, turn) for turn in turns_of(table.game)}
        waiting = [turn for turn, key in keys.items() if self._known.get(key) is None]
        for turn in waiting[: 2 * TURNS_AT_ONCE]:
            self._begin(keys[turn], table, turn, visitor)
        await asyncio.gather(*(self.verdict(table, t, visitor) for t in waiting[:TURNS_AT_ONCE]))
        return [self._known.get(key) for key in keys.values()]

    async def close(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _begin(
        self, key: Hashable, table: Table, turn: PlayedTurn, visitor: Visitor
    ) -> asyncio.Task[Verdict]:
        def end(task: asyncio.Task[Verdict]) -> None:
            self._running.remove(task)
            if task.cancelled() or task.exception():  # The next reader tries again.
                self._judging.pop(key, None)

        if not (task := self._judging.get(key)):
            task = self._judging[key] = asyncio.create_task(
                self._run(visitor, review.judge_turn, table, turn)
            )
            self._running.add(task)
            task.add_done_callback(end)
        return task

    async def _ask(self, visitor: Visitor, job: Callable[..., T], table: Table) -> T:
        key = _key(job, table)
        answer: T | None = self._known.get(key)
        if answer is None:
            answer = self._known[key] = await self._run(visitor, job, table)
        return answer

    async def _run(
        self, visitor: Visitor, job: Callable[..., T], table: Table, *more: Hashable
    ) -> T:
        async with self._workers.queue.turn(visitor):  # While it waits, it holds no weights.
            weights = await self._weights.of_game(table.weights, table.pack)
            return await self._workers.run_now(job, table.game, *more, weights)


def _key(job: Callable[..., object], table: Table, *more: Hashable) -> Hashable:
    return job, table.id, hash(tuple(table.game.moves)), *more
