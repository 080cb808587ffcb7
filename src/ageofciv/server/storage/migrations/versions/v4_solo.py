"""Add solo play and uploaded records."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("tables", sa.Column("purpose", sa.String(64), nullable=False, server_default=""))
    op.add_column("tables", sa.Column("medal", sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "secrets",
        sa.Column("name", sa.String(32), primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
