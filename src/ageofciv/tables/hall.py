"""All the tables of a server. A change is stored first, and only then does anyone hear of it."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from ageofciv.game.game import Game, setup_of
from ageofciv.tables.bot_turns import BotTurns
from ageofciv.tables.errors import DamagedTable, NotAllowed, Stale, UnknownTable
from ageofciv.tables.store import Store
from ageofciv.tables.table import Seat, Table
from ageofciv.text.language import later

REMEMBERED_REQUESTS = 20


class Hall:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._bots = BotTurns(self.load, self._commit)
        self._watchers: defaultdict[str, set[asyncio.Event]] = defaultdict(set)

    async def open(self) -> None:
        """Take up the bot turns that the last run left unplayed."""
        for table_id in await asyncio.to_thread(self.store.waiting_for_bots):
            self._bots.wake(table_id)

    async def close(self) -> None:
        await self._bots.close()

    async def load(self, table_id: str) -> Table:
        return await asyncio.to_thread(self.store.load, table_id)

    async def hosted_by(self, visitor: str, skip: int, most: int) -> dict[str, Table | None]:
        """The visitor's tables by id. A damaged one is None, and hides no other."""
        found: dict[str, Table | None] = {}
        for table_id in await asyncio.to_thread(self.store.hosted_by, visitor, skip, most):
            try:
                found[table_id] = await self.load(table_id)
            except DamagedTable:
                found[table_id] = None
            except UnknownTable:  # deleted this instant
                continue
        return found

    async def create(self, host: str, game: Game, seats: Sequence[Seat], pace: str) -> Table:
        table = Table(
            secrets.token_urlsafe(12), host, game, tuple(seats), pace, secrets.randbits(62)
        )
        await asyncio.to_thread(self.store.add, table)
        self._announce(table)
        return table

    async def play_again(self, table_id: str, visitor: str) -> Table:
        """A new deal for the same seats and options, with the next seat starting."""
        old = await self._hosted(table_id, visitor)
        setup = setup_of(old.game)
        game = Game(setup.players, None, setup.pack, setup.expansions, options=setup.options)
        return await self.create(visitor, game, old.seats[1:] + old.seats[:1], old.pace)

    async def play(
        self, table_id: str, visitor: str, version: int, request: str, move: str
    ) -> Table:
        return await self._change(table_id, visitor, version, request, lambda t: t.after(move))

    async def undo(self, table_id: str, visitor: str, version: int, request: str) -> Table:
        return await self._change(table_id, visitor, version, request, Table.undone)

    async def set_pace(self, table_id: str, visitor: str, pace: str) -> None:
        await self._hosted(table_id, visitor)
        await asyncio.to_thread(self.store.set_pace, table_id, pace)

    async def delete(self, table_id: str, visitor: str) -> None:
        await asyncio.to_thread(self.store.delete, table_id, visitor)
        self._tell_watchers(table_id)

    @contextmanager
    def watching(self, table_id: str) -> Iterator[asyncio.Event]:
        """An event that is set whenever the table changes."""
        changed = asyncio.Event()
        self._watchers[table_id].add(changed)
        try:
            yield changed
        finally:
            self._watchers[table_id].remove(changed)
            if not self._watchers[table_id]:
                del self._watchers[table_id]

    async def _hosted(self, table_id: str, visitor: str) -> Table:
        table = await self.load(table_id)
        if table.host != visitor:
            raise NotAllowed(later("Only the browser that started this game can do that."))
        return table

    async def _change(
        self, table_id: str, visitor: str, version: int, request: str, how: Callable[[Table], Table]
    ) -> Table:
        while True:
            table = await self.load(table_id)
            if request in table.requests:  # a retry of a request that went through
                return table
            if version != table.version:
                raise Stale
            table.check_turn(visitor)
            requests = (*table.requests, request)[-REMEMBERED_REQUESTS:]
            changed = replace(how(table), requests=requests)
            try:
                await self._commit(changed)
            except Stale:  # look again: the winner of the race may be this request's own twin
                continue
            return changed

    async def _commit(self, table: Table) -> None:
        await asyncio.to_thread(self.store.save, table)
        self._announce(table)

    def _announce(self, table: Table) -> None:
        self._tell_watchers(table.id)
        if table.waiting_for == "bot":
            self._bots.wake(table.id)

    def _tell_watchers(self, table_id: str) -> None:
        for changed in self._watchers.get(table_id, ()):
            changed.set()
