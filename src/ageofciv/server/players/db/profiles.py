"""Store players' names, and read their results. There are no accounts."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from ageofciv.server.players.db import ratings, solo_ratings
from ageofciv.server.players.model import Profile, SoloHistory, SoloStep
from ageofciv.server.storage.connection import Database
from ageofciv.server.storage.identity_lock import retired, steady
from ageofciv.server.storage.schema import medals, players, results

_PLAYER = sa.select(players).where(players.c.id == sa.bindparam("key"))
_RATED = sa.select(players.c.id, players.c.mu).where(
    players.c.id.in_(sa.bindparam("ids", expanding=True)),
    sa.exists().where(results.c.player == players.c.id),
)
_RENAME = players.update().where(players.c.id == sa.bindparam("key"))


def forget_name(db: sa.Connection, player: str | None, name: str) -> None:
    """Blank the name that is remembered for the player, unless they have taken another since."""
    db.execute(
        players.update().where(players.c.id == player, players.c.name == name).values(name="")
    )


def _as_json(step: SoloStep) -> dict[str, Any]:
    result = step.result
    game = {"bots": result.bots, "civs": result.civs, "rank": result.outcome.places[0]}
    return {
        "table_id": result.table_id,
        **game,
        "before": step.before,
        "after": step.after,
        "at": step.at,
    }


class PlayerRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def profile(self, player: str) -> Profile:
        with self._database.connect() as db:
            if (row := db.execute(_PLAYER, {"key": player}).first()) is None:
                return Profile()
            games, wins = ratings.games_and_wins(db, player)
            solo_games, skill = solo_ratings.latest(db, player)
        rating = ratings.shown(row.mu) if games else None
        solo_rating = round(skill.rating) if solo_games else None
        return Profile(row.name, rating, games, wins, solo_rating, solo_games)

    def ratings_of(self, ids: Collection[str]) -> dict[str, int | None]:
        """Return each player's rating, which is None before their first rated game."""
        with self._database.connect() as db:
            rated = {row.id: ratings.shown(row.mu) for row in db.execute(_RATED, {"ids": [*ids]})}
        return {player: rated.get(player) for player in ids}

    def solo_steps(self, player: str, table_ids: Collection[str]) -> list[SoloStep]:
        with self._database.connect() as db:
            return solo_ratings.steps(db, player, table_ids)

    def solo_history(self, player: str) -> SoloHistory | None:
        with self._database.connect() as db:
            return solo_ratings.history(db, player)

    def rating_changes(self, player: str, table_ids: Collection[str]) -> dict[str, tuple[int, int]]:
        query = sa.select(results.c.table_id, results.c.before, results.c.after).where(
            results.c.player == player, results.c.table_id.in_(table_ids)
        )
        with self._database.connect() as db:
            return {table_id: (before, after) for table_id, before, after in db.execute(query)}

    def remember_name(self, player: str, name: str) -> None:
        """Store the player's name. If they were merged or erased meanwhile, the request still succeeds."""
        with steady(self._database) as db:
            if not retired(db, [player]):
                ratings.enrol(db, player)
                db.execute(_RENAME, {"key": player, "name": name})

    def achievements(self, player: str) -> dict[str, list[dict[str, Any]]]:
        """Return the player's rated games and medals, which are kept even when a game is deleted."""
        rated = sa.select(*results.c["table_id", "rank", "before", "after", "at"])
        earned = sa.select(*medals.c["table_id", "mode", "medal"])
        queries = {
            "rated_games": rated.where(results.c.player == player).order_by(results.c.id),
            "medals_of_deleted_games": earned.where(medals.c.player == player),
        }
        with self._database.connect() as db:
            kept = {name: list(map(dict, db.execute(q).mappings())) for name, q in queries.items()}
            return kept | {"solo_results": list(map(_as_json, solo_ratings.steps(db, player)))}
