"""Add shared deals and the attempts at them, and make both from the daily games that are stored."""

import hashlib
import json
import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "16"
down_revision = "15"

DAILY_SEATS = json.dumps([[0, None], [1, "normal"], [2, "normal"]])
# The first game to end comes first, so that it is the one that counts for a player who has two.
DAILY_GAMES = """
SELECT id, host, purpose, pack, rules, setup, bot_seed, created_at,
    CASE WHEN waiting_for = 'nobody' THEN coalesce(decided_at, updated_at) END AS ended_at
FROM tables WHERE purpose LIKE 'daily %' ORDER BY ended_at NULLS LAST, created_at
"""


def upgrade() -> None:
    deals = op.create_table(
        "deals",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("day", sa.String(10), index=True),
        sa.Column("mode", sa.String(64), nullable=False),
        sa.Column("pack", sa.String(64), sa.ForeignKey("packs.digest"), nullable=False, index=True),
        sa.Column("rules", sa.Integer, nullable=False),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("fingerprint", sa.String(64), index=True),
        sa.Column("opening", sa.Text, nullable=False, server_default=""),
        sa.Column("seats", sa.Text, nullable=False),
        sa.Column("bot_seed", sa.BigInteger, nullable=False),
        sa.Column("bots", sa.Text, nullable=False, server_default=""),
        sa.Column("weights", sa.String(64), nullable=False, server_default="", index=True),
        sa.Column("par", sa.Integer),
        sa.Column("par_moves", sa.Text, nullable=False, server_default=""),
        sa.Column("par_due_at", sa.Double, index=True),
        sa.Column("par_tries", sa.Integer, nullable=False, server_default="0"),
    )
    attempts = op.create_table(
        "attempts",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("deal", sa.String(32), sa.ForeignKey("deals.id"), nullable=False, index=True),
        sa.Column("player", sa.String(64), nullable=False),
        sa.Column("name", sa.Text, nullable=False, server_default=""),
        sa.Column("table_id", sa.String(32), index=True),
        sa.Column("bots", sa.String(32), nullable=False),
        sa.Column("followed", sa.String(32)),
        sa.Column("begun_at", sa.Double),
        sa.Column("seen_at", sa.Double),
        sa.Column("ended_at", sa.Double),
        sa.Column("points", sa.Integer),
        sa.Column("is_late", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("is_extra", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("had_hints", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("is_unread", sa.Boolean, nullable=False, server_default=sa.false(), index=True),
        sa.Index("ix_attempts_player", "player", "deal"),
    )
    op.add_column("tables", sa.Column("deal", sa.String(32)))
    op.add_column("tables", sa.Column("bots", sa.Text, nullable=False, server_default=""))
    op.add_column(
        "tables", sa.Column("had_hint", sa.Boolean, nullable=False, server_default=sa.false())
    )
    days: dict[str, dict[str, Any]] = {}
    played, has_ended = [], set()
    for game in op.get_bind().execute(sa.text(DAILY_GAMES)):
        day = game.purpose.removeprefix("daily ")
        days[day] = days.get(day) or _deal(day, game)
        played.append(_attempt(day, game, is_second=(day, game.host) in has_ended))
        has_ended.add((day, game.host))
    op.bulk_insert(deals, list(days.values()))
    op.bulk_insert(attempts, played)
    op.execute("UPDATE tables SET deal = substr(purpose, 7) WHERE purpose LIKE 'daily %'")


def _deal(day: str, game: Any) -> dict[str, Any]:
    return {
        **{name: getattr(game, name) for name in ("pack", "rules", "setup", "bot_seed")},
        "id": day,
        "day": day,
        "mode": game.purpose,
        "fingerprint": _fingerprint(game.setup),
        "seats": DAILY_SEATS,
    }


def _fingerprint(setup: str) -> str | None:
    try:
        piles = json.dumps(json.loads(setup)["deal"], sort_keys=True)
    except (ValueError, TypeError, KeyError):  # a damaged game must not stop the upgrade
        return None
    return hashlib.sha256(piles.encode()).hexdigest()


def _attempt(day: str, game: Any, *, is_second: bool) -> dict[str, Any]:
    has_ended = game.ended_at is not None
    return {
        "id": secrets.token_hex(12),
        "deal": day,
        "player": game.host,
        "table_id": game.id,
        # On the day of an earlier upgrade, two games can have had different cards.
        "bots": f"earlier {game.pack[:16]}",
        "begun_at": game.created_at,
        "ended_at": game.ended_at,
        "is_extra": has_ended and is_second,
        "is_unread": has_ended,
    }
