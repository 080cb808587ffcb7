"""Add online play, with open seats, clocks, chat, devices and ratings."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    _extend_tables_and_seats()
    op.create_index("ix_tables_deadline", "tables", ["deadline"])
    # Until now the host played every seat that was not a bot's.
    op.execute("UPDATE tables SET mover = host WHERE waiting_for = 'person'")
    op.create_table(
        "players",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
    )
    op.create_table(
        "devices",
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("player", sa.String(64), nullable=False, index=True),
    )
    op.create_table(
        "links",
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("player", sa.String(64), nullable=False, index=True),
        sa.Column("expires_at", sa.Double, nullable=False),
    )
    op.create_table(
        "results",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("player", sa.String(64), nullable=False, index=True),
        sa.Column("table_id", sa.String(32), nullable=False),
        sa.Column("rank", sa.Integer, nullable=False),
        sa.Column("before", sa.Integer, nullable=False),
        sa.Column("after", sa.Integer, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    pulse = op.create_table(
        "pulse",
        sa.Column("served", sa.Double, nullable=False),
        sa.Column("beat_at", sa.Double, nullable=False),
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    )
    op.bulk_insert(pulse, [{"id": 1, "served": 0.0, "beat_at": 0.0}])


def _extend_tables_and_seats() -> None:
    op.add_column("tables", sa.Column("revision", sa.Integer, nullable=False, server_default="0"))
    for flag in ("is_listed", "is_settled"):
        op.add_column(
            "tables", sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false())
        )
    op.add_column("tables", sa.Column("opener", sa.Integer))
    op.add_column("tables", sa.Column("mover", sa.String(64)))
    op.add_column(
        "tables", sa.Column("turn_seconds", sa.Integer, nullable=False, server_default="0")
    )
    for name in ("turn_began", "seen_at"):
        op.add_column("tables", sa.Column(name, sa.Double, nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("deadline", sa.Double))
    op.add_column("tables", sa.Column("rematch", sa.String(32)))
    for text in ("barred", "chat"):
        op.add_column("tables", sa.Column(text, sa.Text, nullable=False, server_default=""))
    op.add_column("seats", sa.Column("away", sa.String(16), nullable=False, server_default=""))
    op.add_column("seats", sa.Column("missed", sa.Integer, nullable=False, server_default="0"))
    op.add_column("seats", sa.Column("rating", sa.Integer))
    op.add_column("seats", sa.Column("claim", sa.String(64)))
