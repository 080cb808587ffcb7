"""Each seat of a finished game holds what the game adds to its player's career, so that none is replayed."""

import json
from collections import Counter
from collections.abc import Sequence

import sqlalchemy as sa

from ageofciv.server.storage.connection import Database
from ageofciv.server.storage.identity_lock import steady
from ageofciv.server.storage.schema import seats, tables
from ageofciv.server.tables.db.table_index import IS_FINISHED
from ageofciv.server.tables.model.career import CareerGame, career_game_of
from ageofciv.server.tables.model.table import Table


def career_text(table: Table, player_id: str | None) -> str | None:
    """Write a seat's column, which is empty if the game does not count, and null until it is over."""
    if not (player_id and table.is_over):
        return None
    game = career_game_of(table, player_id)
    return json.dumps(game[1:]) if game else ""


class CareerRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def games_of(self, player_id: str) -> tuple[list[CareerGame], list[str]]:
        """Return the games that are summed up, and the ids of those that are not, the newest first."""
        query = sa.select(seats.c.table_id, seats.c.career).join(tables)
        query = query.where(seats.c.holder == player_id, IS_FINISHED)
        with self._database.connect() as db:
            rows = db.execute(query.order_by(tables.c.created_at.desc())).all()
        held = Counter(table_id for table_id, _ in rows)  # linked browsers can have two seats
        texts = {table_id: text for table_id, text in rows if held[table_id] == 1}
        games = [CareerGame(key, *json.loads(text)) for key, text in texts.items() if text]
        return games, [key for key, text in texts.items() if text is None]

    def fill_in(self, player_id: str, found: Sequence[tuple[str, int, str]]) -> None:
        """Store the column for games of an older release, each with its id and row version."""
        is_same = sa.exists().where(
            tables.c.id == seats.c.table_id, tables.c.row_version == sa.bindparam("read_at")
        )
        update = seats.update().where(
            seats.c.table_id == sa.bindparam("key"), seats.c.holder == player_id, is_same
        )
        with steady(self._database, player_id) as db:
            db.execute(
                update, [dict(zip(("key", "read_at", "career"), f, strict=True)) for f in found]
            )
