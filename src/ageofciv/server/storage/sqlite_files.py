"""Open the files of an SQLite database, keep them private, and find out who else has them open."""

import os
import sqlite3
import stat
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.pool import ConnectionPoolEntry

from ageofciv.server.storage.errors import DatabaseError
from ageofciv.server.storage.urls import default_url

SUFFIXES = ("", "-wal", "-shm")
OLDEST_SQLITE = (3, 35)  # the first that has RETURNING


def file_of(database: sa.Engine) -> Path:
    return Path(database.url.database or "").absolute()


def sqlite_engine(url: sa.URL, *, read_only: bool, **options: Any) -> sa.Engine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise DatabaseError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and ageofciv needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Use a newer Python, such as one from "
            "`uv python install`, or give a PostgreSQL database with --database."
        )
    database = sa.create_engine(url, **options)
    file = file_of(database)

    def identity() -> int | None:
        try:
            return file.stat().st_ino
        except OSError:
            return None

    def opening(_dialect: object, record: ConnectionPoolEntry, *_: object) -> sqlite3.Connection:
        record.info["file"] = identity()
        if record.info["file"] is None:
            raise sqlite3.OperationalError(f"the file {file} is missing")
        return reader(file) if read_only else _writer(file)

    def using(_connection: object, record: ConnectionPoolEntry, _proxy: object) -> None:
        if record.info["file"] != identity():  # SQLite would go on writing to a deleted file
            raise DisconnectionError

    sa.event.listen(database, "do_connect", opening)
    sa.event.listen(database, "checkout", using)
    return database


def _open(file: Path, mode: str, seconds: float = 5) -> sqlite3.Connection:
    uri = f"{file.as_uri()}?mode={mode}"
    return sqlite3.connect(uri, seconds, uri=True, check_same_thread=False)


def reader(file: Path) -> sqlite3.Connection:
    # "rw" would fold a crashed server's log into the file, and "ro" would leave a new log behind.
    connection = _open(file, "ro" if Path(f"{file.resolve()}-wal").exists() else "rw")
    connection.execute("PRAGMA query_only = ON")
    return connection


def _writer(file: Path) -> sqlite3.Connection:
    connection = _open(file, "rw")
    connection.execute("PRAGMA journal_mode = WAL")
    # An acknowledged move survives a power cut. On macOS, a plain fsync would not see to that.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def make_data_folder(file: Path) -> None:
    """Make the default data folder. Any other folder is the operator's, and may hold other things."""
    if file != Path(default_url().database or "").absolute():
        return
    try:
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise DatabaseError(
            f"Cannot create the data folder {file.parent}: {error.strerror}. "
            "Choose another place with --database sqlite:///games.db"
        ) from None
    _make_private(file.parent)


def create(file: Path) -> None:
    try:
        file.touch(0o600)
    except OSError as error:
        raise DatabaseError(f"Cannot create the database {file}: {error.strerror}") from None


def make_private(file: Path) -> None:
    """Make the database's files private. SQLite gives any that it adds later the same mode."""
    for suffix in SUFFIXES:
        _make_private(Path(f"{file.resolve()}{suffix}"))


def _make_private(path: Path) -> None:
    """Make a file private if it is open to everyone. Access for just a group was the operator's choice."""
    with suppress(OSError):  # it is absent, or another user's, or its file system has no modes
        if (mode := path.stat().st_mode) & stat.S_IRWXO:
            path.chmod(mode & stat.S_IRWXU)


def copy_access(old: Path, new: Path) -> None:
    """Let the same users open the new file, even if root has made it."""
    was = old.stat()
    with suppress(OSError):  # only root may give a file away, and then the group gets no access
        if sys.platform != "win32":
            os.chown(new, was.st_uid, was.st_gid)
        new.chmod(was.st_mode & stat.S_IRWXG | stat.S_IRUSR | stat.S_IWUSR)


def is_in_use(file: Path) -> bool:
    """Tell whether the file is open elsewhere. A server keeps a shared lock on it, even while idle."""
    try:
        with closing(_open(file, "rw", seconds=1)) as db:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
