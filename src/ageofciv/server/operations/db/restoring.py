"""Put a backup in place of an SQLite database, without undoing sign-outs and deletions."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ageofciv.server.operations.db.backups import becoming, time_stamp
from ageofciv.server.operations.db.identity_changes import (
    IdentityChanges,
    changes_since,
    repeat_changes,
)
from ageofciv.server.operations.db.older import upgraded_copy
from ageofciv.server.storage import sqlite_files
from ageofciv.server.storage.connection import (
    Database,
    DatabaseFailure,
    cause_of,
    disposing,
    open_database,
    open_to_read,
    readable_revision,
)
from ageofciv.server.storage.errors import DatabaseError
from ageofciv.server.storage.revisions import known_revisions, newest_revision
from ageofciv.server.storage.urls import file_url

Erase = Callable[[Database, str], None]


class Restored(NamedTuple):
    replaced: Path | None = None  # where the database that was there is kept
    repeated: IdentityChanges | None = None  # None if they are unknown, or were not wanted
    trouble: str = ""  # why they are unknown
    upgraded_from: str = ""


def restore(backup: Path, file: Path, erase: Erase, *, as_is: bool) -> Restored:
    """Restore a backup over a database, which may be damaged. Nothing changes unless all goes well."""
    sqlite_files.make_data_folder(file)
    file = file.resolve()  # a link to another disk goes on leading to the database
    if file.is_dir():
        raise DatabaseError(f"{file} is a folder. Give --database the file, as in {file}/games.db")
    if file == backup.resolve():
        raise DatabaseError(f"{backup} is the database itself. Name a backup of it.")
    _check_unused(file)
    with becoming(file) as copy:
        _copy_checked(backup, copy)
        restored = Restored() if as_is or not file.exists() else _carry_over(file, copy, erase)
        _check_unused(file)
        sqlite_files.make_private(file)
        if file.exists():
            sqlite_files.copy_access(file, copy)
        return restored._replace(replaced=_put_aside(file))


def _carry_over(file: Path, copy: Path, erase: Erase) -> Restored:
    try:
        with (
            disposing(open_to_read(file_url(copy))) as backup,
            disposing(open_to_read(file_url(file))) as replaced,
            upgraded_copy(backup) as earlier,
            upgraded_copy(replaced) as later,
        ):
            revision, changes = readable_revision(backup), changes_since(earlier, later)
    except (DatabaseError, DatabaseFailure) as error:
        return Restored(trouble=cause_of(error))
    if not changes:
        return Restored(repeated=changes)
    with disposing(open_database(file_url(copy))) as database:
        for player in sorted(changes.erased):
            erase(database, player)
        repeat_changes(database, changes)
    if Path(f"{copy}-wal").exists():  # SQLite deletes its log once all of it is in the file
        raise DatabaseError("The restored database could not be written whole, so nothing changed.")
    return Restored(None, changes, upgraded_from="" if revision == newest_revision() else revision)


def _put_aside(file: Path) -> Path | None:
    aside = file.with_name(f"replaced-{time_stamp()}-{file.name}")
    while aside.exists():
        aside = aside.with_name(f"{aside.stem}-again{aside.suffix}")
    for suffix in sqlite_files.SUFFIXES:
        if (old := Path(f"{file}{suffix}")).exists():
            old.rename(f"{aside}{suffix}")
    return aside if aside.exists() else None


def _copy_checked(backup: Path, copy: Path) -> None:
    try:
        with (
            closing(sqlite_files.reader(backup.absolute())) as source,
            closing(sqlite3.connect(copy)) as target,
        ):
            source.execute("SELECT 1 FROM packs LIMIT 0")
            revisions = {row[0] for row in source.execute("SELECT * FROM alembic_version")}
            if revisions.isdisjoint(known_revisions()):
                raise DatabaseError(f"{backup} belongs to a newer ageofciv, so nothing changed.")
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
