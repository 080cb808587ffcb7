"""Players: their devices, names and records. There is no account."""

import time
from collections.abc import Collection

import sqlalchemy as sa

from ageofciv.tables.db import ratings
from ageofciv.tables.db.connection import Database, insert_if_absent
from ageofciv.tables.db.notify import notifying
from ageofciv.tables.db.schema import (
    devices,
    links,
    medals,
    own_packs,
    players,
    results,
    seats,
    tables,
)
from ageofciv.tables.db.table_index import tables_of
from ageofciv.tables.model.errors import NotAllowed
from ageofciv.tables.model.keys import hashed, new_secret
from ageofciv.tables.model.profile import Profile
from ageofciv.tables.model.table import DAY
from ageofciv.text.language import N_

LINK_SECONDS = DAY


class PlayerRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def id_for(self, key: str) -> str:
        """The player whose secret has this hash."""
        with self._database.connect() as db:
            return db.scalar(sa.select(devices.c.player).where(devices.c.key == key)) or key

    def profile(self, player: str) -> Profile:
        with self._database.connect() as db:
            row = db.execute(sa.select(players).where(players.c.id == player)).first()
            games, wins = _games_and_wins(db, player)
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

    def follow_link(self, secret: str, player_id: str) -> str:
        """Use a link up, and return the device's new secret. What it had comes along."""
        use = links.delete().where(links.c.key == hashed(secret), links.c.expires_at >= time.time())
        with self._database.begin() as db:
            if (player := db.scalar(use.returning(links.c.player))) is None:
                raise NotAllowed(
                    N_(
                        "This link has been used or has expired. Make a new one on the other device."
                    )
                )
            if player != player_id:
                _merge(db, player_id, player)
            fresh = new_secret()
            db.execute(devices.insert().values(key=hashed(fresh), player=player))
        return fresh


def _games_and_wins(db: sa.Connection, player: str) -> tuple[int, int]:
    counts = sa.select(sa.func.count(), sa.func.count().filter(results.c.rank == 1))
    games, wins = db.execute(counts.where(results.c.player == player)).one()
    return games, wins


def _merge(db: sa.Connection, old: str, new: str) -> None:
    """Of two ratings, the one that rests on more games stays."""
    ratings.enrol(db, new)
    row = db.execute(players.delete().where(players.c.id == old).returning(players)).first()
    kept, dropped = new, old
    if row and _games_and_wins(db, old)[0] > _games_and_wins(db, new)[0]:
        db.execute(players.update().where(players.c.id == new).values(mu=row.mu, sigma=row.sigma))
        kept, dropped = old, new
    # A game that they played against each other counts once.
    shared = sa.select(results.c.table_id).where(results.c.player == kept)
    db.execute(results.delete().where(results.c.player == dropped, results.c.table_id.in_(shared)))

    changed = tables.update().where(tables_of(old))
    # An id is a hash, so it cannot be part of anything else in these columns.
    renamed = {
        name: sa.func.replace(tables.c[name], old, new)
        for name in ("host", "stand_in_host", "awaited", "barred", "chat")
    }
    changed = changed.values(row_version=tables.c.row_version + 1, **renamed)
    db.execute(notifying(db.engine, changed))
    owners = seats.c.holder, own_packs.c.owner, results.c.player, medals.c.player, devices.c.player
    for column in owners:
        db.execute(column.table.update().where(column == old).values({column: new}))
    db.execute(links.delete().where(links.c.player == old))
    insert_if_absent(db, devices, key=old, player=new)
