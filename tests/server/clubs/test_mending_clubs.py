"""The upgrade to revision 11 mends what it can know of, and leaves the rest alone."""

import pytest
import sqlalchemy as sa

from ageofciv.server.clubs.db import ClubRepository
from ageofciv.server.clubs.model.standings import standings_of
from ageofciv.server.storage.connection import connect, disposing, is_postgresql, upgrade

TERMS = '{"turn_seconds": 0, "pack": "built-in", "expansions": [], "options": {}}'


def upgraded(url, tmp_path, members, games, devices=()):
    """`members` are players, or None for a nameless place. In each game the first beat the second.

    A game's seats are pairs of a member's number and the seat's holder.
    """
    with disposing(connect(url)) as database:
        if not is_postgresql(database):
            (tmp_path / "games.db").touch()
        upgrade(database, "10")
        (schema := sa.MetaData()).reflect(database)
        with database.begin() as db:

            def add(table, **row):
                db.execute(schema.tables[table].insert().values(row))

            add("packs", digest="p", json="{}")
            add("clubs", id="k", name="", organiser="ann", terms=TERMS, table_size=2, is_open=True)
            for key, player in devices:
                add("devices", key=key, player=player)
            for n, player in enumerate(members):
                status = "playing" if player else "left"
                add("members", club="k", number=n, name=player or "", player=player, status=status)
            for n, seats in enumerate(games):
                blank = dict.fromkeys(("setup", "moves", "requests", "pace"), "")
                blank |= dict.fromkeys(("version", "bot_seed", "created_at", "updated_at"), 0)
                facts = {"host": "ann", "pack": "p", "rules": 1, "club": "k", "is_settled": True}
                add("tables", id=str(n), waiting_for="nobody", **facts, **blank)
                for colour, (member, holder) in enumerate(seats):
                    seat = {"table_id": str(n), "colour": colour}
                    add("seats", **seat, seat=colour, name=f"Seat {member}", holder=holder)
                    add(
                        "club_seats", **seat, club="k", round=n + 1, member=member, place=colour + 1
                    )
        upgrade(database)
        club = ClubRepository(database).load("k")
        with database.connect() as db:
            names = set(db.scalars(sa.text("SELECT name FROM seats")))
    return club, {row.member.name: row.points for row in standings_of(club)}, names


ANN = (0, "ann")


@pytest.mark.parametrize(
    ("members", "games", "devices", "points"),
    [
        pytest.param(
            ["ann", "bo", None], [[(2, "bo"), ANN]], [], {"ann": 0, "bo": 6}, id="claimed"
        ),
        pytest.param(
            ["ann", None, "bo"],
            [[(1, "bo"), ANN]],
            [("bo2", "bo")],
            {"ann": 0, "bo": 6},
            id="merged into the later place",
        ),
        pytest.param(
            ["ann", "phone", None],
            [[(1, "bo"), ANN], [(2, "bo"), ANN]],
            [("bo2", "bo")],
            {"ann": 0, "phone": 12},
            id="merged and then linked away",
        ),
        pytest.param(
            ["ann", None, "old"],
            [[(1, "old"), ANN]],
            [],
            {"ann": 0, "old": 0, "": 6},
            id="linked away and deleted, and the old browser joined again",
        ),
        pytest.param(
            ["ann", "phone", None],
            [[ANN, (1, "erased-1")], [(2, "erased-1"), ANN]],
            [],
            {"ann": 6, "phone": 0, "": 6},
            id="linked away, and the old browser joined again and was deleted",
        ),
    ],
)
def test_points_go_back_only_where_a_merge_is_known(
    database, tmp_path, members, games, devices, points
):
    assert upgraded(database, tmp_path, members, games, devices)[1] == points


def test_members_who_were_stored_under_a_retired_id_follow_it(database, tmp_path):
    devices = [("ann", "home"), ("home", "home"), ("zed", "")]
    club, points, names = upgraded(database, tmp_path, ["ann", "zed"], [[(1, "zed"), ANN]], devices)
    assert (club.organiser, [each.player for each in club.members]) == ("home", ["home", None])
    assert (points, names) == ({"ann": 0, "": 6}, {"Seat 0", ""})
