"""Keep the queue of packs to learn. A pack has one row, so many edits make one training.

A server leases a row while it trains. The lease of a server that has died runs out by itself.
"""

import time
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from ageofciv.bots.weights import rules_digest, shipped_weights
from ageofciv.cards.loading import BUILT_IN
from ageofciv.cards.pack import Pack
from ageofciv.server.durations import DAY, HOUR
from ageofciv.server.keys import new_id
from ageofciv.server.storage.connection import Database, insert_if_absent, locked
from ageofciv.server.storage.schema import own_packs, trainings
from ageofciv.server.workshop.db import weights
from ageofciv.server.workshop.model.learning import SHIPPED, Lease, Stage, Status

QUIET_SECONDS = 10  # after an edit, since another usually follows
LEASE_SECONDS = 120  # longer than a worker's job may last
RETRY_SECONDS = (60, HOUR)  # after each failure but the last
MAX_TRIES = len(RETRY_SECONDS) + 1
WITHDRAWN_SECONDS = 30 * DAY  # after which a pack that no server offers is forgotten
OPERATOR = ""  # as the owner of the served and shipped packs
_LOCK = "trainings"
_OWNER = sa.func.coalesce(own_packs.c.owner, OPERATOR)
_WITH_OWNERS = trainings.outerjoin(own_packs, own_packs.c.id == trainings.c.pack)
_AT_REST = {"due_at": None, "lease": None, "tries": 0, "percent": 0}


class TrainingRepository:
    def __init__(self, database: Database, most_weights: int) -> None:
        self._database, self._most_weights = database, most_weights

    def status(self, key: str, digest: str | None = None) -> Status | None:
        """Return a pack's status, or None if it has yet to be queued."""
        with self._database.connect() as db:
            row = db.execute(trainings.select().where(trainings.c.pack == key)).first()
            if row is None or digest not in (None, row.digest):
                return None
            if _learned_for(db, row.rules):
                return Status(Stage.LEARNED)
            if row.due_at is None:  # It failed, or else its weights have had to make room.
                return Status(Stage.FAILED) if row.tries else None
            leased = sa.select(trainings.c.percent).where(_is_leased(trainings, row.rules))
            if (percent := db.scalar(leased)) is None:
                is_full = self._most_weights and weights.spare(db, self._most_weights) is None
                return Status(Stage.NO_ROOM if is_full else Stage.WAITING)
            return Status(Stage.LEARNING, percent)

    def queue(self, key: str, pack: Pack, is_latest: bool) -> None:
        """Queue a pack that has no status. A player's may have been edited since it was read."""
        with self._database.begin() as db:
            if is_latest:
                note_version(db, key, pack)
            else:
                insert_if_absent(db, trainings, **_first_row(db, key, pack, 0))
            _queue_again(db, key)

    def offer(self, served: Mapping[str, Pack]) -> None:
        """Queue the operator's packs, and forget those that were withdrawn long ago."""
        now = time.time()
        with self._database.begin() as db:
            for key in sorted(served):
                note_version(db, key, served[key])
                update = trainings.update().where(trainings.c.pack == key)
                db.execute(update.values(offered_at=now))
                # A busy machine can use up the tries, and no edit may ever bring new ones.
                db.execute(update.where(trainings.c.due_at.is_(None)).values(tries=0))
                _queue_again(db, key)
            db.execute(trainings.delete().where(trainings.c.offered_at < now - WITHDRAWN_SECONDS))

    def waiting_owners(self, common: Mapping[str, Pack]) -> list[str]:
        """List the owners of the packs that are due, with the one who has waited longest first."""
        query = sa.select(own_packs.c.owner).select_from(_WITH_OWNERS).where(_is_due(common))
        query = query.group_by(own_packs.c.owner).order_by(sa.func.min(trainings.c.due_at))
        with self._database.connect() as db:
            return [owner or OPERATOR for owner in db.scalars(query)]

    def lease(self, owner: str, common: Mapping[str, Pack]) -> Lease | None:
        """Lease the owner's pack that has waited longest, unless another server has been quicker."""
        query = sa.select(trainings).select_from(_WITH_OWNERS).where(_is_due(common))
        query = query.where(_OWNER.in_([owner])).order_by(trainings.c.due_at).limit(1)
        with locked(self._database, _LOCK) as db:
            if not (row := db.execute(query.with_for_update(of=trainings)).first()):
                return None
            update = trainings.update().where(trainings.c.pack == row.pack)
            if learned := _learned_for(db, row.rules):
                db.execute(update.values(weights=learned, **_AT_REST))
            elif row.tries >= MAX_TRIES:  # Its last try ended with its server.
                db.execute(update.values(due_at=None, lease=None))
            elif weights.spare(db, self._most_weights) is None:
                db.execute(update.values(due_at=time.time() + HOUR, lease=None))
            else:
                lease = Lease(new_id(), row.pack, row.digest, row.rules, row.weights, row.tries + 1)
                held = {"lease": lease.token, "tries": lease.tries, "percent": 0}
                db.execute(update.values(due_at=time.time() + LEASE_SECONDS, **held))
                return lease
        return None

    def renew(self, lease: Lease, percent: int) -> bool:
        """Keep a lease, or return False if its pack has been edited or deleted."""
        return self._change(lease, due_at=time.time() + LEASE_SECONDS, percent=percent)

    def give_back(self, lease: Lease) -> None:
        """End a lease through no fault of its pack, so that the next server starts at once."""
        self._change(lease, due_at=time.time(), lease=None, tries=lease.tries - 1)

    def fail(self, lease: Lease) -> None:
        is_last = lease.tries >= MAX_TRIES
        due_at = None if is_last else time.time() + RETRY_SECONDS[lease.tries - 1]
        self._change(lease, due_at=due_at, lease=None)

    def finish(self, lease: Lease, weights_id: str, data: bytes) -> None:
        """Store a whole training's weights for every pack with these rules."""
        alike = trainings.update().where(trainings.c.rules == lease.rules)
        with locked(self._database, _LOCK) as db:
            if not _is_any(db, trainings.c.rules == lease.rules):
                return
            if learned := weights.learned_for(db, lease.rules):
                db.execute(alike.values(weights=learned, **_AT_REST))
            elif not weights.make_room(db, self._most_weights):
                db.execute(alike.values(_AT_REST | {"due_at": time.time() + HOUR}))
            elif db.execute(alike.values(weights=weights_id, **_AT_REST)).rowcount:
                weights.add(db, weights_id, lease.rules, data)

    def hand_on(self, lease: Lease, weights_id: str, data: bytes) -> None:
        """Store the weights of a training that an edit cut short, as the start of the next."""
        is_next = (trainings.c.pack == lease.pack) & trainings.c.due_at.is_not(None)
        update = trainings.update().where(is_next).values(weights=weights_id)
        with locked(self._database, _LOCK) as db:
            has_room = _is_any(db, is_next) and weights.make_room(db, self._most_weights)
            if has_room and db.execute(update).rowcount:
                weights.add(db, weights_id, "", data)

    def _change(self, held: Lease, /, **values: object) -> bool:
        is_held = (trainings.c.pack == held.pack) & (trainings.c.lease == held.token)
        with self._database.begin() as db:
            return db.execute(trainings.update().where(is_held).values(values)).rowcount > 0


