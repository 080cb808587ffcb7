"""Open a database, either as it is or with its schema brought up to date."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeAlias

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from ageofciv.server.storage import sqlite_files
from ageofciv.server.storage.errors import DatabaseError
from ageofciv.server.storage.revisions import known_revisions, migrate, newest_revision, revision_of
from ageofciv.server.storage.urls import POSTGRESQL, described, parse_url

Database: TypeAlias = sa.Engine
DatabaseFailure: TypeAlias = SQLAlchemyError

CHANNEL = "ageofciv"  # on PostgreSQL, every running server listens to this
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
_LISTENERS = sa.text(
    "SELECT count(*) FROM pg_stat_activity"
    f" WHERE datname = current_database() AND query = 'LISTEN {CHANNEL}'"
)


def open_database(url: str | sa.URL, *, force: bool = False) -> Database:
    """Open a database, creating or upgrading it if need be. Only `force` upgrades one that is in use."""
    database = connect(url)
    if not is_postgresql(database):
        sqlite_files.make_data_folder(file := sqlite_files.file_of(database))
        if not file.exists():
            sqlite_files.create(file)
    with _opening(database):
        if (revision := _known_revision(url)) != newest_revision():
            if revision and not force:
                _check_unused(database, revision)
            upgrade(database)
    return _private(database)


def open_to_change(url: str | sa.URL, *, may_be_empty: bool = False) -> Database:
    """Open a database for writing, but never upgrade it, since an older server may be using it."""
    with _opening(connect(url)):
        is_empty = may_be_empty and _known_revision(url) is None
    if is_empty:
        return open_database(url)
    with disposing(open_to_read(url)) as database, _opening(database):
        if (revision := _known_revision(url)) != newest_revision():
            raise DatabaseError(
                f"it has schema version {revision}, and this release changes only version "
                f"{newest_revision()}. Back it up, stop its servers, and run: ageofciv tables upgrade"
            )
    return _private(connect(url))


def open_to_read(url: str | sa.URL) -> Database:
    """Open a database of any revision, so that nothing can be written to it."""
    database = connect(url, read_only=True)
    if not (is_postgresql(database) or sqlite_files.file_of(database).exists()):
        raise DatabaseError(f"There is no database at {described(database)}")
    with _opening(database), database.connect() as db:
        if revision_of(db) is None:
            raise DatabaseError("ageofciv has never used it")
    return database


def readable_revision(database: Database) -> str:
    """Return the revision of a database from `open_to_read`, and refuse one that is too new."""
    with _opening(database):
        return str(_known_revision(database.url))


def _known_revision(url: str | sa.URL) -> str | None:
    with disposing(connect(url, read_only=True)) as database, database.connect() as db:
        revision = revision_of(db)
    if revision not in (None, *known_revisions()):
        raise DatabaseError(
            "it belongs to a newer ageofciv or to another program, and was left as it is"
        )
    return revision


@contextmanager
def disposing(database: Database) -> Iterator[Database]:
    try:
        yield database
    finally:
        database.dispose()


@contextmanager
def _opening(database: Database) -> Iterator[None]:
    try:
        yield
    except (SQLAlchemyError, DatabaseError) as error:
        database.dispose()
        cause = cause_of(error)
        raise DatabaseError(f"Cannot open the database {described(database)}: {cause}") from None


def _private(database: Database) -> Database:
    if not is_postgresql(database):
        sqlite_files.make_private(sqlite_files.file_of(database))
    return database


def is_in_use(database: Database) -> bool:
    """Tell whether a server is using the database. On SQLite, any program that has it open counts."""
    if is_postgresql(database):
        with database.connect() as db:
            return bool(db.scalar(_LISTENERS))
    database.dispose()  # or its own idle connections would count
    return sqlite_files.is_in_use(sqlite_files.file_of(database))


def _check_unused(database: Database, revision: str) -> None:
    # A server of this release may have upgraded it and started, just now.
    if is_in_use(database) and _known_revision(database.url) == revision:
        raise DatabaseError(
            f"it needs an upgrade from schema version {revision}, but another program is using it. "
            "If that is a server of an older release, stop it first. "
            "Otherwise run: ageofciv tables upgrade --force"
        )


def upgrade(database: Database, revision: str = "head") -> None:
    """Migrate the database in one transaction, while any other server that wants to do so waits."""
    with database.begin() as db:
        lift_timeouts(db)
        _lock(db, _UPGRADE_LOCK)
        before = revision_of(db)
        migrate(db, revision)
        if before not in (None, revision_of(db)):
            analyse(db)


def lift_timeouts(db: sa.Connection) -> None:
    """Let this transaction take as long as it needs."""
    if is_postgresql(db):
        for name in ("statement_timeout", "idle_in_transaction_session_timeout"):
            db.exec_driver_sql(f"SET LOCAL {name} = 0")


def analyse(db: sa.Connection) -> None:
    """Refresh PostgreSQL's statistics. Without them, it may read every game for a query."""
    if is_postgresql(db):
        names = map(db.dialect.identifier_preparer.quote, sa.inspect(db).get_table_names())
        db.exec_driver_sql(f"ANALYZE {', '.join(names)}")


