"""Store clubs. A change holds the club's lock, so a round and all its tables are stored or none is."""

import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict, fields
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import Any

import sqlalchemy as sa

from ageofciv.server.clubs.model.club import Club, ClubGame, Member, Status
from ageofciv.server.clubs.model.schedule import Schedule
from ageofciv.server.clubs.model.season import Placing, Season
from ageofciv.server.errors import Refused, UnknownClub
from ageofciv.server.keys import is_id
from ageofciv.server.players.db import profiles
from ageofciv.server.storage.connection import Database
from ageofciv.server.storage.identity_lock import as_player, check_current, steady
from ageofciv.server.storage.notify import notifying
from ageofciv.server.storage.schema import club_seats, clubs, members, seasons, seats, tables
from ageofciv.server.tables.db import holders
from ageofciv.server.tables.db.table_index import IS_FINISHED
from ageofciv.server.tables.db.tables import insert_table
from ageofciv.server.tables.model.club_points import Score
from ageofciv.server.tables.model.table import Table
from ageofciv.server.tables.model.terms import Terms
from ageofciv.text.language import N_

MAX_CLUBS = 20  # that one player organises
ClubChange = Callable[[Club], Club]
_SAME_SEAT = (seats.c.table_id == club_seats.c.table_id) & (seats.c.colour == club_seats.c.colour)
_SEATED = (
    sa.select(*club_seats.c["round", "table_id", "member"], seats.c.place, seats.c.club_points)
    .outerjoin_from(club_seats, seats, _SAME_SEAT)
    .order_by(*club_seats.c["round", "table_id", "colour"])
)


class ClubRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, club: Club) -> None:
        with as_player(self._database, club.organiser) as db:
            own = sa.select(sa.func.count()).select_from(members.join(clubs))
            own = own.where(members.c.player == club.organiser, clubs.c.organiser == club.organiser)
            if db.execute(own).scalar_one() >= MAX_CLUBS:
                raise Refused(N_("You organise {limit} clubs, which is the most."), limit=MAX_CLUBS)
            db.execute(clubs.insert().values(id=club.id, **_columns(club)))
            db.execute(members.insert(), [_member_row(club, each) for each in club.members])

    def load(self, club_id: str, is_outline: bool = False) -> Club:
        """An outline has only the latest round's games, however many the club has played."""
        with self._database.connect() as db:
            return _load(db, club_id, is_outline)

    def of(self, player: str, is_outline: bool = False) -> list[Club]:
        """Return the clubs that the player belongs to or has left, sorted by name."""
        with self._database.connect() as db:
            found = [_load(db, club_id, is_outline) for club_id in _ids_of(db, player)]
        return sorted(found, key=lambda club: club.name)

    def to_check(self, now: float, changed: Collection[str], limit: int) -> list[str]:
        """List the clubs whose season has to be looked at, by its own time or after a change."""
        ids = sa.select(seasons.c.club)
        due = ids.where(seasons.c.check_at <= now).order_by(seasons.c.check_at).limit(limit)
        running = ids.where(seasons.c.club.in_(changed), seasons.c.ended_at.is_(None))
        with self._database.connect() as db:
            found = [*db.scalars(due), *(db.scalars(running) if changed else ())]
        return list(dict.fromkeys(found))

    def rounds_in_play(self, club_id: str, first_round: int, deserted_at: float) -> set[int]:
        """Return the rounds with an unfinished game that has a running clock or a recent change."""
        query = sa.select(club_seats.c.round).join(tables, tables.c.id == club_seats.c.table_id)
        query = query.where(club_seats.c.club == club_id, club_seats.c.round >= first_round)
        goes_on = tables.c.deadline.is_not(None) | (tables.c.updated_at > deserted_at)
        with self._database.connect() as db:
            return set(db.scalars(query.where(~IS_FINISHED, goes_on)))

    def change(self, club_id: str, how: ClubChange, is_outline: bool = False) -> Club:
        return self.change_with_tables(club_id, lambda club: (how(club), ()), is_outline)

    def change_with_tables(
        self,
        club_id: str,
        how: Callable[[Club], tuple[Club, Sequence[Table]]],
        is_outline: bool = False,
    ) -> Club:
        with steady(self._database, club_id if is_id(club_id) else "") as db:
            club, new_tables = how(before := _load(db, club_id, is_outline, to_change=True))
            check_current(db, club.players - before.players)
            for table in new_tables:
                insert_table(db, table)
            _store(db, club, before)
        return club


def change_all_of(db: sa.Connection, player: str, how: ClubChange) -> None:
    for club_id in _ids_of(db, player):
        before = _load(db, club_id, to_change=True)
        _store(db, how(before), before)


def _ids_of(db: sa.Connection, player: str) -> Sequence[str]:
    query = sa.select(members.c.club).where(members.c.player == player).order_by(members.c.club)
    return db.scalars(query).all()


