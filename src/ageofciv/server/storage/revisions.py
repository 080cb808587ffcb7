"""Find which revision of the schema a database has, and run the migrations."""

from functools import cache
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory


def _config() -> Config:
    config, folder = Config(), Path(__file__).parent / "migrations"
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


@cache
def known_revisions() -> tuple[str, ...]:
    """Return the revisions that this release has, the newest first."""
    return tuple(each.revision for each in ScriptDirectory.from_config(_config()).walk_revisions())


def newest_revision() -> str:
    return known_revisions()[0]


def revision_of(db: sa.Connection) -> str | None:
    """Return the database's revision, or None if ageofciv has never used it."""
    return ",".join(MigrationContext.configure(db).get_current_heads()) or None


def migrate(db: sa.Connection, revision: str) -> None:
    config = _config()
    config.attributes["connection"] = db
    command.upgrade(config, revision)
