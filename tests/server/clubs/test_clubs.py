import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from ageofciv.server.clubs.model import club as club_changes
from ageofciv.server.clubs.model.club import MAX_MEMBERS, ClubGame, Status
from ageofciv.server.clubs.model.rounds import seating, table_sizes
from ageofciv.server.clubs.model.standings import standings_of
from ageofciv.server.errors import NotAllowed, Refused
from ageofciv.server.tables.model.club_points import Score
from ageofciv.server.tables.model.terms import Terms


def club_of(first, *others):
    club = club_changes.found(first, "Club", first.title(), Terms(0, "built-in", (), {}), 4)
    for each in others:
        club = club_changes.join(club, each, each.title())
    return club


def season(members, size, rounds, games=(), seed=0):
    games, rng = list(games), random.Random(seed)
    for number in range(1, rounds + 1):
        games += [ClubGame("", number, each) for each in seating(members, size, games, rng)]
    return games


def spread(counts, keys):
    return max(counts[key] for key in keys) - min(counts[key] for key in keys)


def test_everyone_gets_a_table_of_two_to_four():
    for players in range(2, 41):
        for wanted in (2, 3, 4):
            sizes = table_sizes(players, wanted)
            assert sum(sizes) == players
            assert 2 <= min(sizes) <= max(sizes) <= min(sizes) + 1
            assert max(sizes) <= max(wanted, 3)
    assert [table_sizes(n, 4) for n in (4, 5, 6, 9)] == [[4], [3, 2], [3, 3], [3, 3, 3]]


@pytest.mark.parametrize(("players", "size"), [(4, 2), (5, 4), (6, 3), (7, 4), (8, 4), (13, 4)])
def test_opponents_and_turn_order_rotate_evenly(players, size):
    games = season(range(players), size, 12)
    met = Counter(pair for game in games for pair in combinations(sorted(game.members), 2))
    firsts, lasts = (Counter(game.members[n] for game in games) for n in (0, -1))
    assert Counter(each for game in games for each in game.members) == dict.fromkeys(
        range(players), 12
    )
    assert spread(met, list(combinations(range(players), 2))) <= 2
    assert max(spread(firsts, range(players)), spread(lasts, range(players))) <= 2


def test_four_members_each_have_every_seat_once_in_four_rounds():
    games = season(range(4), 4, 4)
    assert [{game.members[n] for game in games} for n in range(4)] == [{0, 1, 2, 3}] * 4


def test_a_late_member_meets_everyone_soon():
    games = season(range(6), 3, 4, season(range(5), 3, 10))
    assert {each for game in games if 5 in game.members for each in game.members} == set(range(6))


def test_standings_add_up_the_games_and_keep_former_members():
    games = (
        ClubGame("a", 1, (0, 1, 2, 3), (Score(2, 4), Score(1, 6), Score(4, 0), Score(3, 2))),
        ClubGame("b", 2, (0, 1, 2), (Score(1, 4.5), Score(1, 4.5), Score(3, 0))),
        ClubGame("c", 3, (0, 3)),
    )
    club = replace(club_of("ann", "ben", "cy", "di", "ed", "flo"), games=games)
    for name, number in (("di", 3), ("flo", 5)):
        club = club_changes.set_status(club, name, number, Status.LEFT)
    rows = standings_of(club)
    assert [(r.rank, r.member.name, r.points, r.games, r.wins) for r in rows] == [
        (1, "Ben", 10.5, 2, 2),
        (2, "Ann", 8.5, 2, 1),
        (3, "Di", 2, 1, 0),
        (4, "Cy", 0, 2, 0),
        (4, "Ed", 0, 0, 0),
    ]
    assert [(each.rival.name, *each[1:]) for each in rows[1].against] == [
        ("Ben", 0, 1, 1),
        ("Cy", 2, 0, 0),
        ("Di", 1, 0, 0),
    ]


