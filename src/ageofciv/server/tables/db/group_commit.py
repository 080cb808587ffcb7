"""Changes that arrive while SQLite waits for the disk are stored together, in one transaction."""

import asyncio

from cachetools import TTLCache
from sqlalchemy.exc import OperationalError

from ageofciv.server.errors import Stale
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.tables.model.table import Table

Waiting = dict[asyncio.Future[Table], tuple[Table, Table]]
# A transaction costs several times what one change does, so a busy server lets changes gather.
# With few tables it never waits, since that would slow a program that plays as fast as it can.
BUSY_TABLES, RECENT_SECONDS = 50, 1  # It is busy if so many tables have changed so recently.
GATHERING_SECONDS = 0.01


class GroupCommit:
    def __init__(self, repository: TableRepository, executor: DatabaseExecutor) -> None:
        self._repository, self._executor = repository, executor
        self._waiting: Waiting = {}
        self._storing: asyncio.Task[None] | None = None
        self._recent: TTLCache[str, None] = TTLCache(BUSY_TABLES, RECENT_SECONDS)

    async def save(self, table: Table, before: Table) -> Table:
        """Store a change as `TableRepository.save` does, together with any others that are waiting."""
        # PostgreSQL groups commits itself, and holding several rows there could deadlock.
        if self._executor.writers > 1:
            return await self._executor.write(self._repository.save, table, before)
        saved: asyncio.Future[Table] = asyncio.get_running_loop().create_future()
        self._waiting[saved], self._recent[table.id] = (table, before), None
        self._storing = self._storing or asyncio.create_task(self._store())
        return await saved

    async def _store(self) -> None:
        group: Waiting = {}
        try:
            while self._waiting:
                group, self._waiting = self._waiting, {}
                await self._store_group(group)
                if len(self._recent) == BUSY_TABLES:
                    await asyncio.sleep(GATHERING_SECONDS)
        except Exception as outage:
            # The next group would wait as long again, which is longer than a page waits.
            for saved in group | self._waiting:
                _settle(saved, outage)
        finally:
            for saved in group | self._waiting:
                saved.cancel()  # if any is still unsettled, the server is stopping
            self._waiting, self._storing = {}, None

    async def _store_group(self, group: Waiting) -> None:
        """Store the changes, and give each its own answer.

        This raises only when the whole database fails.
        """
        try:
            tables = await self._executor.write(self._repository.save_all, list(group.values()))
        except Exception as error:
            if isinstance(error.__cause__, OperationalError | TimeoutError):
                raise
            # One change is at fault, and the transaction was rolled back.
            for saved, change in group.items():
                if len(group) == 1:
                    _settle(saved, error)
                else:
                    await self._store_group({saved: change})
        else:
            for saved, table in zip(group, tables, strict=True):
                _settle(saved, table or Stale())


def _settle(saved: asyncio.Future[Table], outcome: Table | Exception) -> None:
    if saved.done():
        return
    if isinstance(outcome, Table):
        saved.set_result(outcome)
    else:
        saved.set_exception(outcome)
