"""Servers that share a PostgreSQL database tell each other of changes, by LISTEN and NOTIFY.

A notice can be lost with its connection. The keeper's sweep then finds the change.
"""

import logging
import threading
from collections.abc import Callable

import sqlalchemy as sa

from ageofciv.tables.database import cause_of, is_postgresql

logger = logging.getLogger(__name__)
CHANNEL = "ageofciv"
RETRY_SECONDS = 1.0
_NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, sa.bindparam("notice")))


def tell_other_servers(db: sa.Connection, table_id: str, revision: int) -> None:
    """They hear of it when the transaction commits."""
    if is_postgresql(db):
        db.execute(_NOTIFY, {"notice": f"{table_id} {revision}"})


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
