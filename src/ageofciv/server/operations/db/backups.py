"""Back up an SQLite database. This only reads it, whatever its revision."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from ageofciv.server.storage.connection import Database, is_postgresql
from ageofciv.server.storage.errors import DatabaseError
from ageofciv.server.storage.sqlite_files import file_of


def time_stamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d-%H%M%S}"


def back_up(database: Database, file: Path) -> None:
    _check_sqlite(database)
    if file.is_dir():
        raise DatabaseError(
            f"{file} is a folder. Name a new file, or add --keep N to use a folder."
        )
    if file.exists():
        raise DatabaseError(f"{file} exists already, and is left as it is.")
    with becoming(file) as partial:
        write_copy(database, partial)


def back_up_into(database: Database, folder: Path, keep: int) -> Path:
    """Name the backup by the date and time, and keep only the newest that are so named."""
    _check_sqlite(database)
    if folder.is_file():
        raise DatabaseError(f"{folder} is a file, and --keep needs a folder.")
    folder.mkdir(0o700, parents=True, exist_ok=True)
    dated = folder.glob("games-????-??-??-??????.db")
    live = file_of(database).resolve()  # a server may have been started on one of its backups
    older = sorted((each for each in dated if each.resolve() != live), reverse=True)
    back_up(database, file := folder / f"games-{time_stamp()}.db")
    for old in older[keep - 1 :]:
        old.unlink()
    return file


def write_copy(database: Database, empty_file: Path) -> None:
    """Copy the database's rows. Copying its pages would keep what remains in them of deleted rows."""
    with database.connect() as db:
        db.detach()  # so that nothing else uses it without the guard
        db.exec_driver_sql("PRAGMA query_only = OFF")  # it would forbid writing the copy too
        db.exec_driver_sql("VACUUM INTO ?", (str(empty_file.absolute()),))


@contextmanager
def becoming(file: Path) -> Iterator[Path]:
    """Yield an empty, private file, which gets the name of `file` once it is whole on the disk."""
    if not file.parent.is_dir():
        raise DatabaseError(f"Cannot write {file}: there is no folder {file.parent}")
    # In a folder of its own, neither it nor SQLite's logs can be another command's files.
    with TemporaryDirectory(".part", f"{file.name}.", file.parent) as folder:
        (partial := Path(folder, file.name)).touch(0o600)
        yield partial
        _flush(partial, os.O_RDWR)
        partial.replace(file)
        if sys.platform != "win32":  # where a folder cannot be opened
            _flush(file.parent, os.O_RDONLY)


def _flush(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _check_sqlite(database: Database) -> None:
    if is_postgresql(database):
        raise DatabaseError("This copies SQLite only. For PostgreSQL, use pg_dump.")
