"""Backups of a SQLite database, and restoring one."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ageofciv.tables.db.connection import Database, DatabaseError


@contextmanager
def _becoming(file: Path) -> Iterator[Path]:
    """An empty, private file, which gets the name of `file` only if it is written whole."""
    partial = file.with_name(f"{file.name}.part")
    partial.unlink(missing_ok=True)
    partial.touch(0o600)
    try:
        yield partial
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def back_up(database: Database, file: Path) -> None:
    with _becoming(file) as partial:
        with database.connect() as db:
            db.exec_driver_sql("VACUUM INTO ?", (str(partial),))
        with partial.open("rb+") as written:
            os.fsync(written)


def restore(backup: Path, file: Path, aside: Path) -> bool:
    """Returns whether there was a database, which is then kept as `aside`. It may be damaged."""
    with _becoming(file) as partial:
        _copy_checked(backup, partial)
        if existed := file.exists():
            _check_unused(file)
        for suffix in ("", "-wal", "-shm"):
            if (old := Path(f"{file}{suffix}")).exists():
                old.rename(f"{aside}{suffix}")
    return existed


def _copy_checked(backup: Path, copy: Path) -> None:
    try:
        with (
            closing(sqlite3.connect(f"{backup.absolute().as_uri()}?mode=ro", uri=True)) as source,
            closing(sqlite3.connect(copy)) as target,
        ):
            source.execute("SELECT version_num FROM alembic_version, packs")
            if (verdict := source.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
            source.backup(target)
    except sqlite3.Error as error:
        raise DatabaseError(
            f"{backup} is not a sound backup, so nothing changed: {error}"
        ) from None


def _check_unused(file: Path) -> None:
    """Only the last connection can leave WAL mode."""
    try:
        with closing(sqlite3.connect(file, timeout=0)) as db:
            db.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise DatabaseError(f"A server is using {file}. Stop it first.") from None
