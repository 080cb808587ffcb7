"""Open a database, and bring its schema up to date."""

import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import unquote

import platformdirs
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DisconnectionError, SQLAlchemyError
from sqlalchemy.pool import ConnectionPoolEntry

Database: TypeAlias = sa.Engine
DatabaseFailure: TypeAlias = SQLAlchemyError

_POSTGRESQL = "postgresql+psycopg"
_UPGRADE_LOCK = 0xA6E0FC1F
_POOL: dict[str, Any] = {"pool_size": 8, "max_overflow": 4, "pool_timeout": 5}
# A lost database must become an error within seconds, not a request that hangs.
_TIMEOUTS: dict[str, Any] = {
    "connect_timeout": "3",
    "tcp_user_timeout": "5000",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
}
# Not start-up options, which PgBouncer refuses. A timeout that the operator has set stays.
_SESSION = """
SELECT set_config(name, '10000', false) FROM pg_settings
WHERE name IN ('statement_timeout', 'idle_in_transaction_session_timeout') AND setting = '0'
UNION ALL SELECT set_config('default_transaction_isolation', 'read committed', false)
"""
# A socket's folder or several hosts, which only libpq's own parser reads
_LIBPQ_HOSTS = re.compile(r"postgres(?:ql)?(?:\+psycopg)?(://(?:[^@]*@)?[^/?@]*[%,][^@]*)")


class DatabaseError(Exception):
    """The database cannot be used. The message says why, with no password in it."""


def default_url() -> sa.URL:
    path = platformdirs.user_data_path("ageofciv", appauthor=False) / "games.db"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DatabaseError(
            f"Cannot create the data folder {path.parent}: {error.strerror}. "
            "Choose another place with --database sqlite:///games.db"
        ) from None
    return sa.URL.create("sqlite", database=str(path))


def open_database(url: str | sa.URL, *, may_create: bool = True) -> Database:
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
    try:
        upgrade(database)
        return database
    except CommandError:
        cause = "it belongs to a newer ageofciv or to another program, and was left as it is"
    except (SQLAlchemyError, DatabaseError) as error:
        cause = cause_of(error)
    database.dispose()
    raise DatabaseError(f"Cannot open the database {described(database)}: {cause}")


def upgrade(database: Database, revision: str = "head") -> None:
    """One server upgrades while the others wait, and half an upgrade is never kept."""
    config, folder = Config(), Path(__file__).parent / "migrations"
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    with database.begin() as db:
        if is_postgresql(db):
            db.exec_driver_sql("SET LOCAL statement_timeout = 0")
        _lock(db, _UPGRADE_LOCK)
        config.attributes["connection"] = db
        command.upgrade(config, revision)


@contextmanager
def locked(database: Database, name: str) -> Iterator[sa.Connection]:
    """A transaction that no other with this name runs beside, on any server."""
    with database.begin() as db:
        _lock(db, zlib.crc32(name.encode()))
        yield db


def _lock(db: sa.Connection, number: int) -> None:
    if is_postgresql(db):
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.literal(number, sa.BigInteger))))
    else:
        db.exec_driver_sql("BEGIN IMMEDIATE")


def connect(url: str | sa.URL, **options: Any) -> Database:
    options |= _POOL | {"hide_parameters": True}
    try:
        parsed = _parse(url)
        if parsed.drivername == "sqlite" and parsed.database not in (None, "", ":memory:"):
            database = sa.create_engine(parsed, connect_args={"timeout": 5}, **options)
            _hold_to_file(database, Path(parsed.database or "").absolute())
            sa.event.listen(database, "connect", _configure_sqlite)
            return database
        if parsed.drivername in ("postgresql", "postgres", _POSTGRESQL):
            query = _TIMEOUTS | dict(parsed.query) | {"client_encoding": "utf8"}
            parsed = parsed.set(drivername=_POSTGRESQL, query=query)
            database = sa.create_engine(parsed, pool_pre_ping=True, **options)
            sa.event.listen(database, "connect", _configure_postgresql, insert=True)
            return database
    except ImportError:
        raise DatabaseError(
            "PostgreSQL needs its client library, libpq, which ageofciv does not bring along on "
            "this platform. Install it, or leave out --database to use SQLite."
        ) from None
    except (ArgumentError, ValueError):
        pass
    raise DatabaseError(
        "--database must be the URL of an SQLite file or a PostgreSQL database, "
        "such as sqlite:///games.db or postgresql://user@host/ageofciv"
    )


def _parse(url: str | sa.URL) -> sa.URL:
    if not (isinstance(url, str) and (found := _LIBPQ_HOSTS.fullmatch(url))):
        return sa.make_url(url)
    import psycopg

    try:
        parts: dict[str, Any] = psycopg.conninfo.conninfo_to_dict(f"postgresql{found[1]}")
    except psycopg.Error as error:
        raise ValueError from error
    user, password, name = (parts.pop(key, None) for key in ("user", "password", "dbname"))
    return sa.URL.create(_POSTGRESQL, user, password, database=name, query=parts)


def autocommitting(database: Database) -> Database:
    """The same database, for single statements: they cost half as much with no BEGIN and COMMIT."""
    twin = connect(database.url, isolation_level="AUTOCOMMIT", pool_reset_on_return=None)
    sa.event.listen(database, "engine_disposed", lambda _: twin.dispose())
    return twin


def is_postgresql(database: Database | sa.Connection) -> bool:
    return database.dialect.name == "postgresql"


def described(database: Database) -> str:
    """A file's path, or a URL with no password, which its query can hold too."""
    url = database.url
    if not is_postgresql(database):
        return str(Path(url.database or "").absolute())
    hosts = {key: url.query[key] for key in ("host", "port") if key in url.query}
    return unquote(str(url.set(drivername="postgresql", query=hosts)))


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


def _configure_postgresql(connection: Any, _record: object) -> None:
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        connection.close()
        raise DatabaseError(
            f"its encoding is {encoding}, and players' names need UTF8. "
            "Create it with: createdb --encoding=UTF8 --template=template0 NAME"
        )
    connection.execute(_SESSION)
    connection.commit()
