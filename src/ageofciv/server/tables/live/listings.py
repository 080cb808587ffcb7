"""List tables. They are yielded one at a time, so that a list never holds many packs."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import suppress

from cachetools import LRUCache, TTLCache

from ageofciv.cards.pack import Pack
from ageofciv.server.errors import DamagedTable, Unavailable, UnknownTable
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.db.table_index import TableIndex
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model.table import Table

LOBBY_SIZE = 40
LOBBY_BYTES = 30_000_000  # of the packs that it builds for tables which nobody has open
Listing = AsyncIterator[tuple[str, Table | None]]  # a damaged table is None, and hides no other


class Listings:
    def __init__(self, index: TableIndex, executor: DatabaseExecutor, tables: TableService) -> None:
        self._index, self._executor, self._tables = index, executor, tables
        self._lobby: TTLCache[int, dict[str, Table | None]] = TTLCache(1, 1)
        self._packs = LRUCache[str, tuple[int, str]](1000)  # of listed tables: size and digest
        tables.listeners.append(self._refresh_lobby)

    @property
    def now(self) -> float:
        return self._tables.now

    def games_of(self, player_id: str, skip: int, limit: int) -> Listing:
        return self._each(self._index.games_of, player_id, skip, limit)

    def history_of(self, player_id: str, skip: int, limit: int) -> Listing:
        return self._each(self._index.history_of, player_id, skip, limit)

    def all_of(self, player_id: str) -> Listing:
        return self._each(self._index.all_of, player_id)

    async def club_rounds(self, ids: list[str]) -> dict[str, tuple[str, int]]:
        return await self._executor.read(self._index.club_rounds, ids) if ids else {}

    async def turns_of(self, player_id: str, but: str = "") -> list[str]:
        return await self._executor.read(self._index.turns_of, player_id, but)

    async def lobby(self) -> Listing:
        """Yield the lobby's tables. The list is read about once a second, however many are looking."""
        if (known := self._lobby.get(LOBBY_SIZE)) is None:
            ids = await self._executor.read(self._index.lobby, LOBBY_SIZE)
            known = self._lobby[LOBBY_SIZE] = dict.fromkeys(ids)
        for table_id, table in known.items():
            if table is None and self._has_room(table_id, known):
                with suppress(UnknownTable, DamagedTable, Unavailable):
                    table = await self._tables.load(table_id)
                    self._packs[table_id] = table.pack.size, table.pack.digest
                    known[table_id] = table if self._has_room(table_id, known) else None
            if table := table or self._tables.in_memory(table_id):
                yield table_id, table

    def release(self, _: Pack) -> None:
        self._lobby.clear()

    def _has_room(self, table_id: str, listed: Iterable[str]) -> bool:
        """Tell whether this table's pack fits in the lobby's memory.

        The smallest come first, so that large ones neither hide nor delay other tables.
        """
        own = self._packs.get(table_id, (0, ""))
        packs = {self._packs.get(each, own) for each in listed}
        return sum(pack[0] for pack in packs if pack <= own) <= LOBBY_BYTES

    async def _each(self, query: Callable[..., list[str]], *arguments: object) -> Listing:
        async for found in self.these(await self._executor.read(query, *arguments)):
            yield found

    async def these(self, ids: list[str]) -> Listing:
        for table_id in ids:
            try:
                yield table_id, await self._tables.load(table_id)
            except DamagedTable:
                yield table_id, None
            except (UnknownTable, Unavailable):
                continue  # deleted this instant, or its large pack has to wait

    def _refresh_lobby(self, table: Table) -> None:
        if table.is_listed and not table.position_version:
            self._packs[table.id] = table.pack.size, table.pack.digest
            self._lobby.clear()
