"""These queries look across tables. Most give ids, and none replays a game."""

import time
from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from ageofciv.engine.constants import MAX_PLAYERS
from ageofciv.server.durations import DAY
from ageofciv.server.storage.connection import Database
from ageofciv.server.storage.schema import club_seats, clubs, seats, tables
from ageofciv.server.tables.model.modes import MODES
from ageofciv.server.tables.model.table import OVER_DAYS

LOBBY_GRACE_SECONDS = 120  # a live table stays listed this long after its host has gone
LOBBY_DAYS = 7
_IDS = sa.select(tables.c.id)
_RUNNING = ("person", "bot", "return")
IS_FINISHED = (tables.c.waiting_for == "nobody") | tables.c.decided_at.is_not(None)
IS_UNFINISHED = tables.c.decided_at.is_(None) & (tables.c.waiting_for != "nobody")
IS_THROWAWAY = sa.or_(
    *(tables.c.mode.startswith(kind) for kind, mode in MODES.items() if mode.most_kept)
)
# Chat and rematches change a finished game, but must not move it up in anyone's history.
_NEWEST_FIRST = sa.func.coalesce(tables.c.decided_at, tables.c.updated_at).desc()
_TURNS = _IDS.where(
    tables.c.awaited == sa.bindparam("player"), tables.c.id != sa.bindparam("but"), ~IS_THROWAWAY
).order_by(tables.c.deadline.nulls_last(), tables.c.updated_at)


def hosted_by(player_id: str | sa.BindParameter[str]) -> sa.ColumnElement[bool]:
    """Select the tables that the player hosts. A club's tables do not count as its organiser's."""
    return (tables.c.host == player_id) & tables.c.club.is_(None)


def tables_of(player_id: str, *, with_clubs: bool = False) -> sa.ColumnElement[bool]:
    seated = sa.select(seats.c.table_id).where(seats.c.holder == player_id)
    hosted = _IDS.where(tables.c.host == player_id if with_clubs else hosted_by(player_id))
    return tables.c.id.in_(sa.union(seated, hosted))


def _undecided_and_latest(
    own: sa.Select[Any], *order: sa.Column[Any]
) -> tuple[sa.Select[Any], sa.Select[Any]]:
    """Select enough tables for a list of the `most` newest, by an index in this order."""
    latest = own.where(order[-1].is_not(None)).order_by(*map(sa.desc, order))
    latest = latest.limit(_MOST * MAX_PLAYERS)  # One player can have every seat at a table.
    return own.where(order[-1].is_(None)), sa.select(latest.subquery())


def history(*more: sa.ColumnElement[bool]) -> sa.Select[Any]:
    """Select the `most` newest finished games of a `player`, without reading their older ones."""
    own = _SEATED.where(IS_FINISHED, *more)
    enough = sa.union(*_undecided_and_latest(own, seats.c.result_at))
    return _IDS.where(tables.c.id.in_(enough)).order_by(_NEWEST_FIRST).limit(_MOST)


_PLAYER, _MOST = sa.bindparam("player", type_=sa.String), sa.bindparam("most", type_=sa.Integer)
_SEATED = _IDS.join_from(seats, tables).where(seats.c.holder == _PLAYER, ~IS_THROWAWAY)
_HOSTED = _IDS.where(hosted_by(_PLAYER), ~IS_THROWAWAY)
_LATEST = (
    *_undecided_and_latest(_SEATED, seats.c.result_at),
    *_undecided_and_latest(_HOSTED, tables.c.club, tables.c.decided_at),
)
_URGENCY = sa.case((tables.c.awaited == _PLAYER, 0), (IS_FINISHED, 2), else_=1)
# A decided game can still wait for a move, however old it is.
_GAMES = (
    _IDS.where(
        tables.c.id.in_(sa.union(*_LATEST, _IDS.where(tables.c.awaited == _PLAYER, ~IS_THROWAWAY)))
    )
    .order_by(_URGENCY, _NEWEST_FIRST)
    .limit(_MOST)
)
_HISTORY = history()


