"""Worker processes for all that thinks: bots, hints, reviews and quick balance runs."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any, TypeVar

from ageofciv.tables.fair_queue import FairQueue
from ageofciv.workers import cores, process_pool

T = TypeVar("T")
MOST_WORKERS = 4


def _humbly(job: Callable[..., T], *arguments: Any) -> T:
    if hasattr(os, "nice"):
        os.nice(max(10 - os.nice(0), 0))  # people's moves come first
    return job(*arguments)


class Thinkers:
    def __init__(self) -> None:
        self._size = min(cores(), MOST_WORKERS)
        self._pool = process_pool(self._size)
        self.queue = FairQueue(self._size)

    async def run(self, owner: str, job: Callable[..., T], *arguments: Any) -> T:
        async with self.queue.worker(owner):
            try:
                return await self._attempt(job, arguments)
            except BrokenExecutor:  # a worker was killed, perhaps long ago
                return await self._attempt(job, arguments)

    async def _attempt(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(_humbly, job, *arguments))
        except BrokenExecutor:
            if pool is self._pool:
                self._pool = process_pool(self._size)
            raise

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