def _load(
    db: sa.Connection, club_id: str, is_outline: bool = False, *, to_change: bool = False
) -> Club:
    query = sa.select(clubs).where(clubs.c.id == club_id)
    query = query.with_for_update(key_share=True) if to_change else query
    if not (is_id(club_id) and (row := db.execute(query).first())):
        raise UnknownClub
    # Members are read last, so that nothing can name one who joined in between.
    own_seasons = sa.select(seasons).where(seasons.c.club == club_id).order_by(seasons.c.number)
    all_seasons = tuple(map(_season_from, db.execute(own_seasons)))
    own = _SEATED.where(club_seats.c.club == club_id)
    if is_outline:
        latest = db.scalar(
            sa.select(sa.func.max(club_seats.c.round)).where(club_seats.c.club == club_id)
        )
        own = own.where(club_seats.c.round == (latest or 0))
    games = []
    for (number, table_id), group in groupby(db.execute(own).all(), itemgetter(0, 1)):
        _, _, seated, places, points = zip(*group, strict=True)
        scores = tuple([Score(*each) for each in zip(places, points, strict=True) if each[0]])
        games.append(ClubGame(table_id, number, seated, scores))
    roster = sa.select(members).where(members.c.club == club_id).order_by(members.c.number)
    people = (
        Member(m.number, m.name, m.player, Status(m.status), m.claim) for m in db.execute(roster)
    )
    terms = Terms(**json.loads(row.terms))
    return Club(
        row.id,
        row.name,
        row.organiser,
        terms,
        row.table_size,
        row.is_open,
        tuple(people),
        tuple(games),
        all_seasons,
    )


def _store(db: sa.Connection, club: Club, before: Club) -> None:
    """Store a changed club, or delete it if its last member has left. Its tables always stay."""
    if not club.roster:
        for column in (club_seats.c.club, seasons.c.club, members.c.club, clubs.c.id):
            db.execute(column.table.delete().where(column == club.id))
        return
    db.execute(clubs.update().where(clubs.c.id == club.id).values(_columns(club)))
    if club.organiser != before.organiser:
        own = sa.select(club_seats.c.table_id).where(club_seats.c.club == club.id)
        update = tables.update().where(tables.c.id.in_(own))
        update = update.values(host=club.organiser, row_version=tables.c.row_version + 1)
        db.execute(notifying(db.engine, update))
    if club.members != before.members:
        db.execute(members.delete().where(members.c.club == club.id))
        db.execute(members.insert(), [_member_row(club, each) for each in club.members])
    for game, old in zip_longest(club.games, before.games):
        if game != old:
            shared = {"table_id": game.table_id, "club": club.id, "round": game.round}
            rows = [shared | {"colour": n, "member": each} for n, each in enumerate(game.members)]
            db.execute(club_seats.delete().where(club_seats.c.table_id == game.table_id))
            db.execute(club_seats.insert(), rows)
    for season, was in zip_longest(club.seasons, before.seasons):
        if season != was:
            number = (season or was).number
            db.execute(
                seasons.delete().where(seasons.c.club == club.id, seasons.c.number == number)
            )
            if season:
                db.execute(seasons.insert().values(_season_row(club, season)))
    for member, earlier in zip(club.members, before.members, strict=False):
        if member.player and member.player != earlier.player:
            _move_seats(db, club, member.number, member.player)
            # The name goes with the place, or deleting the member would not reach it.
            profiles.forget_name(db, earlier.player, earlier.name)


def _move_seats(db: sa.Connection, club: Club, number: int, player: str) -> None:
    """Give all of a member's seats, in finished games too, to the player who is now that member."""
    own = sa.select(seats.c.table_id).join_from(club_seats, seats, _SAME_SEAT)
    own = own.where(club_seats.c.club == club.id, club_seats.c.member == number)
    for holder in set(db.scalars(own.with_only_columns(seats.c.holder))) - {player}:
        holders.rename(db, tables.c.id.in_(own.where(seats.c.holder == holder)), holder, player)


def _columns(club: Club) -> dict[str, object]:
    plain = ("name", "organiser", "table_size", "is_open")
    return {name: getattr(club, name) for name in plain} | {
        "terms": json.dumps(club.terms._asdict())
    }


def _season_row(club: Club, season: Season) -> dict[str, object]:
    return vars(season) | {
        "club": club.id,
        "schedule": json.dumps(season.schedule and season.schedule._asdict()),
        "placings": json.dumps([each._asdict() for each in season.placings]),
    }


def _season_from(row: sa.Row[Any]) -> Season:
    values = {field.name: getattr(row, field.name) for field in fields(Season)}
    schedule = json.loads(row.schedule)
    values["schedule"] = schedule and Schedule(**schedule)
    values["placings"] = tuple(Placing(**each) for each in json.loads(row.placings))
    return Season(**values)


def _member_row(club: Club, member: Member) -> dict[str, object]:
    return {"club": club.id, **asdict(member), "status": member.status.value}
