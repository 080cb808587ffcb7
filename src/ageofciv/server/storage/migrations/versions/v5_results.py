"""Add the order in which people went out, stand-in hosts, and summaries of players' packs."""

import hashlib
import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.add_column("seats", sa.Column("out_order", sa.Integer, nullable=False, server_default="0"))
    op.add_column("seats", sa.Column("out_at", sa.Integer))
    op.add_column("tables", sa.Column("stand_in_host", sa.String(64)))
    op.add_column("shelf", sa.Column("summary", sa.Text, nullable=False, server_default=""))
    op.create_index("ix_tables_pack", "tables", ["pack"])
    # Linking two browsers that had played each other counted their games twice.
    op.execute(
        "DELETE FROM results WHERE id IN (SELECT id FROM (SELECT id, row_number()"
        " OVER (PARTITION BY player, table_id ORDER BY id) AS nth FROM results) AS numbered"
        " WHERE nth > 1)"
    )
    # A rated game was decided before anyone was removed from it.
    op.execute(
        "UPDATE seats SET away = 'resigned' WHERE away = 'removed'"
        " AND table_id IN (SELECT id FROM tables WHERE is_settled)"
    )
    _order_exits(op.get_bind())
    # With one person left, the game waits for nobody's clock.
    op.execute(
        "UPDATE tables SET deadline = NULL, mover = NULL"
        " WHERE id IN (SELECT table_id FROM seats WHERE holder IS NOT NULL GROUP BY table_id"
        " HAVING count(*) > 1 AND count(*) FILTER (WHERE out_order = 0) = 1)"
    )
    _summarise_packs(op.get_bind())


def _order_exits(db: sa.Connection) -> None:
    """Order the people who went out by the chat's notices.

    A rated game's winner went last, even if that notice is gone.
    """
    # Results have no index by table, so a join would read all of a player's for each of their exits.
    won = sa.text("SELECT table_id, player FROM results WHERE rank = 1")
    winners = {(table_id, player) for table_id, player in db.execute(won)}
    exits = sa.text(
        "SELECT s.table_id, s.seat, s.holder, s.colour, t.chat FROM seats s"
        " JOIN tables t ON t.id = s.table_id WHERE s.away IN ('resigned', 'removed')"
    )
    orders: dict[str, dict[str, tuple[bool, int]]] = {}
    seats = []
    for table_id, seat, holder, colour, chat in db.execute(exits.execution_options(yield_per=500)):
        notices = [0]
        with suppress(ValueError, KeyError, TypeError):  # an empty or damaged chat
            lines = json.loads(chat)["lines"]
            notices = [
                n for n, kind, c, *_ in lines if c == colour and kind in ("resigned", "removed")
            ]
        key = (table_id, holder) in winners, min(notices, default=0)
        orders.setdefault(table_id, {})[holder] = key
        if holder is not None:
            seats.append((table_id, seat, holder))
    update = sa.text("UPDATE seats SET out_order = :n WHERE table_id = :id AND seat = :seat")
    rows = [
        {
            "n": 1 + sum(k < orders[id_][holder] for k in orders[id_].values()),
            "id": id_,
            "seat": seat,
        }
        for id_, seat, holder in seats
    ]
    if rows:
        db.execute(update, rows)


def _summarise_packs(db: sa.Connection) -> None:
    for key in db.scalars(sa.text("SELECT id FROM shelf")).all():
        text = db.scalar(sa.text("SELECT json FROM shelf WHERE id = :id"), {"id": key})
        pack: dict[str, Any] = {"name": {"en": key}, "civ": [], "wonder": []}
        with suppress(ValueError, TypeError):  # one damaged pack must not stop the upgrade
            pack |= json.loads(text)
        summary = {
            "digest": hashlib.sha256(text.encode()).hexdigest(),
            "length": len(text),
            "name": {code: name[:200] for code, name in pack["name"].items()},
            "civs": len(pack["civ"]),
            "wonders": len(pack["wonder"]),
        }
        update = sa.text("UPDATE shelf SET summary = :summary WHERE id = :id")
        db.execute(update, {"summary": json.dumps(summary), "id": key})
