"""Servers that share a PostgreSQL database tell each other of changes, by LISTEN and NOTIFY.

A notice can be lost with its connection. The keeper's sweep then finds the change.
"""

import logging
import threading
from collections.abc import Callable

import sqlalchemy as sa

from ageofciv.tables.database import cause_of, is_postgresql
from ageofciv.tables.schema import tables

logger = logging.getLogger(__name__)
CHANNEL = "ageofciv"
RETRY_SECONDS = 1.0


def telling(database: sa.Engine, change: sa.Update) -> sa.Update:
    """An update of `tables` that the other servers hear of when it commits."""
    if not is_postgresql(database):
        return change
    notice = tables.c.id + " " + sa.cast(tables.c.revision, sa.Text)
    return change.returning(sa.func.pg_notify(CHANNEL, notice))


def listen(database: sa.Engine, hear: Callable[[str, int], object], stop: threading.Event) -> None:
    """Blocks until told to stop. A thread, since psycopg cannot use Windows' event loop."""
    import psycopg

    _, settings = database.dialect.create_connect_args(database.url)
    while not stop.is_set():
        try:
            with psycopg.connect(**settings, autocommit=True) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                while not stop.is_set():
                    for notice in connection.notifies(timeout=RETRY_SECONDS):
                        table_id, _, revision = notice.payload.partition(" ")
                        if revision.isdecimal() and not stop.is_set():
                            hear(table_id, int(revision))
        except psycopg.Error as error:
            logger.debug("Not listening to other servers: %s", cause_of(error))
            stop.wait(RETRY_SECONDS)
