"""Find the tables at which a solo rating is at stake."""

from typing import Any

import sqlalchemy as sa

from ageofciv.server.storage.connection import Database
from ageofciv.server.storage.schema import tables
from ageofciv.server.tables.model.modes import LadderMode
from ageofciv.server.tables.model.stake import Stake

_AT_STAKE = sa.select(tables.c.id).where(tables.c.stake == Stake.STAKED.value)


def game_at_stake(db: sa.Connection, player_id: str, but: str = "") -> str | None:
    """Return the player's unfinished rated game. Only linked browsers can have more than one."""
    query = _AT_STAKE.where(tables.c.host == player_id, tables.c.id != but)
    return next(iter(db.scalars(query.order_by(tables.c.updated_at.desc())).all()), None)


class LadderRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def at_stake(self, player_id: str) -> str | None:
        with self._database.connect() as db:
            return game_at_stake(db, player_id)

    def last_dealt(self, player_id: str) -> tuple[str | None, str | None]:
        """Return the id of Play's latest game if the player has not moved in it, and its pace."""
        query: sa.Select[Any] = sa.select(tables.c.id, tables.c.stake, tables.c.pace).where(
            tables.c.host == player_id, tables.c.mode.startswith(LadderMode.kind)
        )
        with self._database.connect() as db:
            row = db.execute(query.order_by(tables.c.created_at.desc()).limit(1)).first()
        return (row.id if row.stake == Stake.OPEN else None, row.pace) if row else (None, None)

    def idle(self, since: float) -> list[str]:
        query = _AT_STAKE.where(tables.c.updated_at < since)
        with self._database.connect() as db:
            return list(db.scalars(query))

    def release(self, table_id: str) -> None:
        """Take the stake off a damaged table, which its player can never finish."""
        update = tables.update().where(tables.c.id.in_(_AT_STAKE.where(tables.c.id == table_id)))
        with self._database.begin() as db:
            db.execute(update.values(stake="", row_version=tables.c.row_version + 1))
