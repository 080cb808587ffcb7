"""Worker processes that owners share fairly. No job can hold one for long."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any, TypeVar

from ageofciv.cards.pack import Pack
from ageofciv.tables.live.fair_queue import FairQueue
from ageofciv.tables.model.errors import Unavailable
from ageofciv.text.language import N_
from ageofciv.workers import process_pool

T = TypeVar("T")
IDLE_SECONDS = 300  # then a worker ends, and gives its memory back


class WorkerPool:
    def __init__(
        self, size: int, niceness: int, longest_job: float, for_large: "WorkerPool | None" = None
    ) -> None:
        self._for_large = for_large or self
        self.size, self.queue = size, FairQueue(size)
        self._niceness, self._longest_job = niceness, longest_job
        # Each worker is a pool of its own, so that killing one spoils no other job.
        self._idle: list[Any] = []
        self._busy: set[Any] = set()

    def for_pack(self, pack: Pack) -> "WorkerPool":
        """A large pack takes seconds and 100 MB to build, which would hold up other tables."""
        return self._for_large if pack.is_large else self

    async def run(self, owner: str, job: Callable[..., T], *arguments: Any) -> T:
        async with self.queue.worker(owner):
            return await self.run_now(job, *arguments)

    async def run_now(self, job: Callable[..., T], *arguments: Any) -> T:
        """For a caller who has had their turn in `queue`."""
        for _ in range(2):  # a worker may have been killed long ago
            try:
                return await self._attempt(job, arguments)
            except BrokenExecutor:
                continue
            except TimeoutError:
                message = N_(
                    "With these cards that takes more than {n} seconds, so it was stopped."
                )
                raise Unavailable(message, n=self._longest_job) from None
        raise Unavailable(N_("The server’s worker process crashed twice. Try again later."))

    async def _attempt(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        worker = self._idle.pop() if self._idle else self._new_worker()
        self._busy.add(worker)
        try:
            running = asyncio.wrap_future(worker.submit(job, *arguments))
            running.add_done_callback(asyncio.Future.exception)  # a killed job is no news
            async with asyncio.timeout(self._longest_job):
                # Shielded, since loky cannot kill a worker whose job has been cancelled.
                answer: T = await asyncio.shield(running)
        except BaseException:
            worker.shutdown(wait=False, kill_workers=True)
            raise
        finally:
            self._busy.discard(worker)
        self._idle.append(worker)
        return answer

    def _new_worker(self) -> Any:
        return process_pool(1, niceness=self._niceness, idle_seconds=IDLE_SECONDS)

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.shutdown(kill_workers=True)
