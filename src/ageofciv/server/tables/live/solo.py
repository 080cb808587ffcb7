"""Begin and look up attempts at the tutorial, the scenarios and trials."""

from contextlib import suppress

from ageofciv.server.errors import Stale, UnknownTable
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.db.solo import SoloRepository
from ageofciv.server.tables.live.seats import AddTable
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model.modes import Attempts, Mode
from ageofciv.server.tables.model.table import Table


class SoloService:
    def __init__(
        self, repository: SoloRepository, executor: DatabaseExecutor, tables: TableService
    ) -> None:
        self._repository, self._executor, self._tables = repository, executor, tables

    async def attempts(self, player_id: str, modes: list[Mode]) -> dict[Mode, Attempts]:
        return await self._executor.read(self._repository.attempts, player_id, modes)

    async def add_throwaway(self, table: Table, add: AddTable) -> str:
        """Set a table whose mode keeps only the latest, delete the surplus, and return its id."""
        await add(table)
        for old in await self._executor.read(self._repository.surplus, table.host, table.mode):
            with suppress(UnknownTable, Stale):
                await self._tables.delete(old, table.host)
        return table.id

    async def begin(self, table: Table, add: AddTable, replaces: str = "") -> str | None:
        """Return the id of the table to play at, or None if a new attempt would cost the player moves.

        An unfinished attempt is deleted only if `replaces` is its id.
        """
        earlier = (await self.attempts(table.host, [table.mode]))[table.mode]
        if earlier.is_running and earlier.table_id != replaces:
            return None if earlier.has_moves else earlier.table_id
        table = await add(table)
        if earlier.is_running:
            with suppress(UnknownTable):
                await self._tables.delete(earlier.table_id, table.host)
        return table.id