def test_who_may_change_whose_place():
    club = club_of("ann", "ben", "cy")
    with pytest.raises(NotAllowed):
        club_changes.set_status(club, "ben", 2, Status.SITTING_OUT)
    with pytest.raises(Refused, match="is or was called"):
        club_changes.join(club, "di", "ＢＥＮ")
    assert not club_changes.set_status(club, "ann", 1, Status.LEFT).has("ben")
    left = club_changes.set_status(club, "ann", 0, Status.LEFT)
    assert left.organiser == "ben"
    with pytest.raises(Refused, match="no longer"):
        club_changes.set_status(left, "ben", 0, Status.PLAYING)
    assert club_changes.join(left, "ann", "Ann").members == club.members


def test_two_members_who_turn_out_to_be_one_keep_the_older_place():
    club = club_changes.with_player_renamed(club_of("ann", "ben", "cy"), "ann", "cy")
    assert [(each.name, each.player) for each in club.roster] == [("Ann", "cy"), ("Ben", "ben")]
    assert club.organiser == "cy"


def test_a_link_brings_a_former_member_back_in_place_of_a_second_name():
    club = club_changes.set_status(club_of("ann", "ben", "ben2"), "ben", 1, Status.LEFT)
    club = club_changes.claim(club_changes.reissue(club, "ann", 1, "s", "ben"), "ben2", "s")
    assert [(each.name, each.player) for each in club.playing] == [("Ann", "ann"), ("Ben", "ben2")]


@pytest.mark.parametrize("players", [4, 6, 8, 10, 14])
def test_an_even_number_in_twos_play_a_full_round_robin_and_then_another(players):
    pairs = list(combinations(range(players), 2))
    for seed in range(240 // players**2 + 1):
        games = season(range(players), 2, 2 * (players - 1), seed=seed)
        for half in (games[: len(pairs)], games[len(pairs) :]):
            assert sorted(tuple(sorted(game.members)) for game in half) == pairs


@pytest.mark.parametrize("players", [5, 7, 9])
def test_an_odd_number_in_twos_all_meet_within_as_many_rounds(players):
    for seed in range(8):
        games = season(range(players), 2, players, seed=seed)
        met = {pair for game in games for pair in combinations(sorted(game.members), 2)}
        assert len(met) == players * (players - 1) // 2


def test_a_merge_gives_one_member_all_the_points_and_changes_nobody_elses():
    win = (Score(1, 6), Score(2, 0))
    games = [(0, 1), (2, 0), (2, 0), (2, 1)]
    club = club_of("ann", "bo", "bo2")
    club = replace(club, games=tuple(ClubGame(str(n), n, g, win) for n, g in enumerate(games, 1)))
    club = club_changes.set_status(club, "ann", 1, Status.SITTING_OUT)
    club = club_changes.with_player_renamed(club, "bo2", "bo")
    assert [(r.member.name, r.points, r.games, r.wins) for r in standings_of(club)] == [
        ("Bo", 18, 5, 3),
        ("Ann", 6, 3, 1),
    ]
    assert [each.name for each in club.playing] == ["Ann", "Bo"]


def test_a_member_with_no_game_comes_after_everyone_who_has_a_rank():
    game = ClubGame("a", 1, (2, 1), (Score(1, 6), Score(2, 0)))
    club = replace(club_of("ann", "bo", "cy"), games=(game,))
    assert [row.member.name for row in standings_of(club)] == ["Cy", "Bo", "Ann"]


def test_a_link_for_a_former_member_keeps_to_the_limit():
    club = club_of("ann", *(f"m{n}" for n in range(1, MAX_MEMBERS)))
    club = club_changes.join(club_changes.set_status(club, "m1", 1, Status.LEFT), "new", "New")
    club = club_changes.reissue(club, "ann", 1, "secret", "m1")
    with pytest.raises(Refused, match="full"):
        club_changes.claim(club, "phone", "secret")
    assert len(club_changes.claim(club, "new", "secret").roster) == MAX_MEMBERS


@pytest.mark.parametrize("name", ["Former member", "former  MEMBER", "元メンバー", "Organiser"])
def test_nobody_can_take_the_name_of_a_role(name):
    with pytest.raises(Refused, match="itself uses"):
        club_changes.join(club_of("ann"), "ben", name)
