"""What happens at a table with no request: clocks, absences, and what another server left undone.

Every server runs a keeper. Compare-and-swap lets only one of them do each thing.
"""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import sqlalchemy as sa

from ageofciv.tables import relay, seating
from ageofciv.tables.database import is_postgresql
from ageofciv.tables.errors import DamagedTable, NoStorage, UnknownTable
from ageofciv.tables.hall import Hall
from ageofciv.tables.keys import for_log
from ageofciv.tables.pulse import BEAT_SECONDS
from ageofciv.tables.schema import tables
from ageofciv.tables.seat import Away
from ageofciv.tables.table import HOUR, Table

logger = logging.getLogger(__name__)
ORPHAN_SECONDS = 5  # a bot's turn this old has lost its server
ABSENCE_SECONDS = 120  # then a bot plays for a disconnected player in a live game
REFRESH_SECONDS = 20  # between two notes that a player is still connected
RECOVERY_SECONDS = 5  # clocks stay stopped this long after a storage failure
BATCH = 100  # rooms checked by one query


class Keeper:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._database = hall, hall.store.database
        self._orphan_age = 0  # at first, the last run's bot turns are all orphans
        self._unchecked: list[str] = []

    @asynccontextmanager
    async def at_work(self) -> AsyncIterator[None]:
        await self._hall.storage.read(self._hall.pulse.read)
        loop, stop = asyncio.get_running_loop(), threading.Event()
        if is_postgresql(self._database):
            threading.Thread(
                target=relay.listen,
                args=(
                    self._database,
                    lambda *notice: loop.call_soon_threadsafe(self._hall.rooms.hear, *notice),
                    stop,
                ),
                daemon=True,
            ).start()
        tasks = [asyncio.create_task(self._keep()), asyncio.create_task(self._tidy())]
        try:
            yield
        finally:
            stop.set()
            for task in tasks:
                task.cancel()

    async def _tidy(self) -> None:
        """By itself, so that heartbeats go on while the database keeps the other duties waiting."""
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self._hall.rooms.tidy()

    async def _keep(self) -> None:
        while True:
            began = time.monotonic()
            for duty in (self._run_clocks, self._adopt_bot_turns, self._check_rooms):
                try:
                    await duty()
                except NoStorage:
                    continue
                except Exception:
                    logger.exception("The keeper failed, and will try again")
            await asyncio.sleep(BEAT_SECONDS - (time.monotonic() - began))

    async def _select(self, query: sa.Select[Any]) -> Sequence[Any]:
        def run() -> Sequence[Any]:
            with self._database.connect() as db:
                return db.execute(query).all()

        return await self._hall.storage.read(run)

    async def _run_clocks(self) -> None:
        hall = self._hall
        # A full disk can take a beat and still refuse a move.
        if hall.storage.sound_for < RECOVERY_SECONDS:
            return
        ticking = sa.select(tables.c.id).where(tables.c.deadline.is_not(None))
        if not hall.rooms and not await self._select(ticking.limit(1)):
            await hall.storage.read(hall.pulse.read)  # an idle server writes nothing
            return
        now = await hall.storage.write(hall.pulse.beat)

        def time_out(table: Table) -> Table:
            if table.mover is None or table.deadline is None or table.deadline > now:
                return table
            logger.info("A clock ran out at table %s", for_log(table.id))
            return seating.sent_away(table, table.mover, Away.CLOCK)

        due = ticking.where(tables.c.deadline <= now, tables.c.id.not_in(hall.bots.damaged))
        for row in await self._select(due.limit(BATCH)):
            try:
                await hall.change(row.id, time_out)
            except DamagedTable:
                hall.bots.damaged.add(row.id)
            except UnknownTable:
                continue

    async def _adopt_bot_turns(self) -> None:
        query = sa.select(tables.c.id).where(
            tables.c.waiting_for == "bot", tables.c.updated_at < time.time() - self._orphan_age
        )
        for row in await self._select(query):
            if row.id not in self._hall.bots.damaged:
                self._hall.bots.wake(row.id)
        self._orphan_age = ORPHAN_SECONDS

    async def _check_rooms(self) -> None:
        """Catch the changes that no notice told of, and see who is connected."""
        rooms = self._hall.rooms
        self._unchecked = self._unchecked or list(rooms)
        size = max(BATCH, len(rooms) // 5)
        batch, self._unchecked = self._unchecked[:size], self._unchecked[size:]
        known = {key: rooms[key].revision for key in batch if key in rooms}
        if not known:
            return
        names = ("id", "revision", "host", "mover", "waiting_for", "seen_at", "turn_seconds")
        query = sa.select(*tables.c[names]).where(tables.c.id.in_(known))
        rows = {row.id: row for row in await self._select(query)}
        attended = []
        for table_id, revision in known.items():
            row = rows.get(table_id)
            if row is None or row.revision < revision:
                rooms.forget(table_id)
                continue
            rooms.hear(table_id, row.revision)
            unseen = time.time() - row.seen_at
            if unseen > REFRESH_SECONDS and table_id in rooms:
                present = rooms[table_id].present()
                if (row.host if row.waiting_for == "players" else row.mover) in present:
                    attended.append(table_id)
                elif row.mover and row.turn_seconds < HOUR and unseen > ABSENCE_SECONDS:
                    await self._cover_absence(table_id, row.revision, present)
        if attended:
            await self._hall.storage.write(self._note_attendance, attended)

    async def _cover_absence(self, table_id: str, revision: int, present: dict[str, float]) -> None:
        """Only for a player who has been kept waiting, so a break for all costs nobody a turn."""
        waiting = {visitor for visitor, seconds in present.items() if seconds > ABSENCE_SECONDS}
        if not waiting or self._hall.storage.sound_for < ABSENCE_SECONDS:
            return

        def cover(table: Table) -> Table:
            is_awaited = any(seat.is_playing and seat.holder in waiting for seat in table.seats)
            if table.revision != revision or table.mover is None or not is_awaited:
                return table
            return seating.sent_away(table, table.mover, Away.LEFT)

        with suppress(UnknownTable, DamagedTable):
            if (table := await self._hall.latest(table_id)) is not cover(table):
                await self._hall.change(table_id, cover)

    def _note_attendance(self, ids: list[str]) -> None:
        # Rows in use are skipped, since two servers locking several each could deadlock.
        free = sa.select(tables.c.id).where(tables.c.id.in_(ids)).with_for_update(skip_locked=True)
        with self._database.begin() as db:
            db.execute(tables.update().where(tables.c.id.in_(free)).values(seen_at=time.time()))