def note_version(db: sa.Connection, key: str, pack: Pack, *, is_edit: bool = False) -> None:
    """Note a pack's present version. New rules end the lease on the old ones."""
    row = _first_row(db, key, pack, QUIET_SECONDS * is_edit)
    if not insert_if_absent(db, trainings, **row):
        update = trainings.update().where(trainings.c.pack == key)
        db.execute(update.values(digest=pack.digest))
        kept = {} if row["weights"] != SHIPPED else {"weights": trainings.c.weights}
        db.execute(update.where(trainings.c.rules != row["rules"]).values(row | kept))


def forget(db: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    """Forget these of the players' packs, which are about to be deleted."""
    keys = sa.select(own_packs.c.id).where(which).with_for_update()
    db.execute(trainings.delete().where(trainings.c.pack.in_(keys)))
    weights.delete_unneeded(db)


def _first_row(db: sa.Connection, key: str, pack: Pack, delay: float) -> dict[str, Any]:
    learned = _learned_for(db, rules := rules_digest(pack))
    row = {"pack": key, "digest": pack.digest, "rules": rules, "weights": learned or SHIPPED}
    return row | _AT_REST | {"due_at": None if learned else time.time() + delay}


def _queue_again(db: sa.Connection, key: str) -> None:
    """Queue a pack that was learned, if its weights are gone."""
    is_idle = (trainings.c.pack == key) & trainings.c.due_at.is_(None) & (trainings.c.tries == 0)
    rules = db.scalar(sa.select(trainings.c.rules).where(is_idle))
    if rules and not _learned_for(db, rules):
        db.execute(trainings.update().where(is_idle).values(due_at=time.time()))


def _is_any(db: sa.Connection, condition: sa.ColumnElement[bool]) -> bool:
    return bool(db.scalar(sa.select(sa.exists().where(condition))))


def _learned_for(db: sa.Connection, rules: str) -> str | None:
    """Return the id of the weights for these rules. The built-in cards' go by that pack's name."""
    return BUILT_IN if rules == shipped_weights(BUILT_IN).rules else weights.learned_for(db, rules)


def _is_leased(table: sa.FromClause, rules: object) -> sa.ColumnElement[bool]:
    return (table.c.rules == rules) & table.c.lease.is_not(None) & (table.c.due_at > time.time())


def _is_due(common: Mapping[str, Pack]) -> sa.ColumnElement[bool]:
    """Select the packs that this server has, and whose rules no server is learning."""
    versions = [(key, pack.digest) for key, pack in common.items()]
    is_common = sa.tuple_(trainings.c.pack, trainings.c.digest).in_(versions)
    is_taken = sa.exists().where(_is_leased(trainings.alias(), trainings.c.rules))
    is_here = own_packs.c.id.is_not(None) | is_common
    return (trainings.c.due_at <= time.time()) & is_here & ~is_taken
