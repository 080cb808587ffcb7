"""Keep an attempt at a shared deal in step with its table, in the table's own transaction."""

import time

import sqlalchemy as sa

from ageofciv.bots.levels import SEARCH
from ageofciv.server.storage.schema import attempts
from ageofciv.server.tables.model.bot_version import MIXED
from ageofciv.server.tables.model.table import Table

_OTHER = attempts.alias()
# Only linking two devices gives a player more than one attempt at a deal.
_HAS_ANOTHER = sa.exists().where(
    _OTHER.c.deal == attempts.c.deal,
    _OTHER.c.player == attempts.c.player,
    _OTHER.c.id != attempts.c.id,
)
_HAS_ENDED_ANOTHER = _HAS_ANOTHER.where(_OTHER.c.ended_at.is_not(None), ~_OTHER.c.is_extra)


def note_result(db: sa.Connection, table: Table) -> None:
    """Store the score of a game that has ended, or take back that of one that the operator reopened."""
    own = attempts.update().where(attempts.c.table_id == table.id)
    if not table.bots or table.bots.search != SEARCH:
        own = own.values(bots=MIXED)
    own = own.values(is_extra=_HAS_ENDED_ANOTHER if table.is_over else False, is_unread=False)
    db.execute(own.values(points=table.own_score, ended_at=table.decided_at))


def note_deletion(db: sa.Connection, table_id: str) -> None:
    """Keep the attempt of a deleted game, so that deleting it gives no second try."""
    is_own = attempts.c.table_id == table_id
    db.execute(attempts.delete().where(is_own, attempts.c.ended_at.is_(None), _HAS_ANOTHER))
    ended_at = sa.func.coalesce(attempts.c.ended_at, time.time())
    db.execute(attempts.update().where(is_own).values(table_id=None, ended_at=ended_at))
