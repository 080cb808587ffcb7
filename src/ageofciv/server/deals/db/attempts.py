"""Store the attempts at shared deals. `tables/db/attempt_results.py` writes how they end."""

import time
from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from datetime import date
from typing import Any

import sqlalchemy as sa

from ageofciv.cards.pack import Pack
from ageofciv.server.deals.db.deals import delete_unplayed, insert_deal
from ageofciv.server.deals.model.attempts import Attempt, ClubNames, Standings, counting
from ageofciv.server.deals.model.deal import SharedDeal
from ageofciv.server.errors import UnknownDeal
from ageofciv.server.keys import is_id, new_id
from ageofciv.server.storage.connection import Database
from ageofciv.server.storage.identity_lock import as_player
from ageofciv.server.storage.schema import attempts, clubs, deals, members, tables
from ageofciv.server.tables.model.modes import parse_mode

_ALL = sa.select(*(attempts.c[field.name] for field in fields(Attempt)))
_BELONGS = members.c.status != "left"


def _read(db: sa.Connection, *which: sa.ColumnElement[bool]) -> list[Attempt]:
    return [Attempt(*row) for row in db.execute(_ALL.where(*which).order_by(attempts.c.begun_at))]


def _own(db: sa.Connection, deal_id: str, player: str) -> Attempt | None:
    return counting(_read(db, attempts.c.deal == deal_id, attempts.c.player == player))


def _write(db: sa.Connection, attempt: Attempt) -> None:
    db.execute(attempts.update().where(attempts.c.id == attempt.id).values(asdict(attempt)))


def _name_of(db: sa.Connection, player: str) -> str:
    return db.scalar(sa.select(attempts.c.name).where(attempts.c.player == player).limit(1)) or ""


def _insert(db: sa.Connection, attempt: Attempt) -> Attempt:
    if not db.scalar(sa.select(deals.c.id).where(deals.c.id == attempt.deal)):
        raise UnknownDeal  # its last player has just deleted their identity
    attempt = replace(attempt, name=_name_of(db, attempt.player))
    db.execute(attempts.insert().values(asdict(attempt)))
    return attempt


def merge(db: sa.Connection, old: str, new: str) -> None:
    """Give one player another's attempts. Of two at one deal, the first to end counts."""
    name = _name_of(db, new) or _name_of(db, old)
    shared = sa.intersect(
        *(sa.select(attempts.c.deal).where(attempts.c.player == each) for each in (old, new))
    )
    shared_ids = db.scalars(shared).all()
    both = attempts.update().where(attempts.c.player.in_((old, new)))
    db.execute(both.values(player=new, name=name))
    for deal_id in shared_ids:
        own = _read(db, attempts.c.deal == deal_id, attempts.c.player == new)
        seen_at = min((each.seen_at for each in own if each.seen_at is not None), default=None)
        kept = [each for each in own if each.begun_at is not None] or own[:1]
        db.execute(attempts.delete().where(attempts.c.id.in_([a.id for a in own if a not in kept])))
        for each in kept:
            has_seen = seen_at is not None and (each.ended_at is None or seen_at < each.ended_at)
            is_extra = each.has_ended and each is not counting(kept)
            _write(db, replace(each, seen_at=seen_at if has_seen else None, is_extra=is_extra))


def erase(db: sa.Connection, player: str) -> None:
    """Delete the player's attempts, and any deal from a game that nobody else has attempted."""
    gone = attempts.delete().where(attempts.c.player == player).returning(attempts.c.deal)
    delete_unplayed(db, deals.c.id.in_(db.scalars(gone).all()) & deals.c.day.is_(None))


class AttemptRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, attempt_id: str) -> Attempt | None:
        return self._first(attempts.c.id == attempt_id) if is_id(attempt_id) else None

    def at_table(self, table_id: str) -> Attempt | None:
        return self._first(attempts.c.table_id == table_id)

    def first_score(self, deal_id: str) -> Attempt | None:
        return self._first(attempts.c.deal == deal_id, attempts.c.points.is_not(None))

    def own(self, deal_id: str, player: str) -> Attempt | None:
        with self._database.connect() as db:
            return _own(db, deal_id, player)

    def of(self, player: str) -> list[Attempt]:
        with self._database.connect() as db:
            return _read(db, attempts.c.player == player)

    def unplayed_at(self, table_id: str, player: str) -> str | None:
        """Return the shared deal that a table would show, if the player does not know it yet."""
        query = sa.select(*tables.c["deal", "host", "mode"]).where(tables.c.id == table_id)
        with self._database.connect() as db:
            row = db.execute(query.join(deals, deals.c.id == tables.c.deal)).first()
            if not row or (row.host == player and parse_mode(row.mode).is_attempt):
                return None
            own = _own(db, row.deal, player)
        return None if own and own.knows_deal else str(row.deal)

    def begin(self, new: Attempt) -> Attempt:
        """Store the player's attempt and return it, or else return the one that they have begun."""
        with as_player(self._database, new.player) as db:
            if not (own := _own(db, new.deal, new.player)):
                return _insert(db, new)
            if own.begun_at is None:
                _write(db, own := replace(new, id=own.id, name=own.name, seen_at=own.seen_at))
            return own

    def add_with_deal(self, attempt: Attempt, deal: SharedDeal, pack: Pack) -> Attempt:
        """Store the deal of a finished game, with that game as the first attempt."""
        with as_player(self._database, attempt.player) as db:
            insert_deal(db, deal, pack)
            return _own(db, deal.id, attempt.player) or _insert(db, attempt)

    def note_look(self, deal_id: str, player: str) -> None:
        with as_player(self._database, player) as db:
            if not _own(db, deal_id, player):
                _insert(db, Attempt(new_id(), deal_id, player))
            early = attempts.update().where(
                attempts.c.deal == deal_id,
                attempts.c.player == player,
                attempts.c.ended_at.is_(None),
                attempts.c.seen_at.is_(None),
            )
            db.execute(early.values(seen_at=time.time()))

    def set_name(self, player: str, name: str) -> None:
        with as_player(self._database, player) as db:
            db.execute(attempts.update().where(attempts.c.player == player).values(name=name))

    def standings(self, deal: SharedDeal, player: str) -> Standings:
        own_clubs = sa.select(members.c.club).where(members.c.player == player, _BELONGS)
        fellows = sa.select(clubs.c.id, clubs.c.name, members.c.player, members.c.name)
        fellows = fellows.join_from(members, clubs).where(clubs.c.id.in_(own_clubs), _BELONGS)
        found: dict[str, ClubNames] = {}
        with self._database.connect() as db:
            for club_id, club, member, name in db.execute(fellows.order_by(clubs.c.name)):
                found.setdefault(club_id, ClubNames(club, {})).members[member] = name
            scored = _read(db, attempts.c.deal == deal.id, attempts.c.points.is_not(None))
            own = _own(db, deal.id, player)
        return Standings(own, scored, list(found.values()), deal.bots.key if deal.bots else "")

    def on_days(self, player: str, first: date, last: date) -> dict[str, Attempt | None]:
        """Return the player's attempts at the daily deals of these days, by the deal's id."""
        days = sa.select(deals.c.id).where(deals.c.day.between(str(first), str(last)))
        with self._database.connect() as db:
            own = _read(db, attempts.c.player == player, attempts.c.deal.in_(days))
        return {each.deal: counting(a for a in own if a.deal == each.deal) for each in own}

    def days_played(self, player: str) -> set[date]:
        """Return the days on which the player began that day's deal, if they went on to finish it."""
        query = sa.select(deals.c.day).join_from(attempts, deals).where(deals.c.day.is_not(None))
        query = query.where(
            attempts.c.player == player, attempts.c.points.is_not(None), ~attempts.c.is_late
        )
        with self._database.connect() as db:
            return set(map(date.fromisoformat, db.scalars(query)))

    def challenges(self, player: str, limit: int) -> list[tuple[Attempt, int, int | None]]:
        """List the player's latest attempts at other deals, with the others' count and best score."""
        query = _ALL.join(deals).where(attempts.c.player == player, deals.c.day.is_(None))
        query = query.where(attempts.c.begun_at.is_not(None), ~attempts.c.is_extra)
        others = sa.select(sa.func.count(attempts.c.points), sa.func.max(attempts.c.points))
        others = others.where(attempts.c.player != player, ~attempts.c.is_extra)
        with self._database.connect() as db:
            rows = db.execute(query.order_by(attempts.c.begun_at.desc()).limit(limit)).all()
            return [
                (Attempt(*row), *db.execute(others.where(attempts.c.deal == row.deal)).one())
                for row in rows
            ]

    def unread(self, limit: int) -> Sequence[Any]:
        """Return the id and the table of some attempts whose score an earlier release did not store."""
        query = sa.select(attempts.c.id, attempts.c.table_id).where(
            attempts.c.is_unread == sa.true()
        )
        with self._database.connect() as db:
            return db.execute(query.limit(limit)).all()

    def set_score(self, attempt_id: str, points: int | None) -> None:
        unread = attempts.update().where(attempts.c.id == attempt_id, attempts.c.is_unread)
        with self._database.begin() as db:
            db.execute(unread.values(points=points, is_unread=False))

    def _first(self, *which: sa.ColumnElement[bool]) -> Attempt | None:
        with self._database.connect() as db:
            row = db.execute(_ALL.where(*which).order_by(attempts.c.begun_at).limit(1)).first()
        return Attempt(*row) if row else None
