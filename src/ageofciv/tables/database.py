"""Open a database, and bring its schema up to date."""

import sqlite3
from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DisconnectionError, SQLAlchemyError
from sqlalchemy.pool import ConnectionPoolEntry

_POSTGRESQL = "postgresql+psycopg"
_UPGRADE_LOCK = 0xA6E0FC1F
_POOL: dict[str, Any] = {
    "pool_size": 8,
    "max_overflow": 4,
    "pool_timeout": 5,
    "hide_parameters": True,
}
# A lost database must become an error within seconds, not a request that hangs.
_PATIENCE: dict[str, Any] = {
    "connect_timeout": "3",
    "tcp_user_timeout": "5000",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "options": "-c statement_timeout=10000 -c idle_in_transaction_session_timeout=10000",
}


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


def open_database(url: str, *, may_create: bool = True) -> sa.Engine:
    database = connect(url)
    if not is_postgresql(database) and not (file := Path(database.url.database or "")).exists():
        if not may_create:
            raise DatabaseError(f"There is no database at {described(database)}")
        try:
            file.touch()
        except OSError as error:
            raise DatabaseError(
                f"Cannot create the database {described(database)}: {error.strerror}"
            ) from None
    config = Config()
    folder = Path(__file__).parent / "migrations"
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    try:
        with database.connect() as connection:
            # One server upgrades while the others wait, and half an upgrade is never kept.
            if is_postgresql(database):
                connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_UPGRADE_LOCK)))
            else:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            connection.commit()
    except CommandError:
        database.dispose()
        raise DatabaseError(
            f"The database {described(database)} belongs to a newer ageofciv or to another "
            "program. It was left as it is."
        ) from None
    except SQLAlchemyError as error:
        database.dispose()
        raise DatabaseError(
            f"Cannot open the database {described(database)}: {cause_of(error)}"
        ) from None
    return database


def connect(url: str | sa.URL, **options: Any) -> sa.Engine:
    options |= _POOL
    try:
        parsed = sa.make_url(url)
        if parsed.drivername == "sqlite" and parsed.database not in (None, "", ":memory:"):
            database = sa.create_engine(parsed, connect_args={"timeout": 5}, **options)
            _hold_to_file(database, Path(parsed.database or "").absolute())
            sa.event.listen(database, "connect", _configure_sqlite)
            return database
        if parsed.drivername in ("postgresql", "postgres", _POSTGRESQL):
            parsed = parsed.set(drivername=_POSTGRESQL, query=_PATIENCE | dict(parsed.query))
            return sa.create_engine(parsed, pool_pre_ping=True, **options)
    except (ArgumentError, ValueError):
        pass
    raise DatabaseError(
        "--database must be the URL of an SQLite file or a PostgreSQL database, "
        "such as sqlite:///games.db or postgresql://user@host/ageofciv"
    )


def autocommitting(database: sa.Engine) -> sa.Engine:
    """The same database, for single statements: they cost half as much with no BEGIN and COMMIT."""
    twin = connect(database.url, isolation_level="AUTOCOMMIT", pool_reset_on_return=None)
    sa.event.listen(database, "engine_disposed", lambda _: twin.dispose())
    return twin


def is_postgresql(database: sa.Engine | sa.Connection) -> bool:
    return database.dialect.name == "postgresql"


def described(database: sa.Engine) -> str:
    """The URL with no password, which its query can hold too."""
    return str(database.url.set(drivername=database.dialect.name, query={}))


def cause_of(error: Exception) -> str:
    """The driver's first line. Later ones can quote what a player sent."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def insert_if_absent(db: sa.Connection, table: sa.Table, /, **values: object) -> bool:
    insert = postgresql.insert(table) if is_postgresql(db) else sqlite.insert(table)
    statement = insert.values(values).on_conflict_do_nothing()
    return db.execute(statement, execution_options={"preserve_rowcount": True}).rowcount > 0


def _hold_to_file(database: sa.Engine, file: Path) -> None:
    """SQLite would go on writing to a deleted file, or start an empty one in its place."""

    def identity() -> int | None:
        try:
            return file.stat().st_ino
        except OSError:
            return None

    def opening(_dialect: object, record: ConnectionPoolEntry, *_arguments: object) -> None:
        record.info["file"] = identity()
        if record.info["file"] is None:
            raise sqlite3.OperationalError(f"the file {file} is missing")

    def using(_connection: object, record: ConnectionPoolEntry, _proxy: object) -> None:
        if record.info["file"] != identity():
            raise DisconnectionError

    sa.event.listen(database, "do_connect", opening)
    sa.event.listen(database, "checkout", using)


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")  # an acknowledged move survives a power cut
    connection.execute("PRAGMA foreign_keys = ON")
