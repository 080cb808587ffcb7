"""Add clubs, alerts, recovery codes, and what is known of each device."""

import sqlalchemy as sa
from alembic import op

revision = "9"
down_revision = "8"


def upgrade() -> None:
    op.add_column("tables", sa.Column("club", sa.String(32)))
    op.add_column("tables", sa.Column("news_at", sa.Double))
    op.create_index("ix_tables_news_at", "tables", ["news_at"])
    op.add_column("devices", sa.Column("user_agent", sa.Text, nullable=False, server_default=""))
    op.add_column("devices", sa.Column("seen_at", sa.Double, nullable=False, server_default="0"))
    op.add_column("devices", sa.Column("moved_at", sa.Double))
    op.create_index("ix_devices_moved_at", "devices", ["moved_at"])
    op.create_table(
        "recovery_codes",
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("player", sa.String(64), nullable=False, index=True),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "subscriptions",
        sa.Column("device", sa.String(64), primary_key=True),
        sa.Column("endpoint", sa.Text, nullable=False, index=True),
        sa.Column("p256dh", sa.Text, nullable=False),
        sa.Column("auth", sa.Text, nullable=False),
        sa.Column("language", sa.String(8), nullable=False),
        sa.Column("site", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("paused_until", sa.Double, nullable=False),
    )
    op.create_table(
        "alerts",
        sa.Column("device", sa.String(64), primary_key=True),
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("round", sa.Integer, primary_key=True),
        sa.Column("since", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double, index=True),
        sa.Column("tries", sa.Integer, nullable=False),
    )
    op.create_table(
        "clubs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("organiser", sa.String(64), nullable=False),
        sa.Column("terms", sa.Text, nullable=False),
        sa.Column("table_size", sa.Integer, nullable=False),
        sa.Column("is_open", sa.Boolean, nullable=False),
    )
    op.create_table(
        "members",
        sa.Column("club", sa.String(32), sa.ForeignKey("clubs.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("player", sa.String(64), index=True),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("claim", sa.String(64)),
    )
    op.create_table(
        "club_seats",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("colour", sa.Integer, primary_key=True),
        sa.Column("club", sa.String(32), sa.ForeignKey("clubs.id"), nullable=False, index=True),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("member", sa.Integer, nullable=False),
        sa.Column("place", sa.Integer),
    )
