"""Put a backup in place of an SQLite database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ageofciv.tables.db import sqlite_files
from ageofciv.tables.db.backups import becoming
from ageofciv.tables.db.errors import DatabaseError


@contextmanager
def restoring(backup: Path, file: Path, aside: Path) -> Iterator[Path]:
    """Gives a checked copy of the backup, which becomes `file` when the block ends.

    The database that was there, which may be damaged, is kept as `aside`.
    """
    sqlite_files.make_data_folder(file)
    _check_unused(file)
    with becoming(file) as partial:
        _copy_checked(backup, partial)
        yield partial
        _check_unused(file)
        sqlite_files.make_private(file)
        for suffix in sqlite_files.SUFFIXES:
            if (old := Path(f"{file}{suffix}")).exists():
                old.rename(f"{aside}{suffix}")


def _copy_checked(backup: Path, copy: Path) -> None:
    try:
        with (
            closing(sqlite_files.reader(backup.absolute())) as source,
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
    if sqlite_files.is_in_use(file):
        raise DatabaseError(f"A server is using {file}. Stop it first.")
