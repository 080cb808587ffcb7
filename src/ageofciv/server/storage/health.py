"""Check whether the database's disk has room for more games."""

import shutil

from sqlalchemy.exc import OperationalError

from ageofciv.server.storage.connection import Database, is_postgresql
from ageofciv.server.storage.sqlite_files import file_of

MIN_FREE_BYTES = 5_000_000  # a little more than SQLite's log grows to
_DISK_FULL = "53100"  # as an SQLSTATE


def has_room(database: Database) -> bool:
    """Tell whether the disk has room.

    A small write would prove nothing, since it fits in the files as they are.
    """
    if not is_postgresql(database):
        return shutil.disk_usage(file_of(database).resolve().parent).free >= MIN_FREE_BYTES
    try:
        with database.begin() as db:
            # PostgreSQL cannot tell its free space, so this makes it write a temporary file.
            db.exec_driver_sql("SET LOCAL work_mem = '64kB'")
            db.exec_driver_sql("SELECT count(*) FROM generate_series(1, 20000)")
    except OperationalError as error:
        if getattr(error.orig, "sqlstate", None) != _DISK_FULL:
            raise
        return False
    return True
