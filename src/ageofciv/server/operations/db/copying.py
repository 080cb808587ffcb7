"""Copy a whole SQLite database into PostgreSQL, and check the copy before it is committed."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DataError

from ageofciv.server.deals.db.deals import delete_unplayed
from ageofciv.server.operations.db.older import upgraded_copy
from ageofciv.server.storage.connection import (
    Database,
    analyse,
    cause_of,
    is_in_use,
    lift_timeouts,
    locked,
)
from ageofciv.server.storage.errors import DatabaseError
from ageofciv.server.storage.schema import metadata, results, secrets, trainings, uptime, weights
from ageofciv.server.storage.urls import described

BATCH = 50  # rows, of which a pack or a picture can take megabytes
_OF_ANY_SERVER = (secrets, uptime, trainings, weights)  # an unused database has these too


def copy_database(source: Database, target: Database) -> dict[str, int]:
    """Copy every row, and return the count for each SQL table. After a failure, the target has none."""
    # The source's server would go on storing moves that the copy lacks, and the target's would
    # keep the secrets that the copy replaces.
    for database in (source, target):
        if is_in_use(database):
            raise DatabaseError(f"A server is using {described(database)}. Stop it first.")
    with source.connect() as watcher, locked(target, "copy") as new:
        lift_timeouts(new)
        delete_unplayed(new, sa.true())  # a look at an unused server stores the day's deal
        for table in metadata.sorted_tables:
            if table in _OF_ANY_SERVER:
                new.execute(table.delete())
            elif new.execute(sa.select(table).limit(1)).first():
                raise DatabaseError(f"{described(target)} is not empty, and is left as it is.")
        version = watcher.exec_driver_sql("PRAGMA data_version").scalar()
        with upgraded_copy(source) as current, current.connect() as old:
            old.exec_driver_sql("BEGIN")  # one snapshot for all the tables
            counts = {table.name: _copy(table, old, new) for table in metadata.sorted_tables}
        if version != watcher.exec_driver_sql("PRAGMA data_version").scalar():
            raise DatabaseError(
                f"{described(source)} changed meanwhile, so nothing was copied. Stop the server first."
            )
        sequence = sa.func.pg_get_serial_sequence(results.name, "id")
        new.execute(sa.select(sa.func.setval(sequence, sa.func.max(results.c.id))))
        analyse(new)
    return counts


def _copy(table: sa.Table, old: sa.Connection, new: sa.Connection) -> int:
    for rows in _batches(table, old):
        try:
            new.execute(
                table.insert(), [dict(zip(table.c.keys(), row, strict=True)) for row in rows]
            )
        except DataError as error:
            cause = cause_of(error)
            raise DatabaseError(f"Nothing was copied: a row of {table.name}: {cause}") from None
    if (found := _fingerprint(table, new)) != _fingerprint(table, old):
        raise DatabaseError(f"The copy of {table.name} differs, so nothing was copied.")
    return found[0]


def _batches(table: sa.Table, db: sa.Connection) -> Iterator[Sequence[Any]]:
    yield from db.execute(sa.select(table), execution_options={"yield_per": BATCH}).partitions()


def _fingerprint(table: sa.Table, db: sa.Connection) -> tuple[int, int]:
    """Count the rows and add up their hashes. A sum is used because the two databases sort differently."""
    count = total = 0
    for rows in _batches(table, db):
        count += len(rows)
        total += sum(int.from_bytes(hashlib.sha256(repr(tuple(r)).encode()).digest()) for r in rows)
    return count, total
