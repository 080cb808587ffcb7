"""Let a page find a player's latest games, and their career so far, without reading the older ones."""

import sqlalchemy as sa
from alembic import op

revision = "18"
down_revision = "17"

_WIDER = {
    "ix_seats_holder": ("seats", ["holder", "result_at"]),
    "ix_tables_host": ("tables", ["host", "purpose", "created_at"]),
    "ix_results_player": ("results", ["player", "table_id", "rank"]),
    "ix_solo_results_player": ("solo_results", ["player", "number", "after"]),
    "ix_club_seats_club": ("club_seats", ["club", "round"]),
}


def upgrade() -> None:
    for name, (table, _) in _WIDER.items():
        op.drop_index(name, table)
    op.add_column("players", sa.Column("career", sa.Text, nullable=False, server_default=""))
    op.add_column("seats", sa.Column("result_at", sa.Double))
    op.execute(
        "UPDATE seats SET result_at = t.decided_at FROM tables t"
        " WHERE t.id = seats.table_id AND t.decided_at IS NOT NULL"
    )
    for name, (table, columns) in _WIDER.items():
        op.create_index(name, table, columns)
    op.create_index("ix_tables_club", "tables", ["club", "host", "decided_at"])
    op.create_index("ix_tables_is_listed", "tables", ["is_listed", "waiting_for"])
    unsummed = sa.text("career IS NULL")
    op.create_index(
        "ix_seats_unsummed", "seats", ["holder"], sqlite_where=unsummed, postgresql_where=unsummed
    )
