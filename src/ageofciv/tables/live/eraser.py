"""Deleting a player's identity. If it is cut short, asking again finishes it."""

from contextlib import suppress
from functools import partial

from ageofciv.tables.db.executor import DatabaseExecutor
from ageofciv.tables.db.players import PlayerRepository
from ageofciv.tables.live.tables import TableService
from ageofciv.tables.model.absences import withdraw
from ageofciv.tables.model.errors import DamagedTable, UnknownTable


class Eraser:
    def __init__(
        self, players: PlayerRepository, executor: DatabaseExecutor, tables: TableService
    ) -> None:
        self._players, self._executor, self._tables = players, executor, tables

    async def erase(self, player_id: str) -> None:
        """It goes round again if another of the player's devices sits down meanwhile."""
        damaged: set[str] = set()
        while not await self._executor.write(self._players.erase, player_id, damaged):
            for table_id in await self._executor.read(self._players.unfinished_tables, player_id):
                try:
                    with suppress(UnknownTable):
                        await self._tables.change(table_id, partial(withdraw, player_id=player_id))
                except DamagedTable:
                    damaged.add(table_id)
