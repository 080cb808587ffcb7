"""Deleting a player's identity. If it is cut short, asking again finishes it."""

from contextlib import suppress
from functools import partial

from ageofciv.server.errors import DamagedTable, UnknownTable
from ageofciv.server.identity.db.erasures import ErasureRepository
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model.absences import withdraw


class Eraser:
    def __init__(
        self, erasures: ErasureRepository, executor: DatabaseExecutor, tables: TableService
    ) -> None:
        self._erasures, self._executor, self._tables = erasures, executor, tables

    async def erase(self, player_id: str) -> None:
        """It goes round again if another of the player's devices sits down meanwhile."""
        damaged: set[str] = set()
        while not await self._executor.write(self._erasures.erase, player_id, damaged):
            for table_id in await self._executor.read(self._erasures.unfinished_tables, player_id):
                try:
                    with suppress(UnknownTable):
                        await self._tables.change(table_id, partial(withdraw, player_id=player_id))
                except DamagedTable:
                    damaged.add(table_id)
