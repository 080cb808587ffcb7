"""Ratings from games between people, by openskill's Plackett-Luce model."""

import time
from dataclasses import dataclass

import sqlalchemy as sa
from openskill.models import PlackettLuce

from ageofciv.tables.database import insert_if_absent
from ageofciv.tables.schema import players, results
from ageofciv.tables.seat import Away, Seat
from ageofciv.tables.table import Table

MODEL = PlackettLuce()
PROVISIONAL_GAMES = 5
MOST_MISSED_TURNS = 2  # with more of them played by a bot, a player is rated as having resigned


def shown(mu: float) -> int:
    """On the scale that players know from chess: everyone starts at 1500."""
    return round(1500 + 40 * (mu - MODEL.mu))


@dataclass(frozen=True)
class Profile:
    name: str = ""
    rating: int | None = None
    games: int = 0
    wins: int = 0


def _people(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if seat.holder]


def is_rated(table: Table) -> bool:
    """A host must not gain by removing the leader, nor anyone by playing themselves."""
    people = _people(table)
    is_fair = not any(seat.away == Away.REMOVED for seat in people)
    return is_fair and len({seat.holder for seat in people}) == len(people) > 1


def is_due(table: Table) -> bool:
    """Once all but one have resigned, the last need not play the game out."""
    if table.is_settled or not table.has_begun or not is_rated(table):
        return False
    return table.game.is_over or sum(not seat.is_out for seat in _people(table)) <= 1


def _ranks(table: Table) -> dict[str, int]:
    """Among the people alone, from 1."""
    places = table.places if table.game.is_over else [0] * len(table.seats)
    keys = {
        seat.holder: (seat.is_out, seat.missed > MOST_MISSED_TURNS, 0 if seat.is_out else place)
        for seat, place in zip(table.seats, places, strict=True)
        if seat.holder
    }
    return {who: 1 + sum(other < key for other in keys.values()) for who, key in keys.items()}


def enrol(db: sa.Connection, player: str) -> None:
    insert_if_absent(db, players, id=player, name="", mu=MODEL.mu, sigma=MODEL.sigma)


def settle(db: sa.Connection, table: Table) -> None:
    """In the transaction that stores the deciding change, so that it happens exactly once."""
    ranks = _ranks(table)
    for player in sorted(ranks):
        enrol(db, player)
    query = sa.select(players).where(players.c.id.in_(ranks)).order_by(players.c.id)
    rows = db.execute(query.with_for_update()).all()
    teams = [[MODEL.rating(row.mu, row.sigma)] for row in rows]
    rated = MODEL.rate(teams, ranks=[ranks[row.id] for row in rows])
    for row, (new,) in zip(rows, rated, strict=True):
        db.execute(
            players.update().where(players.c.id == row.id).values(mu=new.mu, sigma=new.sigma)
        )
        db.execute(
            results.insert().values(
                player=row.id,
                table_id=table.id,
                rank=ranks[row.id],
                before=shown(row.mu),
                after=shown(new.mu),
                at=time.time(),
            )
        )
