"""Share a few workers fairly."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class FairQueue:
    """A free worker goes to the waiting owner who has had the least time.

    So an owner with many jobs, or slow ones, delays only their own.
    """

    def __init__(self, workers: int) -> None:
        self._free = workers
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}
        self._jobs: dict[str, int] = {}  # waiting or running
        self._spent: dict[str, float] = {}

    def __len__(self) -> int:
        return sum(map(len, self._waiting.values()))

    @asynccontextmanager
    async def worker(self, owner: str) -> AsyncIterator[None]:
        # A newcomer starts level with the least served, so nobody's past counts for ever.
        self._spent = {owner: min(self._spent.values(), default=0.0), **self._spent}
        self._jobs[owner] = self._jobs.get(owner, 0) + 1
        called: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(owner, deque()).append(called)
        self._call_next()
        try:
            await called
            began = time.monotonic()
            try:
                yield
            finally:
                self._spent[owner] += time.monotonic() - began
        finally:
            self._free += not called.cancelled()
            self._jobs[owner] -= 1
            if not self._jobs[owner]:
                del self._jobs[owner], self._spent[owner]
            self._call_next()

    def _call_next(self) -> None:
        while self._free and self._waiting:
            owner = min(self._waiting, key=lambda each: self._spent.get(each, 0.0))
            called = self._waiting[owner].popleft()
            if not self._waiting[owner]:
                del self._waiting[owner]
            if not called.cancelled():
                self._free -= 1
                called.set_result(None)
