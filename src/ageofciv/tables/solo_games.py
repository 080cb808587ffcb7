"""What the database knows of solo play. Every method blocks."""

from typing import NamedTuple

import sqlalchemy as sa

from ageofciv.tables.database import insert_if_absent
from ageofciv.tables.keys import new_secret
from ageofciv.tables.purpose import DAILY, SCENARIO, TUTORIAL, Purpose
from ageofciv.tables.schema import secrets, tables


class Attempts(NamedTuple):
    """One player's, at one purpose."""

    latest: str = ""  # a table's id
    is_running: bool = False
    medal: int = 0  # the best


class SoloGames:
    def __init__(self, database: sa.Engine) -> None:
        self._database = database

    def daily_secret(self) -> str:
        with self._database.begin() as db:
            insert_if_absent(db, secrets, name=DAILY, value=new_secret())
            return str(db.scalar(sa.select(secrets.c.value).where(secrets.c.name == DAILY)))

    def attempts(self, visitor: str, today: Purpose) -> dict[Purpose, Attempts]:
        is_wanted = tables.c.purpose.startswith(SCENARIO) | tables.c.purpose.in_(
            [TUTORIAL, str(today)]
        )
        query = sa.select(*tables.c["id", "purpose", "waiting_for", "medal"])
        query = query.where(tables.c.host == visitor, is_wanted).order_by(tables.c.created_at)
        found: dict[Purpose, Attempts] = {}
        with self._database.connect() as db:
            for row in db.execute(query):
                purpose = Purpose.from_text(row.purpose)
                medal = max(row.medal, found.get(purpose, Attempts()).medal)
                found[purpose] = Attempts(row.id, row.waiting_for != "nobody", medal)
        return found
