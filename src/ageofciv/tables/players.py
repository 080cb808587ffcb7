"""Players: their devices, names and records. There is no account. Every method blocks."""

import time
from collections.abc import Collection

import sqlalchemy as sa

from ageofciv.tables import ratings
from ageofciv.tables.database import insert_if_absent
from ageofciv.tables.errors import NotAllowed
from ageofciv.tables.keys import hashed, new_secret
from ageofciv.tables.ratings import Profile
from ageofciv.tables.relay import telling
from ageofciv.tables.schema import devices, links, players, results, seats, shelf, tables
from ageofciv.tables.table import DAY
from ageofciv.text.language import N_

LINK_SECONDS = DAY


class Players:
    def __init__(self, database: sa.Engine) -> None:
        self._database = database

    def id_for(self, key: str) -> str:
        """The player whose secret has this hash."""
        with self._database.connect() as db:
            return db.scalar(sa.select(devices.c.player).where(devices.c.key == key)) or key

    def profile(self, player: str) -> Profile:
        with self._database.connect() as db:
            row = db.execute(sa.select(players).where(players.c.id == player)).first()
            games, wins = _record(db, player)
        if row is None:
            return Profile()
        return Profile(row.name, ratings.shown(row.mu) if games else None, games, wins)

    def rating_changes(self, player: str, table_ids: Collection[str]) -> dict[str, tuple[int, int]]:
        query = sa.select(results.c.table_id, results.c.before, results.c.after).where(
            results.c.player == player, results.c.table_id.in_(table_ids)
        )
        with self._database.connect() as db:
            return {table_id: (before, after) for table_id, before, after in db.execute(query)}

    def remember_name(self, player: str, name: str) -> None:
        with self._database.begin() as db:
            ratings.enrol(db, player)
            db.execute(players.update().where(players.c.id == player).values(name=name))

    def new_link(self, player: str) -> str:
        """The secret that makes another device this player. It replaces any earlier one."""
        secret, now = new_secret(), time.time()
        with self._database.begin() as db:
            db.execute(
                links.delete().where((links.c.player == player) | (links.c.expires_at < now))
            )
            db.execute(
                links.insert().values(
                    key=hashed(secret), player=player, expires_at=now + LINK_SECONDS
                )
            )
        return secret

    def follow_link(self, secret: str, visitor: str) -> str:
        """Use a link up, and return the device's new secret. What it had comes along."""
        use = links.delete().where(links.c.key == hashed(secret), links.c.expires_at >= time.time())
        with self._database.begin() as db:
            if (player := db.scalar(use.returning(links.c.player))) is None:
                raise NotAllowed(
                    N_(
                        "This link has been used or has expired. Make a new one on the other device."
                    )
                )
            if player != visitor:
                _merge(db, visitor, player)
            fresh = new_secret()
            db.execute(devices.insert().values(key=hashed(fresh), player=player))
        return fresh


def _record(db: sa.Connection, player: str) -> tuple[int, int]:
    counts = sa.select(sa.func.count(), sa.func.count().filter(results.c.rank == 1))
    games, wins = db.execute(counts.where(results.c.player == player)).one()
    return games, wins


def _merge(db: sa.Connection, old: str, new: str) -> None:
    """Of two ratings, the one that rests on more games stays."""
    ratings.enrol(db, new)
    row = db.execute(players.delete().where(players.c.id == old).returning(players)).first()
    if row and _record(db, old)[0] > _record(db, new)[0]:
        db.execute(players.update().where(players.c.id == new).values(mu=row.mu, sigma=row.sigma))

    seated = sa.select(seats.c.table_id).where(seats.c.holder == old)
    hosted = sa.select(tables.c.id).where(tables.c.host == old)
    changed = tables.update().where(tables.c.id.in_(sa.union(seated, hosted)))
    # An id is a hash, so it cannot be part of anything else in these columns.
    renamed = {
        name: sa.func.replace(tables.c[name], old, new)
        for name in ("host", "mover", "barred", "chat")
    }
    changed = changed.values(revision=tables.c.revision + 1, **renamed)
    db.execute(telling(db.engine, changed))
    for column in (seats.c.holder, shelf.c.owner, results.c.player, devices.c.player):
        db.execute(column.table.update().where(column == old).values({column: new}))
    db.execute(links.delete().where(links.c.player == old))
    insert_if_absent(db, devices, key=old, player=new)
