"""Open a database, and bring its schema up to date."""

import sqlite3
from pathlib import Path

import platformdirs
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.exc import ArgumentError, SQLAlchemyError


class DatabaseError(Exception):
    """The database cannot be used. The message says why, with no password in it."""


def default_url() -> str:
    path = platformdirs.user_data_path("ageofciv", appauthor=False) / "games.db"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DatabaseError(
            f"Cannot create the data folder {path.parent}: {error.strerror}. "
            "Choose another place with --database sqlite:///games.db"
        ) from None
    return sa.URL.create("sqlite", database=str(path)).render_as_string()


def open_database(url: str) -> sa.Engine:
    database = _connect(url)
    config = Config()
    folder = Path(__file__).parent / "migrations"
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    try:
        with database.connect() as connection:
            # sqlite3 begins no transaction for a schema change, and half of one must not be kept.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            connection.commit()
    except CommandError:
        database.dispose()
        raise DatabaseError(
            f"The database {database.url} belongs to a newer ageofciv or to another program. "
            "It was left as it is."
        ) from None
    except SQLAlchemyError as error:
        database.dispose()
        cause = getattr(error, "orig", error)
        raise DatabaseError(f"Cannot open the database {database.url}: {cause}") from None
    return database


def _connect(url: str) -> sa.Engine:
    try:
        parsed = sa.make_url(url)
        if parsed.drivername == "sqlite" and parsed.database not in (None, "", ":memory:"):
            database = sa.create_engine(parsed, connect_args={"timeout": 10})
            sa.event.listen(database, "connect", _configure_sqlite)
            return database
    except (ArgumentError, ValueError):
        pass
    raise DatabaseError("--database must be the URL of an SQLite file, such as sqlite:///games.db")


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")  # an acknowledged move survives a power cut
    connection.execute("PRAGMA foreign_keys = ON")
