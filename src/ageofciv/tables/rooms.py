"""The tables that someone is connected to. No other table is in memory."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ageofciv.tables.table import Table

IDLE_SECONDS = 300  # then even a watched table's game leaves memory, until it changes
HEARTBEAT_SECONDS = 5
GONE_SECONDS = 3 * HEARTBEAT_SECONDS


class Room:
    def __init__(self) -> None:
        self.table: Table | None = None  # the newest known, unless idle or being fetched
        self.revision = -1
        self.memo: dict[str, Any] = {}  # for what the layers above work out from the table
        self.watchers: set[asyncio.Event] = set()
        self.loading = asyncio.Lock()
        self.changed_at = self.woken_at = time.monotonic()
        self._visitors: dict[str, tuple[float, float]] = {}  # first and last seen

    def see(self, visitor: str) -> None:
        now = time.monotonic()
        first, last = self._visitors.get(visitor, (now, now))
        self._visitors[visitor] = (first if now - last < GONE_SECONDS else now, now)

    @property
    def is_empty(self) -> bool:
        """Asked often, so it forgets those who left only when some have."""
        is_settled = 0 < len(self._visitors) <= len(self.watchers)
        return not (is_settled or self.present() or self.watchers)

    def present(self) -> dict[str, float]:
        """Who is here, and for how many seconds they have been."""
        now = time.monotonic()
        self._visitors = {k: v for k, v in self._visitors.items() if now - v[1] < GONE_SECONDS}
        return {visitor: now - first for visitor, (first, _) in self._visitors.items()}

    def become(self, table: Table | None, revision: int) -> None:
        is_news = revision != self.revision
        self.table, self.revision, self.changed_at = table, revision, time.monotonic()
        if is_news:
            self.wake()

    def wake(self) -> None:
        self.woken_at = time.monotonic()
        for changed in self.watchers:
            changed.set()


class Rooms(dict[str, Room]):
    def enter(self, table_id: str, visitor: str) -> Room:
        if (room := self.get(table_id)) is None:
            room = self[table_id] = Room()
        room.see(visitor)
        return room

    def known(self, table_id: str) -> Table | None:
        return room.table if (room := self.get(table_id)) else None

    def learn(self, table: Table) -> None:
        if (room := self.get(table.id)) and (
            table.revision > room.revision or (table.revision == room.revision and not room.table)
        ):
            room.become(table, table.revision)

    def hear(self, table_id: str, revision: int) -> None:
        """Something else has changed the table."""
        if (room := self.get(table_id)) and revision > room.revision:
            room.become(None, revision)

    def forget(self, table_id: str) -> None:
        """It was deleted, or a restored backup has put it back in time."""
        if room := self.get(table_id):
            room.become(None, -2)

    @contextmanager
    def watching(self, table_id: str, visitor: str) -> Iterator[tuple[Room, asyncio.Event]]:
        """The room, and an event that is set when the table changes, and for each heartbeat."""
        room, changed = self.enter(table_id, visitor), asyncio.Event()
        room.watchers.add(changed)
        try:
            yield room, changed
        finally:
            room.watchers.remove(changed)

    def tidy(self) -> None:
        """To be called about once a second."""
        now = time.monotonic()
        for table_id, room in list(self.items()):
            if room.is_empty:
                del self[table_id]
            if now - room.woken_at > HEARTBEAT_SECONDS - 1:
                room.wake()
            if now - room.changed_at > IDLE_SECONDS:
                room.table, room.memo = None, {}
