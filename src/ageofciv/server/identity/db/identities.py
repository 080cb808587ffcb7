"""Merge two identities or erase one, which changes everything that is a player's.

Both need the transaction of `identity_lock.reassigning`. A column that holds a player's id must be
handled by both, and a test looks for any that is not.
"""

import time
from collections.abc import Collection
from functools import partial

import sqlalchemy as sa

from ageofciv.server.clubs import db as clubs
from ageofciv.server.clubs.model.club import with_player_renamed, without_player
from ageofciv.server.deals.db import attempts
from ageofciv.server.keys import erased_id
from ageofciv.server.players.db import ratings, solo_ratings
from ageofciv.server.puzzles import db as puzzles
from ageofciv.server.storage.connection import insert_if_absent
from ageofciv.server.storage.schema import (
    alerts,
    devices,
    links,
    medals,
    own_packs,
    pictures,
    players,
    recovery_codes,
    results,
    solo_results,
    subscriptions,
    tables,
)
from ageofciv.server.tables.db import holders
from ageofciv.server.tables.db.table_index import tables_of
from ageofciv.server.workshop.db import trainings

SIGNED_OUT = ""  # in place of a device's player
ERASED_AT_ONCE = 250  # tables in one transaction, which keeps other writers waiting
_OWNERS = own_packs.c.owner, results.c.player, medals.c.player, recovery_codes.c.player


def merge(db: sa.Connection, old: str, new: str) -> None:
    clubs.change_all_of(db, old, partial(with_player_renamed, old=old, new=new))
    holders.rename(db, tables_of(old, with_clubs=True), old, new)
    _merge_ratings(db, old, new)
    solo_ratings.merge(db, old, new)
    attempts.merge(db, old, new)
    puzzles.merge(db, old, new)
    for column in (*_OWNERS, pictures.c.owner):
        db.execute(column.table.update().where(column == old).values({column: new}))
    db.execute(links.delete().where(links.c.player == old))
    insert_if_absent(db, devices, key=old, player=old)
    moved = devices.update().where(devices.c.player == old)
    db.execute(moved.values(player=new, moved_at=time.time()))


def erase(db: sa.Connection, player: str, damaged: Collection[str] = ()) -> bool:
    """Erase some of what is the player's, and return whether that was the last of it.

    They must first withdraw from their unfinished games, apart from `damaged` ones. Other people's
    games keep the seat, and the pictures in them, under an id that nobody has.
    """
    nobody = erased_id()
    clubs.change_all_of(db, player, partial(without_player, player_id=player))
    if set(holders.waiting_on(db, player)) - set(damaged):
        return False
    own = sa.select(tables.c.id).where(tables_of(player, with_clubs=True))
    ids = db.scalars(own.limit(ERASED_AT_ONCE)).all()
    holders.make_nameless(db, ids, player)
    holders.delete(db, tables.c.id.in_(ids) & ~holders.has_others(player))
    holders.rename(db, tables.c.id.in_(ids), player, nobody)
    if len(ids) == ERASED_AT_ONCE:
        return False
    db.execute(pictures.update().where(pictures.c.owner == player).values(owner=nobody))
    attempts.erase(db, player)
    puzzles.erase(db, player)
    trainings.forget(db, own_packs.c.owner == player)
    for column in (*_OWNERS, solo_results.c.player, players.c.id):
        db.execute(column.table.delete().where(column == player))
    sign_out(db, player, sa.true())
    return True


def sign_out(db: sa.Connection, player: str, which: sa.ColumnElement[bool]) -> None:
    """Sign out these devices. Their rows stay, since a secret with no row would be a player again."""
    insert_if_absent(db, devices, key=player, player=player)
    which &= devices.c.player == player
    for column in (subscriptions.c.device, alerts.c.device):
        db.execute(column.table.delete().where(column.in_(sa.select(devices.c.key).where(which))))
    blank = {"player": SIGNED_OUT, "user_agent": "", "seen_at": 0, "moved_at": time.time()}
    db.execute(devices.update().where(which).values(blank))
    db.execute(links.delete().where(links.c.player == player))  # that device may have made one


def _merge_ratings(db: sa.Connection, old: str, new: str) -> None:
    """Merge two players' rated games, and keep the rating that rests on more of them."""
    ratings.enrol(db, new)
    row = db.execute(players.delete().where(players.c.id == old).returning(players)).first()
    kept, dropped = new, old
    if row and ratings.games_and_wins(db, old)[0] > ratings.games_and_wins(db, new)[0]:
        db.execute(players.update().where(players.c.id == new).values(mu=row.mu, sigma=row.sigma))
        kept, dropped = old, new
    # A game that they played against each other counts once.
    shared = sa.select(results.c.table_id).where(results.c.player == kept)
    db.execute(results.delete().where(results.c.player == dropped, results.c.table_id.in_(shared)))
