"""Rate games between people, by openskill's Plackett-Luce model."""

import time
from collections.abc import Mapping

import sqlalchemy as sa
from openskill.models import PlackettLuce

from ageofciv.server.storage.connection import insert_if_absent
from ageofciv.server.storage.schema import players, results

MODEL = PlackettLuce()
_COUNTS = sa.select(sa.func.count(), sa.func.count().filter(results.c.rank == 1)).where(
    results.c.player == sa.bindparam("player")
)
_RATE = players.update().where(players.c.id == sa.bindparam("key"))


def shown(mu: float) -> int:
    """Put a skill on the scale that players know from chess, where everyone starts at 1500."""
    return round(1500 + 40 * (mu - MODEL.mu))


def enrol(db: sa.Connection, player: str) -> None:
    insert_if_absent(db, players, id=player, name="", mu=MODEL.mu, sigma=MODEL.sigma)


def games_and_wins(db: sa.Connection, player: str) -> tuple[int, int]:
    games, wins = db.execute(_COUNTS, {"player": player}).one()
    return games, wins


def settle(db: sa.Connection, table_id: str, ranks: Mapping[str, int]) -> None:
    """Rate a game, in the transaction that stores its deciding change, so that it counts once."""
    for player in sorted(ranks):
        enrol(db, player)
    query = sa.select(players).where(players.c.id.in_(ranks)).order_by(players.c.id)
    rows = db.execute(query.with_for_update()).all()
    teams = [[MODEL.rating(row.mu, row.sigma)] for row in rows]
    rated = MODEL.rate(teams, ranks=[ranks[row.id] for row in rows])
    changes = [(row, new) for row, (new,) in zip(rows, rated, strict=True)]
    db.execute(_RATE, [{"key": row.id, "mu": new.mu, "sigma": new.sigma} for row, new in changes])
    game = {"table_id": table_id, "at": time.time()}
    db.execute(
        results.insert(),
        [
            game
            | {"player": row.id, "rank": ranks[row.id]}
            | {"before": shown(row.mu), "after": shown(new.mu)}
            for row, new in changes
        ],
    )
