"""Changes that arrive while SQLite waits for the disk are stored together, in one transaction."""

import asyncio

from ageofciv.tables.db.executor import DatabaseExecutor
from ageofciv.tables.db.tables import TableRepository
from ageofciv.tables.model.errors import Stale
from ageofciv.tables.model.table import Table

Waiting = dict[asyncio.Future[Table], tuple[Table, Table]]


class GroupCommit:
    def __init__(self, repository: TableRepository, executor: DatabaseExecutor) -> None:
        self._repository, self._executor = repository, executor
        self._waiting: Waiting = {}
        self._storing: asyncio.Task[None] | None = None

    async def save(self, table: Table, before: Table) -> Table:
        """As `TableRepository.save`."""
        # PostgreSQL groups commits itself, and holding several rows there could deadlock.
        if self._executor.writers > 1:
            return await self._executor.write(self._repository.save, table, before)
        saved = asyncio.get_running_loop().create_future()
        self._waiting[saved] = (table, before)
        self._storing = self._storing or asyncio.create_task(self._store())
        return await saved

    async def _store(self) -> None:
        try:
            while self._waiting:
                group, self._waiting = self._waiting, {}
                await self._store_group(group)
        finally:
            self._storing = None

    async def _store_group(self, group: Waiting) -> None:
        try:
            tables = await self._executor.write(self._repository.save_all, list(group.values()))
        except Exception as error:
            # The next group would wait as long again, which is longer than a page waits.
            group, self._waiting = group | self._waiting, {}
            for saved in group:
                if not saved.cancelled():
                    saved.set_exception(error)
            return
        for saved, table in zip(group, tables, strict=True):
            if not saved.cancelled():
                saved.set_result(table) if table else saved.set_exception(Stale)
