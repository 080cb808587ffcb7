"""Add medals that outlive their games, and a quick count of a player's waiting turns."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.create_table(
        "medals",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("player", sa.String(64), nullable=False, index=True),
        sa.Column("mode", sa.String(64), nullable=False),
        sa.Column("medal", sa.Integer, nullable=False),
    )
    op.create_index("ix_tables_mover", "tables", ["mover"])
