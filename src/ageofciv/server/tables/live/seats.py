"""Seat players and start rematches, which need the player's profile as well as the table."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from ageofciv.cards.pack import Pack
from ageofciv.server.errors import Refused, UnknownTable
from ageofciv.server.players.live import PlayerService
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model import game_two, waiting_room
from ageofciv.server.tables.model.table import Table

AddTable = Callable[[Table], Awaitable[Table]]


class SeatService:
    def __init__(self, tables: TableService, players: PlayerService) -> None:
        self._tables, self._players = tables, players

    async def sit(self, table_id: str, player_id: str, name: str) -> Table:
        profile = await self._players.profile(player_id)
        table = await self._tables.command(
            table_id,
            player_id,
            lambda table: waiting_room.sit(table, player_id, name or profile.name, profile.rating),
        )
        if name and name != profile.name:
            await self._players.remember_name(player_id, table.public_name(player_id))
        return table

    async def rematch(
        self, old: Table, player_id: str, add: AddTable, pack: Pack | None = None
    ) -> Table:
        """Offer the table's one rematch, by default with the same cards, or accept it if it is on offer.

        After game one of a match, that is game two. `old` must have just been loaded.
        """
        if waiting_room.offer_rematch(old, player_id) is not old:
            old = await self._tables.change(
                old.id, lambda t: waiting_room.offer_rematch(t, player_id)
            )
        try:
            again = await self._tables.load(old.rematch or "")
        except UnknownTable:
            ratings = await self._players.ratings(seat.holder for seat in old.seats)
            again = await add(
                game_two.table_after(old, player_id, ratings, time.time())
                if old.leads_to_game_two
                else waiting_room.rematch_of(old, player_id, ratings, pack)
            )
        if not again.has_begun and (own := old.seats_of(player_id)):
            with suppress(Refused):  # their seat has gone to someone else, so they watch
                return await self.sit(again.id, player_id, own[0].name)
        return again

    async def place_in_rematch(self, table: Table, player_id: str) -> str:
        """Return what `waiting_room.place_in_rematch` does, or an empty string while there is no rematch."""
        if table.rematch:
            with suppress(UnknownTable):  # its host may have deleted it
                again = await self._tables.load(table.rematch)
                return waiting_room.place_in_rematch(again, player_id)
        return ""
