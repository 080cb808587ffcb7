"""Read a database of an older release without changing it, by upgrading a temporary copy."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from ageofciv.server.operations.db.backups import write_copy
from ageofciv.server.storage.connection import (
    Database,
    connect,
    disposing,
    insert_if_absent,
    lift_timeouts,
    readable_revision,
    upgrade,
)
from ageofciv.server.storage.revisions import newest_revision
from ageofciv.server.storage.urls import file_url

BATCH = 5000  # ids in one query


@contextmanager
def upgraded_copy(database: Database) -> Iterator[Database]:
    """Yield all of an SQLite database in today's schema."""
    if readable_revision(database) == newest_revision():
        yield database
        return
    with _scratch() as (file, copy):
        write_copy(database, file)
        upgrade(copy)
        yield copy


@contextmanager
def upgraded_games(database: Database, ids: Sequence[str]) -> Iterator[Database]:
    """Yield a database in today's schema that has at least these games."""
    if (revision := readable_revision(database)) == newest_revision():
        yield database
        return
    with _scratch() as (_, copy):
        upgrade(copy, revision)
        with database.connect() as old, copy.begin() as new:
            lift_timeouts(old)
            (schema := sa.MetaData()).reflect(new)
            for start in range(0, len(ids), BATCH):
                _copy_games(schema, ids[start : start + BATCH], old, new)
        upgrade(copy)
        yield copy


def _copy_games(
    schema: sa.MetaData, ids: Sequence[str], old: sa.Connection, new: sa.Connection
) -> None:
    packs, tables = schema.tables["packs"], schema.tables["tables"]
    used = sa.select(tables.c.pack).where(tables.c.id.in_(ids))
    for digest in set(old.scalars(used)):
        for row in old.execute(packs.select().where(packs.c.digest == digest)).mappings():
            insert_if_absent(new, packs, **row)
    games = old.execute(tables.select().where(tables.c.id.in_(ids))).mappings().all()
    _insert(new, tables, games)
    for table in (schema.tables[name] for name in ("seats", "results") if name in schema.tables):
        query = table.select().where(table.c.table_id.in_([game["id"] for game in games]))
        _insert(new, table, old.execute(query).mappings().all())


def _insert(db: sa.Connection, table: sa.Table, rows: Sequence[sa.RowMapping]) -> None:
    if rows:
        db.execute(table.insert(), list(map(dict, rows)))


@contextmanager
def _scratch() -> Iterator[tuple[Path, Database]]:
    with tempfile.TemporaryDirectory(prefix="ageofciv-") as folder:
        (file := Path(folder) / "games.db").touch(0o600)
        with disposing(connect(file_url(file))) as database:
            yield file, database
