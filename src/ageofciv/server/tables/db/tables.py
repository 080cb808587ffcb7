"""Store, load and delete single tables."""

import math
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from ageofciv.cards.pack import Pack
from ageofciv.server.errors import Refused, Stale, UnknownTable
from ageofciv.server.keys import is_id
from ageofciv.server.players.db import ratings, solo_ratings
from ageofciv.server.storage.connection import Database, autocommitting, insert_if_absent
from ageofciv.server.storage.identity_lock import check_current, steady
from ageofciv.server.storage.notify import notifying
from ageofciv.server.storage.schema import deals, medals, packs, puzzles, seats, tables
from ageofciv.server.tables.db import attempt_results
from ageofciv.server.tables.db.ladder import game_at_stake
from ageofciv.server.tables.db.rows import columns_of, first_columns, seat_rows
from ageofciv.server.tables.db.table_index import IS_UNFINISHED, hosted_by
from ageofciv.server.tables.model import ladder
from ageofciv.server.tables.model.stake import Stake
from ageofciv.server.tables.model.table import Table
from ageofciv.text.language import N_

_IS_ASKED = tables.c.id == sa.bindparam("key")
_READ = sa.select(*(column.label(column.key) for column in (*tables.c, *seats.c)))
_READ = _READ.join_from(tables, seats).where(_IS_ASKED).order_by(seats.c.seat)
# The time tells apart two tables of one row version, after a backup has been restored.
_STAMP = sa.select(tables.c.row_version, tables.c.updated_at).where(_IS_ASKED)
_SWAP = tables.update().where(_IS_ASKED, tables.c.row_version == sa.bindparam("read_at"))
_UNSEAT = (
    seats.delete()
    .where(seats.c.table_id == sa.bindparam("key"))
    .returning(seats.c.holder, seats.c.connected_at)
)
_SEAT = seats.insert()
_IS_UNUSED_PACK = sa.and_(
    *(~sa.exists().where(user.c.pack == packs.c.digest) for user in (tables, deals, puzzles))
)


def _is_reseated(table: Table, before: Table | None) -> bool:
    """Tell whether the seats' rows change. They hold a finished game's summary, and a club's result."""
    if before is None or before.seats != table.seats or before.is_over != table.is_over:
        return True
    if (before.decided_at is None) != (table.result is None):
        return True
    return bool(table.club) and before.result != table.result


def _reseat(db: sa.Connection, table: Table) -> None:
    """Write the seats' rows anew. Whoever stays keeps the time at which they were last connected."""
    now = time.time()
    times = {row.holder: row.connected_at for row in db.execute(_UNSEAT, {"key": table.id})}
    rows = [row | {"connected_at": times.get(row["holder"], now)} for row in seat_rows(table)]
    db.execute(_SEAT, rows)


def _stamped(table: Table, now: float, **changes: Any) -> Table:
    decided_at = (table.decided_at or now) if table.result else None
    return table.but(updated_at=now, decided_at=decided_at, **changes)


def _may_add_players(table: Table, before: Table) -> bool:
    """Tell whether the change can store a player's id, which must be checked under the identity lock."""
    return before.seats != table.seats or before.chat.mutes != table.chat.mutes


def _is_one_statement(table: Table, before: Table | None) -> bool:
    if before is None or _is_reseated(table, before) or _has_new_pack(table, before):
        return False
    is_rating = _is_due(table) or ladder.is_due(table) or _is_staking(table, before)
    return not (_may_add_players(table, before) or is_rating or _scores(table, before))


def _is_staking(table: Table, before: Table | None) -> bool:
    """Tell whether the change begins a rated game against bots, or is its player's first move."""
    return ladder.is_rated(table) and (before is None or before.stake != table.stake)


def _as_only_stake(db: sa.Connection, table: Table) -> Table:
    """Leave a game unrated beside another rated one, or a player could finish only those that go well."""
    is_second = game_at_stake(db, table.host, but=table.id)
    return replace(table, stake=Stake.SECOND) if is_second else table


def _is_due(table: Table) -> bool:
    """Tell whether the table's result has yet to go into the ratings."""
    return bool(table.result and table.result.is_rated and not table.is_settled)


def _scores(table: Table, before: Table | None) -> bool:
    """Tell whether the change may end an attempt at a shared deal, or reopen one."""
    return table.mode.is_attempt and (before is None or before.is_over != table.is_over)


def _has_new_pack(table: Table, before: Table | None) -> bool:
    return before is None or before.pack is not table.pack


def keep_pack(db: sa.Connection, pack: Pack) -> None:
    # The lock on the pack's row keeps it from being deleted as unused meanwhile.
    held = sa.select(packs.c.digest).where(packs.c.digest == pack.digest)
    while not db.scalar(held.with_for_update(read=True, key_share=True)):
        insert_if_absent(db, packs, digest=pack.digest, json=pack.json)


def delete_unused_among(db: sa.Connection, digests: Collection[str]) -> None:
    db.execute(packs.delete().where(packs.c.digest.in_(set(digests)), _IS_UNUSED_PACK))


