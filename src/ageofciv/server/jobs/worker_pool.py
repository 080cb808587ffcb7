"""Run jobs in worker processes, under limits of time and memory."""

import asyncio
import os
import time
from collections.abc import Callable
from typing import Any, TypeVar

from ageofciv.server.errors import Unavailable
from ageofciv.server.jobs.fair_queue import FairQueue, Visitor
from ageofciv.text.language import N_
from ageofciv.workers import Worker, WorkerEnded, resident_bytes

T = TypeVar("T")
IDLE_SECONDS = 300  # then a worker ends, and gives its memory back
WATCH_SECONDS = 0.01  # between two looks at the memory while a job runs
# A limit is on processor time. On a busy machine a job may last this many times as long.
PATIENCE = 3
RETRIES = 5  # a long job may have to give its memory to several more urgent ones
JOB_BYTES = 200_000_000
# With Python's own helper process, and with what a job gains between two looks, this is under 500 MB.
TOTAL_BYTES = 445_000_000
MIN_BYTES_FOR_WORKERS = 150_000_000  # even if thousands of connections have made the server large
NEW_WORKER_BYTES = 70_000_000
_ENDINGS = (WorkerEnded, MemoryError, TimeoutError)


class TooCostly(Unavailable):
    """The job passed a limit of time or memory, and would do so again."""


class MemoryBudget:
    """The budget keeps the server and all its workers within `TOTAL_BYTES`, by ending workers."""

    def __init__(self) -> None:
        self.pools: list[WorkerPool] = []  # the most urgent first

    def enforce(self) -> None:
        """End idle workers, and then those of the least urgent jobs, until the rest fit.

        One small worker of the most urgent pool stays ready, unless a single job needs its room.
        """
        idle = [worker for pool in reversed(self.pools) for worker in pool.idle]
        busy = [worker for pool in reversed(self.pools) for worker in pool.busy]
        ready = [each for each in self.pools[0].idle if each.resident_bytes < NEW_WORKER_BYTES][-1:]
        for worker in (*(each for each in idle if each not in ready), *busy[:-1], *ready):
            if self._room() >= 0:
                break
            worker.end()

    async def wait_for_room(self) -> None:
        while self._room() < NEW_WORKER_BYTES and any(pool.busy for pool in self.pools):
            await asyncio.sleep(WATCH_SECONDS)

    def sweep(self) -> None:
        """End the workers that have been idle for long. Call this about once a second."""
        for pool in self.pools:
            for worker, since in pool.idle.items():
                if time.monotonic() - since > IDLE_SECONDS:
                    worker.end()
        self.enforce()

    def close(self) -> None:
        for pool in self.pools:
            for worker in (*pool.idle, *pool.busy):
                worker.end()

    def _room(self) -> int:
        allowed = max(TOTAL_BYTES - resident_bytes(os.getpid()), MIN_BYTES_FOR_WORKERS)
        workers = (worker for pool in self.pools for worker in (*pool.idle, *pool.busy))
        return allowed - sum(worker.resident_bytes for worker in workers)


class WorkerPool:
    # A search reserves far more memory than it uses, so only what is in use can be limited.
    has_hard_limit = False
    # What one job leaves behind must not fail the next, so a worker ends if it keeps more than
    # this share of the limit. It is enough for the largest stored pack, which is slow to build.
    max_kept = 0.8

    def __init__(
        self, budget: MemoryBudget, size: int, niceness: int, max_job_seconds: float
    ) -> None:
        """A pool that is made earlier is more urgent."""
        self.size, self.queue = size, FairQueue(size)
        self._budget, self._niceness, self._max_job_seconds = budget, niceness, max_job_seconds
        self.idle: dict[Worker, float] = {}  # with when its last job ended, the latest last
        self.busy: list[Worker] = []
        budget.pools.append(self)

    async def run(self, visitor: Visitor, job: Callable[..., T], *arguments: Any) -> T:
        async with self.queue.turn(visitor):
            return await self.run_now(job, *arguments)

    async def run_now(self, job: Callable[..., T], *arguments: Any) -> T:
        """Run a job for a caller who holds a turn in `queue`."""
        try:
            async with asyncio.timeout(PATIENCE * self._max_job_seconds):
                for _ in range(RETRIES):
                    try:
                        return await self._attempt(job, arguments)
                    except WorkerEnded:  # it crashed, or a more urgent one needed its memory
                        await self._budget.wait_for_room()
                return await self._attempt(job, arguments)
        except WorkerEnded:
            raise Unavailable(N_("The server is too busy for that now. Try again soon.")) from None
        except TimeoutError:
            message = N_("That takes more than {n} seconds, which is the limit, so it was stopped.")
            raise TooCostly(message, n=self._max_job_seconds) from None
        except MemoryError:
            message = N_(
                "That needs more than {n} MB of memory, which is the limit, so it was stopped."
            )
            raise TooCostly(message, n=JOB_BYTES // 10**6) from None

    async def _attempt(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        worker = self._take()
        running: asyncio.Future[T] = worker.start(job, *arguments)
        try:
            while not (await asyncio.wait([running], timeout=WATCH_SECONDS))[0]:
                if worker.resident_bytes > JOB_BYTES:
                    raise MemoryError
                self._budget.enforce()
            return running.result()
        finally:
            self.busy.remove(worker)
            is_lost = running.cancel() or isinstance(running.exception(), _ENDINGS)
            if is_lost or worker.resident_bytes > self.max_kept * JOB_BYTES:
                worker.end()
            else:
                self.idle[worker] = time.monotonic()
            del running  # an error's traceback holds this frame, and a cycle would keep the job

    def _take(self) -> Worker:
        self.idle = {worker: since for worker, since in self.idle.items() if not worker.was_ended}
        most_bytes = JOB_BYTES if self.has_hard_limit else None
        worker = (
            self.idle.popitem()[0]
            if self.idle
            else Worker(self._niceness, self._max_job_seconds, most_bytes)
        )
        self.busy.append(worker)
        return worker


class FileWorker(WorkerPool):
    """This pool reads visitors' files and writes their downloads.

    Such a job's memory can grow in one leap.
    """

    has_hard_limit, max_kept = True, 0.5