class TableIndex:
    def __init__(self, database: Database) -> None:
        self._database = database

    def games_of(self, player_id: str, skip: int, limit: int) -> list[str]:
        """List the games that wait for the player, then their other unfinished ones, then the newest."""
        return self._ids(_GAMES, player=player_id, most=skip + limit)[skip:]

    def history_of(self, player_id: str, skip: int, limit: int) -> list[str]:
        """Return the games that have a result, the newest first."""
        return self._ids(_HISTORY, player=player_id, most=skip + limit)[skip:]

    def all_of(self, player_id: str) -> list[str]:
        return self._ids(_IDS.where(tables_of(player_id)).order_by(tables.c.created_at))

    def turns_of(self, player_id: str, but: str) -> list[str]:
        """List the other games that wait for the player's move, the nearest deadline first."""
        return self._ids(_TURNS, player=player_id, but=but)

    def unfinished_in(self, club_id: str) -> list[str]:
        return self._ids(_IDS.where(tables.c.club == club_id, IS_UNFINISHED))

    def live_club_table(self, club_id: str, player_id: str) -> str | None:
        """Return the player's game in the club's latest round, if it is live and unfinished."""
        in_club = club_seats.c.club == club_id
        latest = sa.select(sa.func.max(club_seats.c.round)).where(in_club).scalar_subquery()
        in_round = sa.select(club_seats.c.table_id).where(in_club, club_seats.c.round == latest)
        query = _IDS.join_from(tables, seats).where(
            tables.c.id.in_(in_round), tables.c.turn_seconds < OVER_DAYS, ~IS_FINISHED
        )
        own = query.where(seats.c.holder == player_id, seats.c.out_order == 0)
        return next(iter(self._ids(own)), None)

    def club_rounds(self, ids: Collection[str]) -> dict[str, tuple[str, int]]:
        """Return the club's name and the round, for each of these tables that belongs to a club."""
        query = sa.select(club_seats.c.table_id, clubs.c.name, club_seats.c.round).join(clubs)
        rows = self._rows(query.where(club_seats.c.table_id.in_(ids), club_seats.c.colour == 0))
        return {table_id: (name, number) for table_id, name, number in rows}

    def lobby(self, limit: int) -> list[str]:
        """List the public tables with a free seat, and then public games to watch."""
        now = time.time()
        is_attended = tables.c.seen_at > now - sa.case(
            (tables.c.turn_seconds < OVER_DAYS, LOBBY_GRACE_SECONDS), else_=LOBBY_DAYS * DAY
        )
        is_waiting = (tables.c.waiting_for == "players") & is_attended
        is_running = tables.c.waiting_for.in_(("person", "bot")) & (tables.c.updated_at > now - 600)
        newest = _IDS.where(tables.c.is_listed).order_by(tables.c.created_at.desc()).limit(limit)
        return [*self._ids(newest.where(is_waiting)), *self._ids(newest.where(is_running))][:limit]

    def newest(self, limit: int, *, only_unfinished: bool = False) -> list[str]:
        query = _IDS.where(tables.c.waiting_for != "nobody") if only_unfinished else _IDS
        return self._ids(query.order_by(tables.c.updated_at.desc()).limit(limit))

    def beginning_with(self, start: str, limit: int) -> list[str]:
        query = _IDS.where(sa.func.substr(tables.c.id, 1, len(start)) == start)
        return self._ids(query.order_by(tables.c.id).limit(limit))

    def timed_out(self, now: float, limit: int, ignored: Collection[str] = ()) -> list[str]:
        # Without the order, PostgreSQL may look for the first few by reading every game.
        query = _IDS.where(tables.c.deadline <= now, tables.c.id.not_in(ignored))
        return self._ids(query.order_by(tables.c.deadline).limit(limit))

    def awaiting_bots(self, since: float) -> list[str]:
        return self._ids(_IDS.where(tables.c.waiting_for == "bot", tables.c.updated_at < since))

    def abandoned(self, since: float, limit: int) -> Sequence[Any]:
        """Return old unfinished tutorials, and old waiting rooms with no guest, with their row versions."""
        # A count is looked up for each table, where NOT EXISTS lets PostgreSQL read every seat.
        guests = sa.select(sa.func.count()).where(
            seats.c.table_id == tables.c.id, seats.c.holder != tables.c.host, seats.c.away == ""
        )
        expiring = [kind for kind, mode in MODES.items() if mode.expires]
        old = sa.select(tables.c.id, tables.c.row_version).where(
            tables.c.updated_at < since, tables.c.seen_at < since
        )
        empty = old.where(tables.c.waiting_for == "players", guests.scalar_subquery() == 0)
        expired = old.where(tables.c.waiting_for.in_(_RUNNING), tables.c.mode.in_(expiring))
        return [*self._rows(empty), *self._rows(expired)][:limit]

    def stamps(self, ids: Collection[str]) -> dict[str, Any]:
        """Return each table's row version, whom it waits for, and when they were last connected."""
        names = (
            "id",
            "row_version",
            "waiting_for",
            "awaited",
            "host",
            "stand_in_host",
            "seen_at",
            "turn_seconds",
        )
        query = sa.select(*(tables.c[name].label(name) for name in names))
        return {row.id: row for row in self._rows(query.where(tables.c.id.in_(ids)))}

    def live_seats(self, ids: Collection[str]) -> Sequence[Any]:
        """Return the seats that people play at those of these tables that are live and shared."""
        others = seats.alias()
        rivals = sa.select(sa.func.count()).where(
            others.c.table_id == seats.c.table_id, others.c.holder != seats.c.holder
        )
        query = sa.select(seats.c.table_id, seats.c.colour, seats.c.holder, seats.c.connected_at)
        query = query.join_from(seats, tables).where(
            tables.c.id.in_(ids), tables.c.turn_seconds < OVER_DAYS, ~IS_FINISHED
        )
        query = query.where(seats.c.away == "", rivals.scalar_subquery() > 0)
        return self._rows(query.order_by(seats.c.colour))

    def note_connections(self, connected: Collection[tuple[str, int]]) -> None:
        """Note the time for these seats, each given by its table and colour."""
        key = sa.tuple_(seats.c.table_id, seats.c.colour)
        # The first condition lets SQLite use its index. Rows in use are skipped, as below.
        asked = seats.c.table_id.in_({table_id for table_id, _ in connected})
        free = sa.select(*key.clauses).where(asked, key.in_(connected))
        update = seats.update().where(asked, key.in_(free.with_for_update(skip_locked=True)))
        with self._database.begin() as db:
            db.execute(update.values(connected_at=time.time()))

    def note_attendance(self, ids: Collection[str]) -> None:
        # Rows in use are skipped, since two servers locking several each could deadlock.
        free = _IDS.where(tables.c.id.in_(ids)).with_for_update(skip_locked=True)
        with self._database.begin() as db:
            db.execute(tables.update().where(tables.c.id.in_(free)).values(seen_at=time.time()))

    def _ids(self, query: sa.Select[Any], **values: object) -> list[str]:
        return [row[0] for row in self._rows(query, **values)]

    def _rows(self, query: sa.Select[Any], **values: object) -> Sequence[Any]:
        with self._database.connect() as db:
            return db.execute(query, values).all()
