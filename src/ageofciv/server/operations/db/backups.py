"""Backups of an SQLite database. Making one only reads the database, whatever its revision."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from ageofciv.server.storage.connection import Database, is_postgresql
from ageofciv.server.storage.errors import DatabaseError
from ageofciv.server.storage.sqlite_files import SUFFIXES


def time_stamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d-%H%M%S}"


def back_up(database: Database, file: Path) -> None:
    _check_sqlite(database)
    if file.exists():
        raise DatabaseError(f"{file} exists already, and is left as it is.")
    with becoming(file) as partial:
        write_copy(database, partial)


def back_up_into(database: Database, folder: Path, keep: int) -> Path:
    """Name the backup by the date and time, and keep only the newest that are so named."""
    _check_sqlite(database)
    folder.mkdir(0o700, parents=True, exist_ok=True)
    older = sorted(folder.glob("games-????-??-??-??????.db"), reverse=True)
    back_up(database, file := folder / f"games-{time_stamp()}.db")
    for old in older[keep - 1 :]:
        old.unlink()
    return file


def write_copy(database: Database, empty_file: Path) -> None:
    """Unlike a copy of the pages, this leaves out what remains in them of deleted rows."""
    with database.connect() as db:
        db.detach()  # so that nothing else uses it without the guard
        db.exec_driver_sql("PRAGMA query_only = OFF")  # it would forbid writing the copy too
        db.exec_driver_sql("VACUUM INTO ?", (str(empty_file.absolute()),))


@contextmanager
def becoming(file: Path) -> Iterator[Path]:
    """Gives an empty, private file, which gets the name of `file` once it is whole on the disk."""
    partial = file.with_name(f"{file.name}.part")
    _remove(partial)
    partial.touch(0o600)
    try:
        yield partial
        _flush(partial, os.O_RDWR)
        partial.replace(file)
        if sys.platform != "win32":  # where a folder cannot be opened
            _flush(file.parent, os.O_RDONLY)
    finally:
        _remove(partial)


def _remove(file: Path) -> None:
    for suffix in SUFFIXES:
        Path(f"{file}{suffix}").unlink(missing_ok=True)


def _flush(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _check_sqlite(database: Database) -> None:
    if is_postgresql(database):
        raise DatabaseError("This copies SQLite only. For PostgreSQL, use pg_dump.")
