"""Lists of tables. They come one table at a time, so that a list never holds many packs."""

from collections.abc import AsyncIterator
from contextlib import suppress

from cachetools import TTLCache

from ageofciv.tables.db.executor import DatabaseExecutor
from ageofciv.tables.db.table_index import TableIndex
from ageofciv.tables.live.tables import TableService
from ageofciv.tables.model.errors import DamagedTable, UnknownTable
from ageofciv.tables.model.table import Table

LOBBY_SIZE = 40
Listing = AsyncIterator[tuple[str, Table | None]]  # a damaged table is None, and hides no other


class Listings:
    def __init__(self, index: TableIndex, executor: DatabaseExecutor, tables: TableService) -> None:
        self._index, self._executor, self._tables = index, executor, tables
        self._lobby: TTLCache[int, dict[str, Table | None]] = TTLCache(1, 1)
        tables.listeners.append(self._refresh_lobby)

    async def games_of(self, player_id: str, skip: int, most: int) -> Listing:
        for table_id in await self._executor.read(self._index.games_of, player_id, skip, most):
            with suppress(UnknownTable):  # deleted this instant
                yield table_id, await self._load(table_id)

    async def history_of(self, player_id: str, skip: int, most: int) -> Listing:
        for table_id in await self._executor.read(self._index.history_of, player_id, skip, most):
            with suppress(UnknownTable):
                yield table_id, await self._load(table_id)

    async def lobby(self) -> Listing:
        """Read about once a second, however many are looking."""
        if (known := self._lobby.get(LOBBY_SIZE)) is None:
            ids = await self._executor.read(self._index.lobby, LOBBY_SIZE)
            known = self._lobby[LOBBY_SIZE] = dict.fromkeys(ids)
        for table_id in known:
            with suppress(UnknownTable):
                if table := known[table_id] or await self._load(table_id):
                    known[table_id] = None if table.pack.is_large else table
                    yield table_id, table

    async def _load(self, table_id: str) -> Table | None:
        try:
            return await self._tables.load(table_id)
        except DamagedTable:
            return None

    def _refresh_lobby(self, table: Table) -> None:
        if table.is_listed and not table.position_version:
            self._lobby.clear()
