"""Cache the tables that someone is connected to. No other table stays in memory."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from ageofciv.cards.pack import Pack
from ageofciv.server.tables.live.presence import HEARTBEAT_SECONDS, Presence
from ageofciv.server.tables.model.table import Table

T = TypeVar("T")
IDLE_SECONDS = 300  # then even a watched table's game leaves memory, until it changes


class CacheEntry:
    def __init__(self) -> None:
        self.table: Table | None = None  # the newest known, unless idle or being fetched
        self.row_version = -1
        self.saves = 0  # how many changes this server is storing
        self.announced = -1  # the newest row version that was told of during those
        self.watchers: set[asyncio.Event] = set()
        # These are the colours of the seats whose players are connected to no server.
        self.disconnected: list[int] = []
        self.loading = asyncio.Lock()
        self.changed_at = self.woken_at = time.monotonic()
        self._attached: dict[type, Any] = {}

    def attached(self, kind: type[T]) -> T:
        """Return this entry's one object of a higher layer's class, which leaves memory with the table."""
        if kind not in self._attached:
            self._attached[kind] = kind()
        found: T = self._attached[kind]
        return found

    def update(self, table: Table | None, row_version: int) -> None:
        is_news = row_version != self.row_version
        self.table, self.row_version, self.changed_at = table, row_version, time.monotonic()
        if is_news:
            self.wake()

    def wake(self) -> None:
        self.woken_at = time.monotonic()
        for changed in self.watchers:
            changed.set()

    def unload(self) -> None:
        self.table, self._attached = None, {}


class TableCache:
    def __init__(self, presence: Presence) -> None:
        self._presence = presence
        self.entries: dict[str, CacheEntry] = {}

    def visit(self, table_id: str, player_id: str) -> CacheEntry:
        """Mark the player as present, which keeps the table in memory."""
        self._presence.see(table_id, player_id)
        return self.entries.get(table_id) or self.entries.setdefault(table_id, CacheEntry())

    def get(self, table_id: str) -> Table | None:
        return entry.table if (entry := self.entries.get(table_id)) else None

    def put(self, table: Table) -> None:
        # An entry with no table takes one of its own version too.
        entry = self.entries.get(table.id)
        if entry and table.row_version >= entry.row_version + (entry.table is not None):
            entry.update(table, table.row_version)

    def invalidate(self, table_id: str, row_version: int) -> None:
        """Drop the cached table if something else has stored a newer version."""
        if (entry := self.entries.get(table_id)) and row_version > entry.row_version:
            if entry.saves:
                entry.announced = max(entry.announced, row_version)
            else:
                entry.update(None, row_version)

    @contextmanager
    def saving(self, table_id: str) -> Iterator[None]:
        """Put off invalidation: the notice of this server's own change often overtakes its answer."""
        entry = self.entries.get(table_id) or CacheEntry()
        entry.saves += 1
        try:
            yield
        finally:
            entry.saves -= 1
            announced, entry.announced = entry.announced, -1
            if announced >= 0:
                self.invalidate(table_id, announced)

    def forget(self, table_id: str) -> None:
        """Drop a table that was deleted, or that a restored backup has put back in time."""
        if entry := self.entries.get(table_id):
            entry.update(None, -2)
            entry.unload()

    def release(self, pack: Pack) -> None:
        """Unload the tables that play with this pack. They are read again when they are needed."""
        for entry in self.entries.values():
            if entry.table and entry.table.pack == pack:
                entry.unload()

    @contextmanager
    def watching(self, table_id: str, player_id: str) -> Iterator[tuple[CacheEntry, asyncio.Event]]:
        """Yield the table's entry, and an event that is set for each change and each heartbeat."""
        entry, changed = self.visit(table_id, player_id), asyncio.Event()
        entry.watchers.add(changed)
        try:
            yield entry, changed
        finally:
            entry.watchers.remove(changed)

    def sweep(self) -> None:
        """Drop the tables that nobody is at, and wake sockets for heartbeats.

        Call this about once a second.
        """
        now = time.monotonic()
        for table_id, entry in list(self.entries.items()):
            if not (entry.watchers or self._presence.at(table_id)):
                del self.entries[table_id]
            if now - entry.woken_at > HEARTBEAT_SECONDS - 1:
                entry.wake()
            if now - entry.changed_at > IDLE_SECONDS:
                entry.unload()
