"""This is today's database schema. A change here needs a migration, and a test compares the two.

Where the code has a better name than the stored one, it is the column's `key`.
"""

import time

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
    sa.Column("host", sa.String(64), nullable=False),
    sa.Column("pack", sa.String(64), sa.ForeignKey("packs.digest"), nullable=False, index=True),
    sa.Column("rules", sa.Integer, nullable=False),
    sa.Column("setup", sa.Text, nullable=False),  # JSON: the arguments of Game, deal included
    sa.Column("moves", sa.Text, nullable=False),  # notation, one a line
    sa.Column("stand_in_moves", sa.Text, nullable=False, server_default=""),  # indexes, spaced
    sa.Column("version", sa.Integer, key="position_version", nullable=False),
    sa.Column("requests", sa.Text, nullable=False),  # each player's latest moves' ids, one a line
    sa.Column("waiting_for", sa.String(16), nullable=False),
    sa.Column("pace", sa.String(16), nullable=False),
    sa.Column("bot_seed", sa.BigInteger, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("updated_at", sa.Double, nullable=False),
    sa.Column("revision", sa.Integer, key="row_version", nullable=False, server_default="0"),
    sa.Column("is_listed", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("is_settled", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("opener", sa.Integer),
    sa.Column("mover", sa.String(64), key="awaited"),
    sa.Column("stand_in_host", sa.String(64)),
    sa.Column("turn_seconds", sa.Integer, nullable=False, server_default="0"),
    sa.Column("turn_began", sa.Double, nullable=False, server_default="0"),
    sa.Column("deadline", sa.Double, index=True),
    # When the person that the table waits for, or before the start its host, was last connected
    sa.Column("seen_at", sa.Double, nullable=False, server_default="0"),
    sa.Column("rematch", sa.String(32)),
    sa.Column("barred", sa.Text, nullable=False, server_default=""),  # players, one a line
    sa.Column("chat", sa.Text, nullable=False, server_default=""),  # JSON
    sa.Column("purpose", sa.String(64), key="mode", nullable=False, server_default=""),
    sa.Column("medal", sa.Integer, nullable=False, server_default="0"),  # that a scenario earned
    sa.Column("club", sa.String(32)),
    sa.Column("news_at", sa.Double, index=True),  # when it last had something new to alert of
    sa.Column("remind_at", sa.Double, index=True),  # when its deadline counts as near
    sa.Column("scoring", sa.String(16), nullable=False, server_default="ordinary"),
    sa.Column("decided_at", sa.Double),
    # The id of the weights that it began with, or nothing if an older release began it
    sa.Column("weights", sa.String(64), nullable=False, server_default="", index=True),
    sa.Column("in_match", sa.Text, nullable=False, server_default=""),  # JSON: see Match
    sa.Column("stake", sa.String(16), nullable=False, server_default=""),
    sa.Column("deal", sa.String(32)),  # the shared deal whose cards it shows
    sa.Column("bots", sa.Text, nullable=False, server_default=""),  # JSON: see BotVersion
    sa.Column("had_hint", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("ix_tables_host", "host", "mode", "created_at"),
    sa.Index("ix_tables_club", "club", "host", "decided_at"),
    sa.Index("ix_tables_is_listed", "is_listed", "waiting_for"),
    sa.Index("ix_tables_stake", "stake", "host"),
    sa.Index("ix_tables_mover", "awaited"),
    sa.Index("ix_tables_waiting_for", "waiting_for", "mode"),
)

_UNSUMMED = sa.text("career IS NULL")
seats = sa.Table(
    "seats",
    metadata,
    sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("colour", sa.Integer, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("bot", sa.String(16)),
    sa.Column("holder", sa.String(64)),
    sa.Column("away", sa.String(16), nullable=False, server_default=""),
    sa.Column("missed", sa.Integer, key="stand_in_turns", nullable=False, server_default="0"),
    sa.Column("rating", sa.Integer),
    sa.Column("claim", sa.String(64)),
    sa.Column("out_order", sa.Integer, nullable=False, server_default="0"),
    sa.Column("out_at", sa.Integer),
    sa.Column("missed_deadlines", sa.Integer, nullable=False, server_default="0"),
    sa.Column("lapse_round", sa.Integer, nullable=False, server_default="0"),
    # When the player was last connected in a live game. A new row gives them time to arrive.
    sa.Column("connected_at", sa.Double, nullable=False, default=time.time, server_default="0"),
    # These follow from the result, and are written with every change to it, so that a club's
    # standings need no replay.
    sa.Column("place", sa.Integer),
    sa.Column("club_points", sa.Double),
    sa.Column("career", sa.Text),  # JSON: see tables/db/careers.py
    sa.Column("result_at", sa.Double),  # the table's `decided_at`, to order a player's games by
    sa.Index("ix_seats_holder", "holder", "result_at"),
    sa.Index("ix_seats_unsummed", "holder", sqlite_where=_UNSUMMED, postgresql_where=_UNSUMMED),
)

# Packs that players edit. A game takes its own copy, into `packs`.
own_packs = sa.Table(
    "shelf",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("owner", sa.String(64), nullable=False, index=True),
    sa.Column("json", sa.Text, nullable=False),
    sa.Column("summary", sa.Text, nullable=False, server_default=""),  # JSON: see PackSummary
    sa.Column("version", sa.Integer, nullable=False, index=True),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column(
        "history", sa.Text, nullable=False, server_default=""
    ),  # JSON: see cards/editing/undo.py
)

# Cards name these by their id, which is the picture's hash.
pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("owner", sa.String(64), nullable=False, index=True),  # whose share of room it uses
    sa.Column("needed_at", sa.Double, nullable=False, index=True),
    sa.Column("webp", sa.LargeBinary, nullable=False),
)

# The bots' weights, by their hash
weights = sa.Table(
    "weights",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    # The hash of the cards' rules, if the weights come from a whole training on this server
    sa.Column("rules", sa.String(64), nullable=False, index=True),
    sa.Column("stored_at", sa.Double, nullable=False),
    sa.Column("offered_at", sa.Double),  # when a server last had them from its operator
    sa.Column("data", sa.LargeBinary, nullable=False),
)

# How far the bots are with the present version of a player's pack or a served one
trainings = sa.Table(
    "trainings",
    metadata,
    sa.Column("pack", sa.String(32), primary_key=True),
    sa.Column("digest", sa.String(64), nullable=False, index=True),
    sa.Column("rules", sa.String(64), nullable=False, index=True),
    sa.Column("weights", sa.String(64), nullable=False, index=True),  # the latest, of any version
    # When it may start, or when its lease runs out. It is null once it is learned or given up.
    sa.Column("due_at", sa.Double, index=True),
    sa.Column("lease", sa.String(32)),
    sa.Column("tries", sa.Integer, nullable=False),
    sa.Column("percent", sa.Integer, nullable=False),
    sa.Column("offered_at", sa.Double, index=True),  # when a server last served the pack
)

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("mu", sa.Double, nullable=False),
    sa.Column("sigma", sa.Double, nullable=False),
    # JSON: the sum of their older games. See tables/db/careers.py.
    sa.Column("career", sa.Text, nullable=False, server_default=""),
)

# By the hash of a secret. One that is not listed is a player of its own, with that hash as its id.
devices = sa.Table(
    "devices",
    metadata,
    sa.Column("key", sa.String(64), primary_key=True),
    sa.Column("player", sa.String(64), nullable=False, index=True),  # empty once signed out
    sa.Column("user_agent", sa.Text, nullable=False, server_default=""),
    sa.Column("seen_at", sa.Double, nullable=False, server_default="0"),
    sa.Column("moved_at", sa.Double, index=True),  # to another player, or to none
)

recovery_codes = sa.Table(
    "recovery_codes",
    metadata,
    sa.Column("key", sa.String(64), primary_key=True),  # the code's hash
    sa.Column("player", sa.String(64), nullable=False, index=True),
    sa.Column("created_at", sa.Double, nullable=False),
)

# Web Push, for a device
subscriptions = sa.Table(
    "subscriptions",
    metadata,
    sa.Column("device", sa.String(64), primary_key=True),
    sa.Column("endpoint", sa.Text, nullable=False, index=True),
    sa.Column("p256dh", sa.Text, nullable=False),
    sa.Column("auth", sa.Text, nullable=False),
    sa.Column("language", sa.String(8), nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("paused_until", sa.Double, nullable=False),  # as its service asked
    sa.Column("refusals", sa.Integer, nullable=False, server_default="0"),  # in a row
    sa.Column("stopped", sa.String(16), nullable=False, server_default=""),  # why, if it has
)

# The key is what makes each alert exist once.
alerts = sa.Table(
    "alerts",
    metadata,
    sa.Column("device", sa.String(64), primary_key=True),
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("kind", sa.String(16), primary_key=True),
    sa.Column("round", sa.Integer, primary_key=True),
    # Whoever has looked at the table since then knows already.
    sa.Column("since", sa.Double, nullable=False, index=True),
    sa.Column("due_at", sa.Double, index=True),  # null once it is sent or dropped
    sa.Column("tries", sa.Integer, nullable=False),
)

clubs = sa.Table(
    "clubs",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("organiser", sa.String(64), nullable=False),
    sa.Column("terms", sa.Text, nullable=False),  # JSON: see Terms
    sa.Column("table_size", sa.Integer, nullable=False),
    sa.Column("is_open", sa.Boolean, nullable=False),
)

members = sa.Table(
    "members",
    metadata,
    sa.Column("club", sa.String(32), sa.ForeignKey("clubs.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("player", sa.String(64), index=True),
    sa.Column("status", sa.String(16), nullable=False),
    sa.Column("claim", sa.String(64)),
)

# Who sat where in a club's rounds. It outlives the table, since later seatings go by it.
club_seats = sa.Table(
    "club_seats",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("colour", sa.Integer, primary_key=True),
    sa.Column("club", sa.String(32), sa.ForeignKey("clubs.id"), nullable=False),
    sa.Column("round", sa.Integer, nullable=False),
    sa.Column("member", sa.Integer, nullable=False),
    sa.Index("ix_club_seats_club", "club", "round"),
)

# See Season. It names members by their numbers, so it holds no player's id or name.
seasons = sa.Table(
    "seasons",
    metadata,
    sa.Column("club", sa.String(32), sa.ForeignKey("clubs.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("first_round", sa.Integer, nullable=False),
    sa.Column("length", sa.Integer, nullable=False),
    sa.Column("schedule", sa.Text, nullable=False),  # JSON
    sa.Column("due_at", sa.Double),
    sa.Column("missed_at", sa.Double),
    sa.Column("check_at", sa.Double, index=True),  # null once it has ended
    sa.Column("news_at", sa.Double, index=True),
    sa.Column("ended_at", sa.Double),
    sa.Column("last_round", sa.Integer),
    sa.Column("placings", sa.Text, nullable=False),  # JSON
)

# A player's unused links to another device
links = sa.Table(
    "links",
    metadata,
    sa.Column("key", sa.String(64), primary_key=True),
    sa.Column("player", sa.String(64), nullable=False, index=True),
    sa.Column("expires_at", sa.Double, nullable=False),
)

# Rated games. A result outlives its table.
results = sa.Table(
    "results",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("player", sa.String(64), nullable=False),
    sa.Column("table_id", sa.String(32), nullable=False),
    sa.Column("rank", sa.Integer, nullable=False),
    sa.Column("before", sa.Integer, nullable=False),
    sa.Column("after", sa.Integer, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Index("ix_results_player", "player", "table_id", "rank"),
)

# Rated games against bots. These too outlive their tables.
solo_results = sa.Table(
    "solo_results",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("player", sa.String(64), nullable=False),
    sa.Column("number", sa.Integer, nullable=False),  # among the player's, from 1
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("game", sa.Text, nullable=False),  # JSON: see SoloResult
    sa.Column("before", sa.Double, nullable=False),
    sa.Column("after", sa.Double, nullable=False),
    sa.Column("deviation", sa.Double, nullable=False),
    sa.Index("ix_solo_results_player", "player", "number", "after"),
)

# The medals of deleted games
medals = sa.Table(
    "medals",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("player", sa.String(64), nullable=False, index=True),
    sa.Column("mode", sa.String(64), nullable=False),
    sa.Column("medal", sa.Integer, nullable=False),
)

# Deals that several people play: see SharedDeal
deals = sa.Table(
    "deals",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("day", sa.String(10), index=True),
    sa.Column("mode", sa.String(64), nullable=False),
    sa.Column("pack", sa.String(64), sa.ForeignKey("packs.digest"), nullable=False, index=True),
    sa.Column("rules", sa.Integer, nullable=False),
    sa.Column("setup", sa.Text, nullable=False),
    sa.Column("fingerprint", sa.String(64), index=True),
    sa.Column("opening", sa.Text, nullable=False, server_default=""),  # moves, one a line
    sa.Column("seats", sa.Text, nullable=False),  # JSON: each one's colour and level
    sa.Column("bot_seed", sa.BigInteger, nullable=False),
    sa.Column("bots", sa.Text, nullable=False, server_default=""),  # JSON: see BotVersion
    sa.Column("weights", sa.String(64), nullable=False, server_default="", index=True),
    sa.Column("par", sa.Integer),
    sa.Column("par_moves", sa.Text, nullable=False, server_default=""),
    # When the work on par may start, or when its lease runs out. It is null if there is none to do.
    sa.Column("par_due_at", sa.Double, index=True),
    sa.Column("par_tries", sa.Integer, nullable=False, server_default="0"),
)

# An attempt outlives its table: see Attempt
attempts = sa.Table(
    "attempts",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("deal", sa.String(32), sa.ForeignKey("deals.id"), nullable=False, index=True),
    sa.Column("player", sa.String(64), nullable=False),
    sa.Column("name", sa.Text, nullable=False, server_default=""),
    sa.Column("table_id", sa.String(32), index=True),
    sa.Column("bots", sa.String(32), nullable=False),
    sa.Column("followed", sa.String(32)),
    sa.Column("begun_at", sa.Double),
    sa.Column("seen_at", sa.Double),
    sa.Column("ended_at", sa.Double),
    sa.Column("points", sa.Integer),
    sa.Column("is_late", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("is_extra", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("had_hints", sa.Boolean, nullable=False, server_default=sa.false()),
    # Whether an earlier release finished the game, and its score has yet to be read from it
    sa.Column("is_unread", sa.Boolean, nullable=False, server_default=sa.false(), index=True),
    sa.Index("ix_attempts_player", "player", "deal"),
)

# A player's puzzles. Most columns are the fields of `Entry` in server/puzzles/model.py.
puzzles = sa.Table(
    "puzzles",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("player", sa.String(64), nullable=False, index=True),
    # The cards and the position are dropped once the puzzle cannot be set again.
    sa.Column("pack", sa.String(64), sa.ForeignKey("packs.digest"), index=True),
    sa.Column("position", sa.Text, nullable=False),  # JSON: the arguments of Game, and the moves
    sa.Column("answer", sa.Text, nullable=False),  # notation, one a line
    sa.Column("weights", sa.String(64), nullable=False),  # the id of those that found it
    sa.Column("difficulty", sa.Double, nullable=False),
    sa.Column("found_at", sa.Double, nullable=False),
    sa.Column("source", sa.String(32), nullable=False),
    sa.Column("deal", sa.String(32)),  # as a table's
    sa.Column("cost", sa.Double, nullable=False),
    sa.Column("status", sa.String(16), nullable=False),
    sa.Column("chosen", sa.String(64), nullable=False),
    sa.Column("misses", sa.Integer, nullable=False),
    sa.Column("table_id", sa.String(32), nullable=False),
    sa.Column("opened_at", sa.Double, nullable=False),
    sa.Column("first_answered_at", sa.Double, nullable=False),
    sa.Column("answered_at", sa.Double, nullable=False),
    sa.Column("marking", sa.Text, nullable=False, server_default=""),  # JSON: see Marking
)

# The games that have been searched for a player's puzzles
puzzle_sources = sa.Table(
    "puzzle_sources",
    metadata,
    sa.Column("player", sa.String(64), primary_key=True),
    sa.Column("table_id", sa.String(32), primary_key=True),
)

# The server's own: the seed of the daily deals, and the key that signs alerts
secrets = sa.Table(
    "secrets",
    metadata,
    sa.Column("name", sa.String(32), primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

# One row: the seconds for which any server has been up, and the last time that one was
uptime = sa.Table(
    "pulse",
    metadata,
    sa.Column("served", sa.Double, key="seconds", nullable=False),
    sa.Column("beat_at", sa.Double, key="ticked_at", nullable=False),
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
)
