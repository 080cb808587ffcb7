"""This lock keeps a player's id from being stored just as it is merged away or erased.

A transaction that stores an id, or that holds several rows, shares the lock. A merge or an erasure
has it alone, so it sees everything that is the player's and can deadlock with nothing. A move is
one statement on one row, and needs no lock. SQLite has only one writer anyway.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from ageofciv.server.errors import PlayerMoved
from ageofciv.server.storage.connection import Database, is_postgresql, locked
from ageofciv.server.storage.schema import devices, recovery_codes

_KEY = 0xA6E0, 1  # a pair of numbers, so that it is apart from those that `locked` takes
_OTHER = devices.alias()
_RETIRED = sa.select(devices.c.key).where(
    devices.c.key.in_(sa.bindparam("ids", expanding=True)),
    ~sa.exists().where(_OTHER.c.player == devices.c.key),
    ~sa.exists().where(recovery_codes.c.player == devices.c.key),
)


@contextmanager
def steady(database: Database, name: str | None = None) -> Iterator[sa.Connection]:
    """Begin a transaction during which no identity changes, and no other with this `name` runs."""
    needs_name = name is not None or not is_postgresql(database)
    with locked(database, name or "") if needs_name else database.begin() as db:
        if is_postgresql(db):
            db.execute(sa.select(sa.func.pg_advisory_xact_lock_shared(*_KEY)))
        yield db


@contextmanager
def as_player(database: Database, player: str) -> Iterator[sa.Connection]:
    """Begin a steady transaction for a player who still exists, one at a time."""
    with steady(database, player) as db:
        check_current(db, [player])
        yield db


@contextmanager
def reassigning(database: Database) -> Iterator[sa.Connection]:
    """Begin a transaction that may merge or erase identities. It must be short."""
    with database.begin() if is_postgresql(database) else locked(database, "") as db:
        if is_postgresql(db):
            db.execute(sa.select(sa.func.pg_advisory_xact_lock(*_KEY)))
        yield db


def retired(db: sa.Connection, ids: Collection[str]) -> set[str]:
    """Return the ids that were merged away or erased: no device or code leads to them any more."""
    return set(db.scalars(_RETIRED, {"ids": list(ids)})) if ids else set()


def check_current(db: sa.Connection, ids: Collection[str]) -> None:
    if retired(db, ids):
        raise PlayerMoved
