"""Tables in the database. Every method blocks, and commits before it returns."""

import logging
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from ageofciv.cards.pack import Pack, restore_pack
from ageofciv.engine.constants import RULES_VERSION
from ageofciv.tables import ratings
from ageofciv.tables.database import autocommitting, insert_if_absent
from ageofciv.tables.errors import DamagedTable, Stale, UnknownTable
from ageofciv.tables.keys import for_log, is_id
from ageofciv.tables.relay import telling
from ageofciv.tables.rows import columns_of, seat_rows, table_from
from ageofciv.tables.schema import packs, seats, tables
from ageofciv.tables.table import DAY, HOUR, Table

logger = logging.getLogger(__name__)
LOBBY_GRACE_SECONDS = 120  # a live table stays listed this long after its host has gone
LOBBY_DAYS = 7

_READ = (
    sa.select(tables, seats).join(seats).where(tables.c.id == sa.bindparam("key")).order_by("seat")
)
# The time tells apart two tables of one revision, after a backup has been restored.
_STAMP = sa.select(tables.c.revision, tables.c.updated_at).where(tables.c.id == sa.bindparam("key"))
_SWAP = tables.update().where(
    tables.c.id == sa.bindparam("key"), tables.c.revision == sa.bindparam("read_at")
)


class Store:
    def __init__(self, database: sa.Engine) -> None:
        self.database = database
        self._single, self._swap = autocommitting(database), telling(database, _SWAP)
        self._pack = lru_cache(maxsize=64)(self._read_pack)

    def ping(self) -> None:
        with self.database.connect() as db:
            db.execute(sa.select(tables.c.id).limit(1))

    def add(self, table: Table) -> bool:
        """False if a table has this id already."""
        table = replace(table, updated_at=table.updated_at or time.time())
        with self.database.begin() as db:
            insert_if_absent(db, packs, digest=table.pack.digest, json=table.pack.json)
            is_new = insert_if_absent(
                db,
                tables,
                id=table.id,
                pack=table.pack.digest,
                rules=RULES_VERSION,
                bot_seed=table.bot_seed,
                is_listed=table.is_listed,
                opener=table.opener,
                purpose=str(table.purpose),
                turn_seconds=table.turn_seconds,
                created_at=table.updated_at,
                **columns_of(table, None),
            )
            if is_new:
                db.execute(seats.insert(), seat_rows(table))
        return is_new

    def save(self, table: Table, before: Table | None = None) -> Table:
        """Store a change, unless someone else has changed the table since it was read."""
        is_due = ratings.is_due(table)
        saved = replace(
            table,
            revision=table.revision + 1,
            updated_at=time.time(),
            is_settled=table.is_settled or is_due,
        )
        values = {"key": table.id, "read_at": table.revision, **columns_of(saved, before)}
        is_reseated = before is None or before.seats != table.seats
        with self.database.begin() if is_reseated or is_due else self._single.connect() as db:
            if not db.execute(self._swap, values).rowcount:
                raise Stale
            if is_reseated:
                db.execute(seats.delete().where(seats.c.table_id == table.id))
                db.execute(seats.insert(), seat_rows(table))
            if is_due:
                ratings.settle(db, table)
        return saved

    def delete(self, table_id: str, host: str | None, revision: int | None = None) -> None:
        """This works on a damaged table too. With no `host`, it is the operator's deletion."""
        row = tables.c.id == table_id
        if host is not None:
            row &= tables.c.host == host
        with self.database.begin() as db:
            # Taking the row first, as a save does, rules out a deadlock with one.
            lock = tables.update().where(row).values(revision=tables.c.revision + 1)
            lock = telling(self.database, lock.returning(tables.c.revision))
            found = db.scalar(lock) if is_id(table_id) else None
            if found is None:
                raise UnknownTable
            if revision not in (None, found - 1):
                raise Stale
            db.execute(seats.delete().where(seats.c.table_id == table_id))
            db.execute(tables.delete().where(row))

    def rows(self, table_id: str) -> Sequence[Any]:
        if is_id(table_id):
            with self._single.connect() as db:
                if rows := db.execute(_READ, {"key": table_id}).all():
                    return rows
        raise UnknownTable

    def refreshed(self, table: Table) -> Table:
        """The very same table if it has not changed, which saves a replay."""
        with self._single.connect() as db:
            stamp = db.execute(_STAMP, {"key": table.id}).first()
        return table if stamp == (table.revision, table.updated_at) else self.load(table.id)

    def load(self, table_id: str, most_moves: int | None = None) -> Table:
        rows = self.rows(table_id)
        try:
            return table_from(rows, self._pack(rows[0].pack), most_moves)
        except (ValueError, TypeError, KeyError) as error:
            logger.warning("Table %s cannot be replayed: %s", for_log(table_id), error)
            raise DamagedTable from error

    def load_all(self, ids: Sequence[str]) -> dict[str, Table | None]:
        """A damaged table is None, and hides no other."""
        found: dict[str, Table | None] = {}
        for table_id in ids:
            try:
                found[table_id] = self.load(table_id)
            except DamagedTable:
                found[table_id] = None
            except UnknownTable:  # deleted this instant
                continue
        return found

    def games_of(self, visitor: str, skip: int, most: int) -> dict[str, Table | None]:
        """Those that wait for the visitor first, then other unfinished ones, then the newest."""
        seated = sa.select(seats.c.table_id).where(seats.c.holder == visitor)
        hosted = sa.select(tables.c.id).where(tables.c.host == visitor)
        urgency = sa.case(
            (tables.c.mover == visitor, 0), (tables.c.waiting_for == "nobody", 2), else_=1
        )
        query = sa.select(tables.c.id).where(tables.c.id.in_(sa.union(seated, hosted)))
        query = query.order_by(urgency, tables.c.updated_at.desc())
        return self.load_all(self._ids(query.offset(skip).limit(most)))

    def history_of(self, visitor: str, skip: int, most: int) -> dict[str, Table | None]:
        """Finished or decided games with other people, the newest first."""
        seated = sa.select(seats.c.table_id).where(seats.c.holder == visitor)
        is_shared = sa.exists().where(seats.c.table_id == tables.c.id, seats.c.holder != visitor)
        is_decided = (tables.c.waiting_for == "nobody") | tables.c.is_settled
        query = sa.select(tables.c.id).where(tables.c.id.in_(seated), is_shared, is_decided)
        query = query.order_by(tables.c.updated_at.desc())
        return self.load_all(self._ids(query.offset(skip).limit(most)))

    def lobby(self, most: int) -> list[Table]:
        """Public tables with a free seat, and then public games to watch."""
        now = time.time()
        is_attended = tables.c.seen_at > now - sa.case(
            (tables.c.turn_seconds < HOUR, LOBBY_GRACE_SECONDS), else_=LOBBY_DAYS * DAY
        )
        is_gathering = (tables.c.waiting_for == "players") & is_attended
        is_running = tables.c.waiting_for.in_(("person", "bot")) & (tables.c.updated_at > now - 600)
        listed = sa.select(tables.c.id).where(tables.c.is_listed)
        newest = listed.order_by(tables.c.created_at.desc()).limit(most)
        ids = [*self._ids(newest.where(is_gathering)), *self._ids(newest.where(is_running))]
        return [table for table in self.load_all(ids[:most]).values() if table]

    def unfinished(self, host: str) -> int:
        query = sa.select(sa.func.count()).where(
            tables.c.host == host, tables.c.waiting_for != "nobody"
        )
        with self.database.connect() as db:
            return db.scalar(query) or 0

    def _ids(self, query: sa.Select[Any]) -> Sequence[str]:
        with self.database.connect() as db:
            return db.scalars(query).all()

    def _read_pack(self, digest: str) -> Pack:
        with self.database.connect() as db:
            return restore_pack(db.scalar(sa.select(packs.c.json).where(packs.c.digest == digest)))
