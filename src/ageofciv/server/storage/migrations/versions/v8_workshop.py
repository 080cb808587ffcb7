"""Add cards' own pictures, and the edits to a pack that can be undone."""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"


def upgrade() -> None:
    op.create_table(
        "pictures",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("owner", sa.String(64), nullable=False, index=True),
        sa.Column("needed_at", sa.Double, nullable=False),
        sa.Column("webp", sa.LargeBinary, nullable=False),
    )
    op.add_column("shelf", sa.Column("history", sa.Text, nullable=False, server_default=""))
