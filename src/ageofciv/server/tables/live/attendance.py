"""Compare the tables in memory with the database, and act for people who have disconnected."""

import time
from contextlib import suppress
from dataclasses import replace

from ageofciv.server.durations import DAY
from ageofciv.server.errors import DamagedTable, Unavailable, UnknownTable
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.db.table_index import TableIndex
from ageofciv.server.tables.live.cache import TableCache
from ageofciv.server.tables.live.connections import check_connections
from ageofciv.server.tables.live.presence import Presence
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model import absences
from ageofciv.server.tables.model.seat import Away
from ageofciv.server.tables.model.table import OVER_DAYS, Table

REFRESH_SECONDS = 20  # between two notes in the database that a person is still connected
HOST_ABSENCE_SECONDS = 40  # then someone else in the waiting room stands in, if it is live
ABSENCE_SECONDS = 120  # then a bot plays for a disconnected player in a live game
BATCH = 100  # tables checked by one query


class Attendance:
    def __init__(
        self,
        index: TableIndex,
        executor: DatabaseExecutor,
        cache: TableCache,
        presence: Presence,
        tables: TableService,
    ) -> None:
        self._index, self._executor, self._tables = index, executor, tables
        self._cache, self._presence = cache, presence
        self._unchecked: list[str] = []

    async def check(self) -> None:
        """Check a fifth of the tables in memory. This also finds the changes that no notice told of."""
        entries = self._cache.entries
        self._unchecked = self._unchecked or list(entries)
        size = max(BATCH, len(entries) // 5)
        batch, self._unchecked = self._unchecked[:size], self._unchecked[size:]
        known = {key: entries[key].row_version for key in batch if key in entries}
        stamps = await self._executor.read(self._index.stamps, list(known)) if known else {}
        attended = []
        for table_id, row_version in known.items():
            if table_id not in stamps or (stamp := stamps[table_id]).row_version < row_version:
                self._cache.forget(table_id)
                continue
            self._cache.invalidate(table_id, stamp.row_version)
            present, unseen = self._presence.at(table_id), time.time() - stamp.seen_at
            is_waiting_room = stamp.waiting_for == "players"
            expected = stamp.stand_in_host or stamp.host if is_waiting_room else stamp.awaited
            if expected in present and unseen > REFRESH_SECONDS:
                attended.append(table_id)
            is_absent = expected and expected not in present
            is_live = stamp.turn_seconds < OVER_DAYS
            with suppress(UnknownTable, DamagedTable, Unavailable):
                if is_waiting_room and stamp.stand_in_host and stamp.host in present:
                    await self._tables.change(table_id, lambda t: replace(t, stand_in_host=None))
                elif is_absent and (is_live or (is_waiting_room and unseen > DAY)):
                    await self._stand_in(
                        table_id, stamp.row_version, present, unseen, is_waiting_room
                    )
        if attended:
            await self._executor.write(self._index.note_attendance, attended)
        if known:
            await check_connections(known, self._index, self._executor, self._cache, self._presence)

    async def _stand_in(
        self,
        table_id: str,
        row_version: int,
        present: dict[str, float],
        unseen: float,
        is_host: bool,
    ) -> None:
        """Replace an absent mover or host, but only if someone is kept waiting.

        A break for all thus costs nobody a turn.
        """
        patience = HOST_ABSENCE_SECONDS if is_host else ABSENCE_SECONDS
        waiting = {key for key, seconds in present.items() if is_host or seconds > patience}
        if not waiting or min(unseen, self._executor.seconds_since_failure) < patience:
            return

        def cover(table: Table) -> Table:
            people = [s.holder for s in table.seats if s.is_playing and s.holder in waiting]
            if table.row_version != row_version or not people:
                return table
            if table.mover:
                return absences.send_away(table, [table.mover], Away.LEFT)
            return replace(table, stand_in_host=people[0])

        if (table := await self._tables.latest(table_id)) is not cover(table):
            await self._tables.change(table_id, cover)