@contextmanager
def locked(database: Database, name: str) -> Iterator[sa.Connection]:
    """Begin a transaction that no other with this name runs beside, on any server."""
    with database.begin() as db:
        _lock(db, zlib.crc32(name.encode()))
        yield db


def _lock(db: sa.Connection, number: int) -> None:
    if is_postgresql(db):
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.literal(number, sa.BigInteger))))
    else:
        db.exec_driver_sql("BEGIN IMMEDIATE")


def connect(url: str | sa.URL, *, read_only: bool = False, **options: Any) -> Database:
    options |= _POOL | {"hide_parameters": True, "execution_options": {"read_only": read_only}}
    try:
        parsed = parse_url(url) if isinstance(url, str) else url
        if parsed.drivername != POSTGRESQL:
            return sqlite_files.sqlite_engine(parsed, read_only=read_only, **options)
        parsed = parsed.set(query=_TIMEOUTS | dict(parsed.query) | {"client_encoding": "utf8"})
        database = sa.create_engine(parsed, pool_pre_ping=True, **options)
    except ImportError:
        raise DatabaseError(
            "PostgreSQL needs its client library, libpq, which ageofciv does not bring along on "
            "this platform. Install it, or leave out --database to use SQLite."
        ) from None
    except (ArgumentError, ValueError):
        raise DatabaseError("A port or an option in the database's URL is not valid.") from None
    sa.event.listen(database, "connect", _configure_postgresql, insert=True)
    if read_only:
        sa.event.listen(database, "connect", _forbid_writes)
    return database


def autocommitting(database: Database) -> Database:
    """Connect to the same database for single statements, which cost half as much with no BEGIN and COMMIT."""
    twin = connect(
        database.url,
        read_only=database.get_execution_options()["read_only"],
        isolation_level="AUTOCOMMIT",
        pool_reset_on_return=None,
    )
    sa.event.listen(database, "engine_disposed", lambda _: twin.dispose())
    return twin


def is_postgresql(database: Database | sa.Connection) -> bool:
    return database.dialect.name == "postgresql"


def cause_of(error: Exception) -> str:
    """Return the first line of the driver's error, since later ones can quote what a player sent."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def insert_if_absent(db: sa.Connection, table: sa.Table, /, **values: object) -> bool:
    statement = _insert_if_absent(table, postgresql.insert if is_postgresql(db) else sqlite.insert)
    return db.execute(statement, values).rowcount > 0


@cache
def _insert_if_absent(table: sa.Table, insert: Callable[[sa.Table], Any]) -> sa.Insert:
    statement: sa.Insert = insert(table).on_conflict_do_nothing()
    return statement.execution_options(preserve_rowcount=True)


def _forbid_writes(connection: Any, _record: object) -> None:
    connection.execute("SET default_transaction_read_only = on")
    connection.commit()


def _configure_postgresql(connection: Any, _record: object) -> None:
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        connection.close()
        raise DatabaseError(
            f"its encoding is {encoding}, and players' names need UTF8. "
            "Create it with: createdb --encoding=UTF8 --template=template0 NAME"
        )
    connection.execute(_SESSION)
    connection.commit()
