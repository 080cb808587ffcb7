"""Add the weights that a server has learned, each pack's training, and each game's weights."""

import sqlalchemy as sa
from alembic import op

revision = "13"
down_revision = "12"


def upgrade() -> None:
    op.create_table(
        "weights",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("rules", sa.String(64), nullable=False, index=True),
        sa.Column("stored_at", sa.Double, nullable=False),
        sa.Column("offered_at", sa.Double),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "trainings",
        sa.Column("pack", sa.String(32), primary_key=True),
        sa.Column("digest", sa.String(64), nullable=False, index=True),
        sa.Column("rules", sa.String(64), nullable=False, index=True),
        sa.Column("weights", sa.String(64), nullable=False, index=True),
        sa.Column("due_at", sa.Double, index=True),
        sa.Column("lease", sa.String(32)),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("percent", sa.Integer, nullable=False),
        sa.Column("offered_at", sa.Double, index=True),
    )
    op.add_column("tables", sa.Column("weights", sa.String(64), nullable=False, server_default=""))
    op.create_index("ix_tables_weights", "tables", ["weights"])
