"""Run the event loop's database calls in threads, and report any failure as one error."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from ageofciv.server.errors import NoStorage
from ageofciv.server.storage.connection import cause_of, is_postgresql

logger = logging.getLogger(__name__)
T = TypeVar("T")
MAX_WAIT_SECONDS = 6.0  # a page gives up on an answer after 8 seconds
REPORT_SECONDS = 30


class DatabaseExecutor:
    def __init__(self, database: sa.Engine) -> None:
        self._readers = ThreadPoolExecutor(4, "read")
        # SQLite has one writer at a time, and a queue is quicker than its sleep-and-retry.
        self.writers = 4 if is_postgresql(database) else 1
        self._writers = ThreadPoolExecutor(self.writers, "write")
        self.failures = 0
        self._failed_at = self._reported_at = -math.inf

    @property
    def seconds_since_failure(self) -> float:
        return time.monotonic() - self._failed_at

    async def read(self, job: Callable[..., T], *arguments: Any) -> T:
        return await self._run(self._readers, job, arguments)

    async def write(self, job: Callable[..., T], *arguments: Any) -> T:
        return await self._run(self._writers, job, arguments)

    def close(self) -> None:
        for threads in (self._readers, self._writers):
            threads.shutdown(cancel_futures=True)

    def _failed(self, error: Exception) -> NoStorage:
        self.failures += 1
        self._failed_at = time.monotonic()
        if self._failed_at - self._reported_at > REPORT_SECONDS:
            self._reported_at = self._failed_at
            logger.error("The database failed: %s", cause_of(error) or "it does not answer")
        return NoStorage()

    async def _run(self, threads: Executor, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        try:
            async with asyncio.timeout(MAX_WAIT_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(threads, job, *arguments)
        except (SQLAlchemyError, TimeoutError) as error:
            raise self._failed(error) from error
