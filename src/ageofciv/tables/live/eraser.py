"""Deleting a player's identity. If it is cut short, asking again finishes it."""

from contextlib import suppress
from functools import partial

from ageofciv.tables.db.executor import DatabaseExecutor
from ageofciv.tables.db.players import PlayerRepository
from ageofciv.tables.db.tables import TableRepository
from ageofciv.tables.live.listings import Listings
from ageofciv.tables.live.tables import TableService
from ageofciv.tables.model.absences import leave_for_good
from ageofciv.tables.model.errors import UnknownTable


class Eraser:
    def __init__(
        self,
        players: PlayerRepository,
        repository: TableRepository,
        executor: DatabaseExecutor,
        tables: TableService,
        listings: Listings,
    ) -> None:
        self._players, self._repository, self._executor = players, repository, executor
        self._tables, self._listings = tables, listings

    async def erase(self, player_id: str) -> None:
        """Games with no other person in them go. The others stay, for their other players."""
        async for table_id, table in self._listings.all_of(player_id):
            with suppress(UnknownTable):
                if table and {table.host, *(s.holder for s in table.seats)} - {player_id, None}:
                    await self._tables.change(
                        table_id, partial(leave_for_good, player_id=player_id)
                    )
                elif table:
                    await self._executor.write(self._repository.delete, table_id, player_id)
        await self._executor.write(self._players.erase, player_id)
