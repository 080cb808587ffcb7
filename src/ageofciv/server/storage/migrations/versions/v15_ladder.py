"""Add the solo rating, and room for what each finished game adds to a player's record."""

import sqlalchemy as sa
from alembic import op

revision = "15"
down_revision = "14"


def upgrade() -> None:
    op.create_table(
        "solo_results",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("player", sa.String(64), nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("before", sa.Double, nullable=False),
        sa.Column("after", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
    )
    op.create_index("ix_solo_results_player", "solo_results", ["player", "number"])
    op.add_column("tables", sa.Column("stake", sa.String(16), nullable=False, server_default=""))
    op.create_index("ix_tables_stake", "tables", ["stake", "host"])
    op.add_column("seats", sa.Column("career", sa.Text))