def insert_table(db: sa.Connection, table: Table) -> bool:
    """Store a new table, or return False if one has this id already."""
    table = _stamped(table, table.updated_at or time.time())
    keep_pack(db, table.pack)
    if is_new := insert_if_absent(db, tables, **first_columns(table)):
        db.execute(_SEAT, seat_rows(table))
    return is_new


class TableRepository:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._single, self._swap = autocommitting(database), notifying(database, _SWAP)
        self.may_have_unused_packs = True  # as after a crash, or a change of a table's pack

    def add(self, table: Table, max_unfinished: float = math.inf) -> Table | None:
        """Store a new table and return it as stored, or return None if one has this id already."""
        unfinished = sa.select(sa.func.count()).where(hosted_by(table.host), IS_UNFINISHED)
        with steady(self._database, table.host) as db:
            check_current(db, table.players)
            if db.execute(unfinished).scalar_one() >= max_unfinished:
                raise Refused(
                    N_(
                        "You host {limit} unfinished games, which is the most. Finish or delete one."
                    ),
                    limit=max_unfinished,
                )
            if _is_staking(table, None):
                table = _as_only_stake(db, table)
            return table if insert_table(db, table) else None

    def save(self, table: Table, before: Table | None = None) -> Table:
        """Store a change, unless someone else has changed the table since it was read."""
        if saved := self.save_all([(table, before)])[0]:
            return saved
        raise Stale

    def save_all(self, changes: Sequence[tuple[Table, Table | None]]) -> list[Table | None]:
        """Store the changes in one transaction. One that someone else got ahead of gives None."""
        is_one_statement = len(changes) == 1 and _is_one_statement(*changes[0])
        with self._single.connect() if is_one_statement else steady(self._database) as db:
            return [self._save(db, *change) for change in changes]

    def _save(self, db: sa.Connection, table: Table, before: Table | None) -> Table | None:
        is_due, solo_result = _is_due(table), None
        if ladder.is_due(table):
            stake, solo_result = ladder.settled(table)
            table = replace(table, stake=stake)
        is_settled = table.is_settled or is_due
        saved = _stamped(
            table, time.time(), row_version=table.row_version + 1, is_settled=is_settled
        )
        values = {"key": table.id, "read_at": table.row_version, **columns_of(saved, before)}
        if _has_new_pack(table, before):
            keep_pack(db, table.pack)
            self.may_have_unused_packs = True
        if not db.execute(self._swap, values).rowcount:
            return None
        if before and _may_add_players(table, before):
            check_current(db, table.players - before.players)
        if _is_reseated(table, before):
            _reseat(db, saved)
        if _scores(table, before):
            attempt_results.note_result(db, saved)
        if table.result and is_due:
            places = zip(table.seats, table.result.places, strict=True)
            ratings.settle(db, table.id, {seat.holder: n for seat, n in places if seat.holder})
        if solo_result:
            solo_ratings.settle(db, table.host, solo_result)
        if before and _is_staking(table, before):
            solo_ratings.hold(db, table.host)
            if (saved := _as_only_stake(db, saved)).stake != table.stake:
                db.execute(
                    tables.update().where(_IS_ASKED), {"key": table.id, "stake": saved.stake.value}
                )
        return saved

    def delete(self, table_id: str, host: str | None, row_version: int | None = None) -> None:
        """Delete a table, even a damaged one. With no `host`, it is the operator who deletes it."""
        row = tables.c.id == table_id
        if host is not None:
            row &= tables.c.host == host
        with steady(self._database) as db:
            # Taking the row first, as a save does, rules out a deadlock with one.
            lock = tables.update().where(row).values(row_version=tables.c.row_version + 1)
            lock = notifying(self._database, lock.returning(tables.c.row_version, tables.c.pack))
            found = db.execute(lock).first() if is_id(table_id) else None
            if found is None:
                raise UnknownTable
            if row_version not in (None, found[0] - 1):
                raise Stale
            earned = sa.select(*tables.c["id", "host", "mode", "medal"])
            db.execute(
                medals.insert().from_select(medals.c.keys(), earned.where(row, tables.c.medal > 0))
            )
            attempt_results.note_deletion(db, table_id)
            db.execute(seats.delete().where(seats.c.table_id == table_id))
            db.execute(tables.delete().where(row))
        self.delete_unused_packs(found[1])

    def delete_unused_packs(self, digest: str | None = None) -> None:
        unused = packs.delete().where(_IS_UNUSED_PACK)
        # If a new table takes one this instant, the foreign key keeps it.
        with suppress(IntegrityError), self._database.begin() as db:
            db.execute(unused.where(packs.c.digest == digest) if digest else unused)

    def rows(self, table_id: str) -> Sequence[Any]:
        """Return the table joined with its seats, as `table_from` takes it."""
        if is_id(table_id):
            with self._single.connect() as db:
                if rows := db.execute(_READ, {"key": table_id}).all():
                    return rows
        raise UnknownTable

    def rows_if_changed(self, table: Table) -> Sequence[Any]:
        with self._single.connect() as db:
            stamp = db.execute(_STAMP, {"key": table.id}).first()
        return () if stamp == (table.row_version, table.updated_at) else self.rows(table.id)
