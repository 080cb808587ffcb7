"""Read a player's attempts at solo play from the database."""

import sqlalchemy as sa

from ageofciv.server.storage.connection import Database
from ageofciv.server.storage.schema import medals, tables
from ageofciv.server.tables.model.modes import Attempts, Mode, parse_mode


class SoloRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def surplus(self, player_id: str, mode: Mode) -> list[str]:
        """List the player's games of this kind, but for the latest ones that are kept."""
        query = sa.select(tables.c.id).where(
            tables.c.host == player_id, tables.c.mode.startswith(mode.kind)
        )
        with self._database.connect() as db:
            return list(db.scalars(query.order_by(tables.c.created_at, tables.c.id)))[
                : -mode.most_kept
            ]

    def attempts(self, player_id: str, modes: list[Mode]) -> dict[Mode, Attempts]:
        """Return each mode's best medal and latest attempt."""
        query = sa.select(*tables.c["id", "mode", "waiting_for", "medal", "position_version"])
        query = query.where(tables.c.host == player_id, tables.c.mode.in_(map(str, modes)))
        kept = sa.select(medals.c.mode, medals.c.medal)
        kept = kept.where(medals.c.player == player_id, medals.c.mode.in_(map(str, modes)))
        found = dict.fromkeys(modes, Attempts())
        with self._database.connect() as db:
            for stored, medal in db.execute(kept.order_by(medals.c.medal)):
                found[parse_mode(stored)] = Attempts(medal=medal)
            rows = db.execute(query.order_by("created_at"))
            for table_id, stored, waiting_for, medal, version in rows:
                old, is_running = found[mode := parse_mode(stored)], waiting_for != "nobody"
                found[mode] = Attempts(table_id, is_running, max(medal, old.medal), version > 0)
        return found
