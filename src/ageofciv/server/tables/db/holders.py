"""Change who holds the seats of many tables at once, without replaying a game or changing a date."""

from collections.abc import Collection, Sequence
from functools import reduce

import sqlalchemy as sa

from ageofciv.server.keys import ERASED
from ageofciv.server.storage.notify import notifying
from ageofciv.server.storage.schema import seats, tables
from ageofciv.server.tables.db.rows import chat_from, chat_text
from ageofciv.server.tables.db.tables import delete_unused_among
from ageofciv.server.tables.model.chat import Chat
from ageofciv.server.tables.model.seat import Away

Which = sa.ColumnElement[bool]


def rename(db: sa.Connection, which: Which, old: str, new: str) -> None:
    # An id is a hash, so it cannot be part of anything else in these columns.
    renamed = {
        name: sa.func.replace(tables.c[name], old, new)
        for name in ("host", "stand_in_host", "awaited", "barred", "chat")
    }
    db.execute(_announced(db, which).values(renamed))
    is_there = seats.c.table_id.in_(sa.select(tables.c.id).where(which))
    db.execute(seats.update().where(is_there, seats.c.holder == old).values(holder=new))


def has_others(player: str) -> Which:
    """Select the tables that some other person still has a part in."""

    def is_other(column: sa.ColumnElement[str]) -> Which:
        return (column != player) & ~column.startswith(ERASED)

    others = sa.select(sa.func.count()).where(
        seats.c.table_id == tables.c.id, is_other(seats.c.holder)
    )
    return is_other(tables.c.host) | (others.scalar_subquery() > 0)


def waiting_on(db: sa.Connection, player: str) -> Sequence[str]:
    """Return the unfinished tables at which other people still count on this player."""
    own = sa.select(seats.c.table_id).where(
        seats.c.holder == player, seats.c.away.not_in((Away.RESIGNED.value, Away.REMOVED.value))
    )
    is_unfinished = tables.c.id.in_(own) & (tables.c.waiting_for != "nobody")
    return db.scalars(sa.select(tables.c.id).where(is_unfinished, has_others(player))).all()


def delete(db: sa.Connection, which: Which) -> None:
    """Delete these tables, and the copies of packs that only they used."""
    found = db.execute(_announced(db, which).returning(tables.c.pack)).all()
    for column in (seats.c.table_id, tables.c.id):
        db.execute(column.table.delete().where(column.in_([row.id for row in found])))
    delete_unused_among(db, [row.pack for row in found])


def make_nameless(db: sa.Connection, ids: Collection[str], player: str) -> None:
    """Take the player's name and messages out of these tables and the rematches that they declined."""
    is_own = seats.c.table_id.in_(ids) & (seats.c.holder == player)
    spoke: dict[str, list[int]] = {}
    declined: dict[str, list[int]] = {}
    own = sa.select(tables.c.id, tables.c.rematch, seats.c.colour).join_from(seats, tables)
    for table_id, rematch, colour in db.execute(own.where(is_own)):
        spoke.setdefault(table_id, []).append(colour)
        if rematch:
            declined.setdefault(rematch, []).append(colour)
    # Taking the rows first makes a message that is on its way start again, and so not be lost.
    chats = _announced(db, tables.c.id.in_(spoke.keys() | declined.keys())).returning(tables.c.chat)
    changes = []
    for row in db.execute(chats).all():
        chat = reduce(Chat.without, spoke.get(row.id, ()), _readable(row.chat))
        chat = reduce(Chat.without_refusal, declined.get(row.id, ()), chat)
        if (text := chat_text(chat)) != row.chat:
            changes.append({"key": row.id, "chat": text})
    if changes:
        db.execute(tables.update().where(tables.c.id == sa.bindparam("key")), changes)
    db.execute(seats.update().where(is_own).values(name="", rating=None, claim=None))


def _readable(text: str) -> Chat:
    """Read a stored chat. A damaged one counts as empty, since no name could be found in it."""
    try:
        return chat_from(text)
    except (ValueError, TypeError, KeyError):
        return Chat()


def _announced(db: sa.Connection, which: Which) -> sa.Update:
    """Make an update that returns the tables' ids, and has every server read them again."""
    update = tables.update().where(which).values(row_version=tables.c.row_version + 1)
    return notifying(db.engine, update.returning(tables.c.id))
