"""Record which moves a stand-in played. For earlier moves, that is not known."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("tables", sa.Column("stand_in_moves", sa.Text, nullable=False, server_default=""))
