"""Served time: a clock that stands still while no server can store a move."""

import time

import sqlalchemy as sa

from ageofciv.tables.database import is_postgresql
from ageofciv.tables.schema import pulse

BEAT_SECONDS = 1.0
LONGEST_GAP = 2.0  # a longer silence between two beats was downtime


def read_served(database: sa.Engine) -> float:
    with database.connect() as db:
        return float(db.scalar(sa.select(pulse.c.served)) or 0)


class Pulse:
    def __init__(self, database: sa.Engine) -> None:
        self._database = database
        self._last = (0.0, time.monotonic())

    @property
    def now(self) -> float:
        served, at = self._last
        return served + min(time.monotonic() - at, LONGEST_GAP)

    def read(self) -> None:
        """Blocks."""
        self._last = (read_served(self._database), time.monotonic())

    def beat(self) -> float:
        """Count the time since any server's last beat, unless it is too long. Blocks."""
        with self._database.begin() as db:
            # Several servers go by the database's clock, so theirs need not agree.
            now: sa.ColumnElement[float] = sa.literal(time.time())
            if is_postgresql(db):
                now = sa.cast(sa.extract("epoch", sa.func.clock_timestamp()), sa.Double)
            gap = now - pulse.c.beat_at
            counted = sa.case((gap.between(0, LONGEST_GAP), gap), else_=0)
            update = pulse.update().values(served=pulse.c.served + counted, beat_at=now)
            served = float(db.execute(update.returning(pulse.c.served)).scalar_one())
        self._last = (served, time.monotonic())
        return served
