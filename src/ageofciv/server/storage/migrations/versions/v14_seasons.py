"""Add clubs' seasons, and the match that a table belongs to."""

import sqlalchemy as sa
from alembic import op

revision = "14"
down_revision = "13"


def upgrade() -> None:
    op.create_table(
        "seasons",
        sa.Column("club", sa.String(32), sa.ForeignKey("clubs.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("first_round", sa.Integer, nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("schedule", sa.Text, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.Column("missed_at", sa.Double),
        sa.Column("check_at", sa.Double, index=True),
        sa.Column("news_at", sa.Double, index=True),
        sa.Column("ended_at", sa.Double),
        sa.Column("last_round", sa.Integer),
        sa.Column("placings", sa.Text, nullable=False),
    )
    op.add_column("tables", sa.Column("in_match", sa.Text, nullable=False, server_default=""))
