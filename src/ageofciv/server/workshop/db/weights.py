"""Store the bots' weights. They stay for as long as a pack, a game or a shared deal names them."""

import time

import sqlalchemy as sa

from ageofciv.bots.weights import Weights, rules_digest, weights_for
from ageofciv.cards.pack import Pack
from ageofciv.server.durations import DAY
from ageofciv.server.storage.connection import Database, insert_if_absent
from ageofciv.server.storage.schema import deals, tables, trainings, weights
from ageofciv.server.workshop.model.learning import SHIPPED

SPARE_SECONDS = DAY  # for the operator's weights, after a server has last offered them
_OF_A_PACK = sa.exists().where(trainings.c.weights == weights.c.id)
_OF_A_GAME = sa.exists().where(tables.c.weights == weights.c.id)
_OF_A_DEAL = sa.exists().where(deals.c.weights == weights.c.id)


class WeightsRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def best_for(self, pack: Pack) -> str:
        """Return the id of the weights for these cards' rules, or else for an earlier version."""
        if weights_for(pack).knows(pack):
            return SHIPPED
        earlier = sa.select(trainings.c.weights).where(
            trainings.c.digest == pack.digest, trainings.c.weights != SHIPPED
        )
        # Anyone can upload a served pack's twin, whose past must not decide the served pack's games.
        earlier = earlier.order_by(trainings.c.offered_at.is_(None), trainings.c.pack).limit(1)
        with self._database.connect() as db:
            return learned_for(db, rules_digest(pack)) or db.scalar(earlier) or SHIPPED

    def data(self, weights_id: str) -> bytes | None:
        with self._database.connect() as db:
            return db.scalars(sa.select(weights.c.data).where(weights.c.id == weights_id)).first()

    def offer(self, given: Weights, data: bytes) -> None:
        """Store the operator's weights, so that games keep them if they are withdrawn."""
        with self._database.begin() as db:
            add(db, given.digest, "", data)
            mark = weights.update().where(weights.c.id == given.digest)
            db.execute(mark.values(offered_at=time.time()))

    def hold(self, weights_id: str) -> bool:
        """Keep weights for as long as offered ones, or return False if they are not stored."""
        mark = weights.update().where(weights.c.id == weights_id).values(offered_at=time.time())
        with self._database.begin() as db:
            return db.execute(mark).rowcount > 0

    def delete(self, weights_id: str) -> None:
        with self._database.begin() as db:
            _delete(db, weights_id)

    def delete_unneeded(self) -> None:
        with self._database.begin() as db:
            delete_unneeded(db)


def learned_for(db: sa.Connection, rules: str) -> str | None:
    query = sa.select(weights.c.id).where(weights.c.rules == rules)
    return db.scalars(query.order_by(weights.c.stored_at).limit(1)).first()


def add(db: sa.Connection, weights_id: str, rules: str, data: bytes) -> None:
    insert_if_absent(db, weights, id=weights_id, rules=rules, stored_at=time.time(), data=data)
    if (
        rules
    ):  # A seed repeats a training, so the operator may have given these very weights before.
        db.execute(weights.update().where(weights.c.id == weights_id).values(rules=rules))


def delete_unneeded(db: sa.Connection) -> None:
    db.execute(weights.delete().where(~_is_offered(), ~_OF_A_PACK, ~_OF_A_GAME, ~_OF_A_DEAL))


def spare(db: sa.Connection, most: int) -> list[str] | None:
    """List the weights that must go before one more fits, or return None if too few can.

    Those of unfinished games, served packs and daily deals stay. Those that no pack names go first,
    and those of other shared deals last.
    """
    excess = db.execute(sa.select(sa.func.count()).select_from(weights)).scalar_one() + 1 - most
    if excess <= 0:
        return []
    is_in_play = _OF_A_GAME.where(tables.c.waiting_for != "nobody")
    is_served = _OF_A_PACK.where(trainings.c.offered_at.is_not(None))
    is_daily = _OF_A_DEAL.where(deals.c.day.is_not(None))
    query = sa.select(weights.c.id).where(~_is_offered(), ~is_in_play, ~is_served, ~is_daily)
    query = query.order_by(_OF_A_DEAL, _OF_A_PACK, _OF_A_GAME, weights.c.stored_at)
    found = list(db.scalars(query.limit(excess)))
    return found if len(found) == excess else None


def make_room(db: sa.Connection, most: int) -> bool:
    doomed = spare(db, most)
    for weights_id in doomed or ():
        _delete(db, weights_id)
    return doomed is not None


def _is_offered() -> sa.ColumnElement[bool]:
    return sa.func.coalesce(weights.c.offered_at, 0) > time.time() - SPARE_SECONDS


def _delete(db: sa.Connection, weights_id: str) -> None:
    db.execute(trainings.update().where(trainings.c.weights == weights_id).values(weights=SHIPPED))
    db.execute(weights.delete().where(weights.c.id == weights_id))
