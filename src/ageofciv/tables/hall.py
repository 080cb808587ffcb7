"""All the tables of a server. A change is stored first, and only then does anyone hear of it."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import sqlalchemy as sa
from cachetools import TTLCache

from ageofciv.tables import gathering, seating
from ageofciv.tables.bot_turns import BotTurns, Change
from ageofciv.tables.coach import Coach
from ageofciv.tables.errors import (
    DamagedTable,
    NotAllowed,
    Refused,
    Stale,
    TableError,
    UnknownTable,
)
from ageofciv.tables.keys import for_log, hashed, new_id
from ageofciv.tables.players import Players
from ageofciv.tables.pulse import Pulse
from ageofciv.tables.purpose import RECORD
from ageofciv.tables.quick_runs import QuickRuns
from ageofciv.tables.rooms import Room, Rooms
from ageofciv.tables.solo_games import SoloGames
from ageofciv.tables.storage import Storage
from ageofciv.tables.store import Store
from ageofciv.tables.table import Table
from ageofciv.tables.thinkers import Thinkers
from ageofciv.text.language import N_

logger = logging.getLogger(__name__)
REMEMBERED_REQUESTS = 20
LOBBY_SIZE = 40


class Hall:
    def __init__(self, database: sa.Engine, most_unfinished: int) -> None:
        self.store, self.players = Store(database), Players(database)
        self.storage, self.pulse, self.rooms = Storage(database), Pulse(database), Rooms()
        self.solo, self.thinkers = SoloGames(database), Thinkers()
        self.bots = BotTurns(self.latest, self.change, self.thinkers)
        self.coach = Coach(self.thinkers)
        self.quick_runs = QuickRuns(self.thinkers)
        self.moves_stored = 0
        self._most_unfinished = most_unfinished
        self._ids: TTLCache[str, str] = TTLCache(20_000, 300)
        self._lobby: TTLCache[int, list[Table]] = TTLCache(1, 1)

    async def close(self) -> None:
        await self.bots.close()
        self.thinkers.close()
        self.storage.close()

    async def player_for(self, key: str) -> str:
        if (player := self._ids.get(key)) is None:
            player = self._ids[key] = await self.storage.read(self.players.id_for, key)
        return player

    async def follow_link(self, secret: str, visitor: str) -> str:
        fresh = await self.storage.write(self.players.follow_link, secret, visitor)
        for key in [key for key, player in self._ids.items() if player == visitor]:
            self._ids.pop(key, None)
        return fresh

    async def load(self, table_id: str) -> Table:
        """From the database, so it holds whatever any server has acknowledged."""
        if known := self.rooms.known(table_id):
            table = await self.storage.read(self.store.refreshed, known)
        else:
            table = await self.storage.read(self.store.load, table_id)
        self.rooms.learn(table)
        return table

    async def latest(self, table_id: str) -> Table:
        """From memory if it is there. It may lag behind another server for a moment."""
        return self.rooms.known(table_id) or await self.load(table_id)

    async def table_in(self, room: Room, table_id: str) -> Table:
        """As `latest`, with one read for all the room's watchers."""
        if room.table is None:
            async with room.loading:
                return await self.latest(table_id)
        return room.table

    async def lobby(self) -> list[Table]:
        """Read at most once a second, however many are looking."""
        if (found := self._lobby.get(LOBBY_SIZE)) is None:
            found = self._lobby[LOBBY_SIZE] = await self.storage.read(self.store.lobby, LOBBY_SIZE)
        return found

    async def add(self, table: Table) -> Table:
        if await self.storage.read(self.store.unfinished, table.host) >= self._most_unfinished:
            raise Refused(
                N_("You host {limit} unfinished games, which is the most. Finish or delete one."),
                limit=self._most_unfinished,
            )
        table = replace(table, turn_began=self.pulse.now, updated_at=time.time())
        if not await self.storage.write(self.store.add, table):
            return await self.load(table.id)  # two players offered the same rematch at once
        logger.info("Table %s was set", for_log(table.id))
        self._announce(table)
        return table

    async def change(self, table_id: str, how: Change) -> Table:
        """Apply a change to the newest table, and store it by compare-and-swap."""
        table = self.rooms.known(table_id)
        while True:
            is_fresh = table is None
            table = table or await self.load(table_id)
            try:
                changed = how(table)
            except TableError:
                if is_fresh:
                    raise
                changed = table
            if changed is not table:
                with suppress(Stale):
                    return await self._commit(changed, table)
            elif is_fresh:
                return table
            table = None  # a refusal or a lost race may be due to an old copy, so look again

    async def once(self, table_id: str, visitor: str, request: str | None, how: Change) -> Table:
        """A change that a retry of the same request does not repeat."""
        if request is None:
            return await self.change(table_id, how)
        key = hashed(f"{visitor} {request}")[:12]  # two programs may both number theirs from 1

        def unless_done(table: Table) -> Table:
            if key in table.requests:
                return table
            return replace(how(table), requests=(*table.requests, key)[-REMEMBERED_REQUESTS:])

        return await self.change(table_id, unless_done)

    async def play(
        self, table_id: str, visitor: str, version: int, request: str | None, move: str | None
    ) -> Table:
        """With no `move`, undo one."""

        def how(table: Table) -> Table:
            if version != table.version:
                raise Stale
            table.check_turn(visitor)
            return table.undone() if move is None else table.after(move)

        return await self.once(table_id, visitor, request, how)

    async def sit(self, table_id: str, visitor: str, name: str) -> Table:
        profile = await self.storage.read(self.players.profile, visitor)
        table = await self.change(
            table_id, lambda t: gathering.sit(t, visitor, name or profile.name, profile.rating)
        )
        if name and name != profile.name:
            await self.remember_name(table, visitor)
        return table

    async def remember_name(self, table: Table, visitor: str) -> None:
        if table.is_shared and (name := next((s.name for s in table.seats_of(visitor)), "")):
            await self.storage.write(self.players.remember_name, visitor, name)

    async def rematch(self, table_id: str, visitor: str, may_add: Callable[[], None]) -> Table:
        """Offer one, or accept the one on offer. However many click, there is one table."""

        def offer(table: Table) -> Table:
            if visitor != table.host:
                seating.own_seats(table, visitor)
            if table.purpose.kind == RECORD:
                raise Refused(N_("Nobody sits at an uploaded game, so it has no rematch."))
            if not table.game.is_over:
                raise Refused(N_("A rematch waits until the game is over."))
            return table if table.rematch else replace(table, rematch=new_id())

        old = await self.change(table_id, offer)
        try:
            again = await self.load(old.rematch or "")
        except UnknownTable:
            may_add()
            again = await self.add(gathering.rematch_of(old, visitor))
        if not again.has_begun and (own := old.seats_of(visitor)):
            with suppress(Refused):  # their seat has gone to someone else, so they watch
                return await self.sit(again.id, visitor, own[0].name)
        return again

    async def delete(self, table_id: str, visitor: str) -> None:
        try:
            table = await self.load(table_id)
        except DamagedTable:
            table = None
        if table and table.host == visitor and table.purpose.is_sealed:
            raise NotAllowed(N_("Today’s deal is played once, so it cannot be deleted yet."))
        if table and table.host == visitor and not may_delete(table, visitor):
            raise NotAllowed(N_("This game is the other players’ too, so it cannot be deleted."))
        await self.storage.write(self.store.delete, table_id, visitor, table and table.revision)
        self.rooms.forget(table_id)

    async def _commit(self, changed: Table, before: Table) -> Table:
        if changed.turn != before.turn:
            changed = replace(changed, turn_began=self.pulse.now)
        saved = await self.storage.write(self.store.save, changed, before)
        self.moves_stored += saved.version != before.version
        self._announce(saved)
        return saved

    def _announce(self, table: Table) -> None:
        self.rooms.learn(table)
        if table.is_listed and not table.version:
            self._lobby.clear()
        if table.waiting_for == "bot":
            self.bots.wake(table.id)


def may_delete(table: Table, visitor: str) -> bool:
    is_others_too = table.has_begun and table.is_shared
    return table.host == visitor and not is_others_too and not table.purpose.is_sealed
