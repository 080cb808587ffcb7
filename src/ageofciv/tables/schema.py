"""Today's database schema. A change here needs a migration; a test compares the two."""

import sqlalchemy as sa

metadata = sa.MetaData()

packs = sa.Table(
    "packs",
    metadata,
    sa.Column("digest", sa.String(64), primary_key=True),
    sa.Column("json", sa.Text, nullable=False),
)

# A whole game is one row, so one compare-and-swap commits a move.
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("host", sa.String(64), nullable=False, index=True),
    sa.Column("pack", sa.String(64), sa.ForeignKey("packs.digest"), nullable=False),
    sa.Column("rules", sa.Integer, nullable=False),
    sa.Column("setup", sa.Text, nullable=False),  # JSON: the arguments of Game, deal included
    sa.Column("moves", sa.Text, nullable=False),  # notation, one a line
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("requests", sa.Text, nullable=False),  # the latest request ids, one a line
    sa.Column("waiting_for", sa.String(16), nullable=False, index=True),
    sa.Column("pace", sa.String(16), nullable=False),
    sa.Column("bot_seed", sa.BigInteger, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("updated_at", sa.Double, nullable=False),
)

seats = sa.Table(
    "seats",
    metadata,
    sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("colour", sa.Integer, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("bot", sa.String(16)),
    sa.Column("holder", sa.String(64), index=True),
)

# Packs that players edit. A game takes its own copy, into `packs`.
shelf = sa.Table(
    "shelf",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("owner", sa.String(64), nullable=False, index=True),
    sa.Column("json", sa.Text, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
)
