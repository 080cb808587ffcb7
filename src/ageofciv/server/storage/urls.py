"""Read the address of a database, and show one without its password."""

import re
from itertools import zip_longest
from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError

from ageofciv.server.storage.errors import DatabaseError

POSTGRESQL = "postgresql+psycopg"
_OPTIONS = re.compile("(?<=[?&]options=)[^&]*")
_NOT_A_URL = (
    "--database must be the URL of an SQLite file or a PostgreSQL database, "
    "such as sqlite:///games.db or postgresql://user@host/ageofciv"
)
_NOT_LIBPQS = (
    "That is not a URL that PostgreSQL reads, such as postgresql://user:password@host/ageofciv. "
    "In a password, write % as %25, / as %2F, @ as %40 and a space as %20. "
    "After the ?, give only parameters that PostgreSQL knows."
)


def default_url() -> sa.URL:
    return file_url(platformdirs.user_data_path("ageofciv", appauthor=False) / "games.db")


def file_url(file: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(file))


def parse_url(text: str) -> sa.URL:
    scheme, _, rest = text.partition("://")
    if scheme in ("postgresql", "postgres", POSTGRESQL):
        return _postgresql_url(f"postgresql://{rest}")
    try:
        url = sa.make_url(text)
    except (ArgumentError, ValueError):
        raise DatabaseError(_NOT_A_URL) from None
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise DatabaseError(_NOT_A_URL)
    return url


def _postgresql_url(text: str) -> sa.URL:
    """Have libpq parse the URL, so that it means the same as it does to psql and pg_dump."""
    import psycopg

    # People write options=-c+name=value, as other programs take it, but libpq wants it escaped.
    text = _OPTIONS.sub(lambda found: found[0].replace("=", "%3D").replace("+", "%20"), text)
    try:
        parts: dict[str, Any] = psycopg.conninfo.conninfo_to_dict(text)
    except (psycopg.Error, ValueError):
        raise DatabaseError(_NOT_LIBPQS) from None
    # A bare / or @ spills the password into these parts, which messages show.
    if any("@" in parts.get(key, "") for key in ("host", "port", "dbname")):
        raise DatabaseError(_NOT_LIBPQS)
    if "," not in parts.get("port", ","):  # one port is for every host, but not to SQLAlchemy
        parts["port"] = ",".join(parts["port"] for _ in parts.get("host", "").split(","))
    user, password, name = (parts.pop(key, None) for key in ("user", "password", "dbname"))
    return sa.URL.create(POSTGRESQL, user, password, database=name, query=parts)


def described(database: sa.Engine) -> str:
    """Return a file's path, or a URL without its password and options."""
    url = database.url
    if url.drivername != POSTGRESQL:
        return str(Path(url.database or "").absolute())
    user = f"{url.username}@" if url.username else ""
    hosts, ports = (str(url.query.get(key, "")).split(",") for key in ("host", "port"))
    places = ",".join(
        (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")
        for host, port in zip_longest(hosts, ports, fillvalue="")
    )
    return f"postgresql://{user}{places}/{url.database or ''}"
