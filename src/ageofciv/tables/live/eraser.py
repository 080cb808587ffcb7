"""Deleting a player's identity. If it is cut short, asking again finishes it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from ageofciv.tables.db.executor import DatabaseExecutor
from ageofciv.tables.db.players import PlayerRepository
from ageofciv.tables.db.tables import TableRepository
from ageofciv.tables.live.listings import Listings
from ageofciv.tables.live.tables import TableService
from ageofciv.tables.model.absences import leave_for_good
from ageofciv.tables.model.errors import DamagedTable, Stale, UnknownTable
from ageofciv.tables.model.keys import is_erased
from ageofciv.tables.model.table import Table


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
        """Clubs come first, so that no new round seats the player meanwhile."""
        await self._executor.write(self._players.leave_clubs, player_id)
        async for _, table in self._listings.all_of(player_id):
            if table:
                await self._leave(table, player_id)
        await self._executor.write(self._players.erase, player_id)

    async def _leave(self, table: Table, player_id: str) -> None:
        """A game with no other person in it goes. Any other stays, for its other players."""
        for seat in table.seats_of(player_id) if table.rematch else ():
            with suppress(UnknownTable, DamagedTable):
                await self._tables.change(str(table.rematch), partial(_unnamed, colour=seat.colour))
        people = {table.host, *(seat.holder for seat in table.seats if seat.holder)}
        with suppress(UnknownTable):
            if all(map(is_erased, people - {player_id})):
                with suppress(Stale):  # someone has just sat down, or a bot has moved
                    return await self._executor.write(
                        self._repository.delete, table.id, None, table.row_version
                    )
                return await self._leave(await self._tables.load(table.id), player_id)
            await self._tables.change(table.id, partial(leave_for_good, player_id=player_id))
        return None


def _unnamed(rematch: Table, colour: int) -> Table:
    chat = rematch.chat.without_refusal(colour)
    return rematch if chat == rematch.chat else replace(rematch, chat=chat)
