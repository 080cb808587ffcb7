"""Add each player's puzzles, and the games that have been searched for them."""

import sqlalchemy as sa
from alembic import op

revision = "17"
down_revision = "16"


def upgrade() -> None:
    op.create_table(
        "puzzles",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("player", sa.String(64), nullable=False, index=True),
        sa.Column("pack", sa.String(64), sa.ForeignKey("packs.digest"), index=True),
        sa.Column("position", sa.Text, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("weights", sa.String(64), nullable=False),
        sa.Column("difficulty", sa.Double, nullable=False),
        sa.Column("found_at", sa.Double, nullable=False),
        sa.Column("source", sa.String(32), nullable=False),
        sa.Column("deal", sa.String(32)),
        sa.Column("cost", sa.Double, nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("chosen", sa.String(64), nullable=False),
        sa.Column("misses", sa.Integer, nullable=False),
        sa.Column("table_id", sa.String(32), nullable=False),
        sa.Column("opened_at", sa.Double, nullable=False),
        sa.Column("first_answered_at", sa.Double, nullable=False),
        sa.Column("answered_at", sa.Double, nullable=False),
        sa.Column("marking", sa.Text, nullable=False, server_default=""),
    )
    op.create_table(
        "puzzle_sources",
        sa.Column("player", sa.String(64), primary_key=True),
        sa.Column("table_id", sa.String(32), primary_key=True),
    )
