"""Add the time at which each seat's player was last connected."""

import sqlalchemy as sa
from alembic import op

revision = "12"
down_revision = "11"


def upgrade() -> None:
    op.add_column("seats", sa.Column("connected_at", sa.Double, nullable=False, server_default="0"))
