"""Servers that share a PostgreSQL database tell each other of changes, by LISTEN and NOTIFY.

A notice can be lost with its connection. Each server also polls the database, for that case.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from ageofciv.server.storage.connection import CHANNEL, cause_of, is_postgresql
from ageofciv.server.storage.schema import tables

logger = logging.getLogger(__name__)
RETRY_SECONDS = 1.0


def notifying(database: sa.Engine, change: sa.Update) -> sa.Update:
    """Extend an update of `tables`, so that the other servers hear of it when it commits."""
    if not is_postgresql(database):
        return change
    notice = tables.c.id + " " + sa.cast(tables.c.row_version, sa.Text)
    return change.returning(sa.func.pg_notify(CHANNEL, notice))


@contextmanager
def listening(database: sa.Engine, hear: Callable[[str, int], object]) -> Iterator[None]:
    """Call `hear` from another thread, with the id and row version of each table that changes."""
    stop = threading.Event()
    if is_postgresql(database):
        threading.Thread(target=_listen, args=(database, hear, stop), daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def _listen(database: sa.Engine, hear: Callable[[str, int], object], stop: threading.Event) -> None:
    """Wait for notices. This runs in a thread, since psycopg cannot use Windows' event loop."""
    import psycopg

    _, settings = database.dialect.create_connect_args(database.url)
    while not stop.is_set():
        try:
            with psycopg.connect(**settings, autocommit=True) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                while not stop.is_set():
                    for notice in connection.notifies(timeout=RETRY_SECONDS):
                        table_id, _, version = notice.payload.partition(" ")
                        if version.isdecimal() and not stop.is_set():
                            hear(table_id, int(version))
        except psycopg.Error as error:
            logger.debug("Not listening to other servers: %s", cause_of(error))
            stop.wait(RETRY_SECONDS)
