"""Count the seconds for which any server has been able to store a move."""

import time

import sqlalchemy as sa

from ageofciv.server.storage.connection import Database, is_postgresql
from ageofciv.server.storage.schema import uptime

MAX_GAP_SECONDS = 2.0  # a longer silence between two ticks was downtime


class UptimeClock:
    """Turn clocks go by this clock, so that they stand still while the servers are down."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._last = (0.0, time.monotonic())
        self._latest = 0.0
        self._checked_at = time.monotonic()

    @property
    def now(self) -> float:
        """Read the clock without blocking.

        It runs on between ticks. If the next tick calls that time downtime, it waits for the
        database to catch up, so it never goes back.
        """
        seconds, at = self._last
        self._latest = max(self._latest, seconds + min(time.monotonic() - at, MAX_GAP_SECONDS))
        return self._latest

    @property
    def seconds_since_check(self) -> float:
        """Return how long ago this server last looked for turns whose time had run out."""
        return time.monotonic() - self._checked_at

    def note_check(self) -> None:
        self._checked_at = time.monotonic()

    def read(self) -> float:
        with self._database.connect() as db:
            return self._remember(db.execute(sa.select(uptime.c.seconds)).scalar_one())

    def tick(self) -> float:
        """Count the time since any server's last tick, unless it is too long."""
        with self._database.begin() as db:
            # Several servers go by the database's clock, so theirs need not agree.
            now: sa.ColumnElement[float] = sa.literal(time.time())
            if is_postgresql(db):
                now = sa.cast(sa.extract("epoch", sa.func.clock_timestamp()), sa.Double)
            gap = now - uptime.c.ticked_at
            counted = sa.case((gap.between(0, MAX_GAP_SECONDS), gap), else_=0)
            update = uptime.update().values(seconds=uptime.c.seconds + counted, ticked_at=now)
            seconds = db.execute(update.returning(uptime.c.seconds)).scalar_one()
        return self._remember(seconds)

    def _remember(self, seconds: float) -> float:
        self._last = (float(seconds), time.monotonic())
        return float(seconds)
