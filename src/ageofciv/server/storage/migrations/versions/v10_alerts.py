"""Add the time of each reminder, subscriptions that have stopped, and indexes for periodic queries."""

import sqlalchemy as sa
from alembic import op

revision = "10"
down_revision = "9"


def upgrade() -> None:
    op.add_column("tables", sa.Column("remind_at", sa.Double))
    op.execute(
        "UPDATE tables SET remind_at = deadline - 0.25 * turn_seconds"
        " WHERE deadline IS NOT NULL AND turn_seconds >= 3600"
    )
    op.create_index("ix_tables_remind_at", "tables", ["remind_at"])
    op.drop_index("ix_tables_waiting_for", "tables")
    op.create_index("ix_tables_waiting_for", "tables", ["waiting_for", "purpose"])
    op.add_column(
        "subscriptions", sa.Column("refusals", sa.Integer, nullable=False, server_default="0")
    )
    op.add_column(
        "subscriptions", sa.Column("stopped", sa.String(16), nullable=False, server_default="")
    )
    op.create_index("ix_alerts_since", "alerts", ["since"])
    op.create_index("ix_pictures_needed_at", "pictures", ["needed_at"])
    op.create_index("ix_shelf_version", "shelf", ["version"])
