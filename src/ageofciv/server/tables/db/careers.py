"""Each seat of a finished game holds what the game adds to its player's career, so that none is replayed.

A player's row holds the sum of their older games, with a stamp of the seats that went into it.
Whatever deletes or brings in an older game changes the stamp, and the sum is made again.
"""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

import sqlalchemy as sa
from pydantic import TypeAdapter
from pydantic_core import from_json

from ageofciv.server.durations import HOUR
from ageofciv.server.players.db import solo_ratings
from ageofciv.server.players.model import SoloStep
from ageofciv.server.storage.connection import Database
from ageofciv.server.storage.identity_lock import steady
from ageofciv.server.storage.schema import players, seats, tables
from ageofciv.server.tables.db.table_index import IS_FINISHED
from ageofciv.server.tables.model.career import Career, CareerGame, career_game_of
from ageofciv.server.tables.model.table import Table

SETTLED_SECONDS = HOUR  # A sum leaves out later games, whose transactions may still be under way.
WORTH_STORING = 50  # games and results


def career_text(table: Table, player_id: str | None) -> str | None:
    """Write a seat's column, which is empty if the game does not count, and null until it is over."""
    if not (player_id and table.is_over):
        return None
    game = career_game_of(table, player_id)
    return json.dumps(game[1:]) if game else ""


class Sum(NamedTuple):
    """This adds up the games that were decided by a time, and the solo results up to a number."""

    career: Career = Career()
    until: float = 0
    solo_games: int = 0
    stamp: tuple[int, ...] = ()


class Reading(NamedTuple):
    career: Career
    missing: list[str]  # the ids of finished games that have no summary, the newest first
    new_sum: Sum | None  # if it is worth storing


_SUM = TypeAdapter(Sum)
_IS_OWN = seats.c.holder == sa.bindparam("player")
_STORED = sa.select(players.c.career).where(players.c.id == sa.bindparam("player"))
_STAMP = sa.select(sa.func.count(), sa.func.sum(sa.cast(seats.c.result_at, sa.BigInteger))).where(
    _IS_OWN, seats.c.result_at <= sa.bindparam("until")
)
_SUMMARIES = sa.select(*seats.c["table_id", "result_at", "career"]).where(_IS_OWN)
_LATER = _SUMMARIES.where(seats.c.result_at > sa.bindparam("until")).order_by(
    seats.c.result_at.desc()
)
_UNSUMMED = _SUMMARIES.join(tables).where(seats.c.career.is_(None), IS_FINISHED)
_UNSUMMED = _UNSUMMED.order_by(tables.c.created_at.desc())


def _single(rows: Sequence[Any]) -> list[Any]:
    """Leave out the tables at which the player has two seats, as linked browsers can."""
    held = Counter(row[0] for row in rows)
    return [row for row in rows if held[row[0]] == 1]


def _plus(career: Career, rows: list[Any], results: list[tuple[SoloStep, bool]]) -> Career:
    games = [CareerGame(key, *from_json(text)) for key, _, text in rows if text]
    return career.plus(
        games,
        [step.result._replace(civs=()) if is_kept else step.result for step, is_kept in results],
    )


class CareerRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, player_id: str, now: float) -> Reading:
        def stamp_at(until: float) -> tuple[int, ...]:
            count, times = db.execute(_STAMP, own | {"until": until}).one()
            results = solo_ratings.count_until(db, player_id, until)
            waiting = sum((row.result_at or now) <= until for row in unsummed)
            return count, int(times or 0), results, waiting

        own, until = {"player": player_id}, now - SETTLED_SECONDS
        with self._database.connect() as db:
            # The new stamp is read before all that it covers, so that a change meanwhile spoils it.
            unsummed = db.execute(_UNSUMMED, own).all()
            stamp = stamp_at(until)
            old = _SUM.validate_json(text) if (text := db.scalar(_STORED, own)) else Sum()
            if old.stamp != stamp_at(old.until) or old.until > until:
                old = Sum()
            rows = _single(db.execute(_LATER, own | {"until": old.until}).all())
            results = solo_ratings.steps_after(db, player_id, old.solo_games)
        recent = sum(decided_at > until for _, decided_at, _ in rows)
        settled = len(list(takewhile(lambda each: each[0].at <= until, results)))
        career = _plus(old.career, rows[recent:], results[:settled])
        new = Sum(career, until, old.solo_games + settled, stamp)
        summed = {key for key, _, text in rows if text is not None}  # perhaps only just now
        return Reading(
            _plus(career, rows[:recent], results[settled:]),
            [row.table_id for row in _single(unsummed) if row.table_id not in summed],
            new if len(rows) - recent + settled >= WORTH_STORING else None,
        )

    def store(self, player_id: str, new: Sum) -> None:
        update = players.update().where(players.c.id == player_id)
        with steady(self._database) as db:
            db.execute(update.values(career=_SUM.dump_json(new).decode()))

    def forget_sums(self, player_ids: Collection[str]) -> None:
        """Have the sums made again, since a game can end another way and keep its result's time."""
        with steady(self._database) as db:
            db.execute(players.update().where(players.c.id.in_(player_ids)).values(career=""))

    def fill_in(self, player_id: str, found: Sequence[tuple[str, int, str]]) -> None:
        """Store the column for games of an older release, each with its id and row version."""
        is_same = sa.exists().where(
            tables.c.id == seats.c.table_id, tables.c.row_version == sa.bindparam("read_at")
        )
        update = seats.update().where(
            seats.c.table_id == sa.bindparam("key"), seats.c.holder == player_id, is_same
        )
        with steady(self._database, player_id) as db:
            db.execute(
                update, [dict(zip(("key", "read_at", "career"), f, strict=True)) for f in found]
            )
