"""Seasons as values, with a clock that the tests move."""

from collections import Counter
from dataclasses import replace
from datetime import datetime
from itertools import combinations, permutations
from zoneinfo import ZoneInfo

import pytest
from packs import blank_game

from ageofciv.server.alerts.model.season_alerts import alerts_of
from ageofciv.server.clubs.model import calendar
from ageofciv.server.clubs.model import club as club_changes
from ageofciv.server.clubs.model.club import MAX_ROUNDS, ClubGame, Status
from ageofciv.server.clubs.model.rounds import next_round, rounds_to_meet
from ageofciv.server.clubs.model.schedule import Schedule, checked_schedule
from ageofciv.server.clubs.model.season_text import champion_text, tie_text
from ageofciv.server.clubs.model.standings import placings_of
from ageofciv.server.durations import DAY, HOUR
from ageofciv.server.errors import NotAllowed, Refused
from ageofciv.server.tables.model.club_points import Score
from ageofciv.server.tables.model.terms import Terms
from ageofciv.text.language import ENGLISH

NOW = 1_800_000_000.0
WEEK = 7 * DAY
WEEKLY = Schedule(NOW + DAY, "UTC", 7)
WIN, SHARED = (Score(1, 6), Score(2, 0)), (Score(1, 3), Score(1, 3))
PACK = blank_game().pack


def club_of(count, turn_seconds=DAY):
    club = club_changes.found("m0", "Club", "M0", Terms(turn_seconds, "", (), {}), 2)
    for n in range(1, count):
        club = club_changes.join(club, f"m{n}", f"M{n}")
    return club


def begun(club, length, schedule=None):
    return calendar.begin(club, "m0", len(club.seasons) + 1, length, schedule, NOW)


def with_round(club, now):
    return calendar.after_start(next_round(club, PACK, {})[0], now)


def at(club, now, in_play=()):
    """Do what a server does when it looks at the season."""
    club = calendar.moved_on(club, in_play, now)
    is_due = club.season and club.season.is_due(now) and club.can_play
    return with_round(club, now) if is_due else club


def played(count, *games):
    """A season that has ended after these games, each of which is its members and their scores."""
    club = begun(club_of(count), len(games))
    club = replace(club, games=tuple(ClubGame(str(n), n, *g) for n, g in enumerate(games, 1)))
    return at(club, NOW)


def outcome(club):
    season = club.seasons[-1]
    return champion_text(club, season, ENGLISH), tie_text(season, ENGLISH)


def test_each_round_follows_the_last_after_a_break_and_the_season_waits_for_every_game():
    club = at(begun(club_of(4), 2), NOW)
    assert (club.rounds, at(club, NOW + WEEK, {1}).rounds) == (1, 1)
    club = at(club, NOW + WEEK)
    assert (club.rounds, club.season.due_at) == (1, NOW + WEEK + 120)
    assert at(club, NOW + WEEK + 119).rounds == 1
    club = at(club, NOW + WEEK + 120)
    assert club.rounds == 2
    with pytest.raises(Refused, match="last round has begun"):
        next_round(club, PACK, {})
    assert at(club, NOW + 2 * WEEK, {1}).season
    club = at(club, NOW + 2 * WEEK)
    assert (club.season, club.seasons[0].last_round) == (None, 2)
    assert club.season_of(with_round(club, NOW).rounds) is None


def test_a_scheduled_round_starts_on_time_beside_games_in_play():
    club = at(begun(club_of(4), 3, WEEKLY), NOW + DAY - 1)
    assert (club.rounds, club.season.check_at) == (0, NOW + DAY)
    club = at(at(club, NOW + DAY), NOW + 2 * DAY)
    assert (club.rounds, club.season.due_at) == (1, NOW + DAY + WEEK)
    assert at(club, NOW + DAY + WEEK, {1}).rounds == 2


@pytest.mark.parametrize(
    ("turn_seconds", "late", "rounds", "weeks"),
    [
        (DAY, 3 * DAY, 1, 1),
        (DAY, 4 * DAY, 0, 1),
        (DAY, 3 * WEEK + HOUR, 1, 4),
        (120, 29 * 60, 1, 1),
        (120, 31 * 60, 0, 1),
    ],
)
def test_after_downtime_one_round_starts_late_or_waits_for_the_next_date(
    turn_seconds, late, rounds, weeks
):
    now = WEEKLY.starts_at + late
    club = at(at(begun(club_of(2, turn_seconds), 5, WEEKLY), now), now + 1)
    assert (club.rounds, club.season.due_at) == (rounds, WEEKLY.starts_at + weeks * WEEK)
    assert club.season.missed_at == (None if rounds else WEEKLY.starts_at)


def test_a_season_waits_for_two_members_and_loses_no_round():
    alone = club_changes.set_status(begun(club_of(2), 2, WEEKLY), "m1", 1, Status.SITTING_OUT)
    alone = at(at(alone, NOW + DAY), NOW + 6 * DAY)
    assert (alone.rounds, alone.season.due_at) == (0, NOW + DAY + WEEK)
    club = at(club_changes.set_status(alone, "m1", 1, Status.PLAYING), NOW + DAY + WEEK)
    assert (club.rounds, club.has_round_left, club.season.missed_at) == (1, True, None)
    with pytest.raises(Refused, match="two members"):
        begun(club_of(1), 2)


def test_a_round_that_is_brought_forward_uses_up_its_date():
    club = with_round(begun(club_of(2), 3, WEEKLY), NOW)
    assert club.season.due_at == WEEKLY.starts_at + WEEK


def test_a_schedule_keeps_its_time_of_day_when_the_clocks_change():
    berlin = ZoneInfo("Europe/Berlin")
    schedule = checked_schedule("2027-03-23T20:00", "Europe/Berlin", 7, NOW)
    second = schedule.after(schedule.starts_at)
    assert second - schedule.starts_at == WEEK - HOUR
    assert datetime.fromtimestamp(second, berlin).isoformat() == "2027-03-30T20:00:00+02:00"
    assert (schedule.latest(second - 1), schedule.latest(second)) == (schedule.starts_at, second)


@pytest.mark.parametrize(
    ("time", "zone", "message"),
    [
        ("", "UTC", "Enter the date"),
        ("2027-02-30T20:00", "UTC", "Enter the date"),
        ("0001-01-01T00:00", "Asia/Tokyo", "in the future"),
        ("9999-12-31T23:59", "America/Lima", "within a year"),
        ("2027-03-01T20:00", "Europe", "time zone Europe"),
    ],
)
def test_a_bad_schedule_is_refused(time, zone, message):
    with pytest.raises(Refused, match=message):
        checked_schedule(time, zone, 7, NOW)


def test_only_the_organiser_plans_and_a_second_click_changes_nothing():
    club = with_round(with_round(begun(club_of(2), 3), NOW), NOW)
    assert calendar.begin(club, "m0", 1, 9, None, NOW) == club
    for change in (calendar.begin, calendar.replan):
        with pytest.raises(NotAllowed):
            change(club, "m1", 1, 3, None, NOW)
    with pytest.raises(NotAllowed):
        calendar.end_early(club, "m1", 1, NOW)
    with pytest.raises(Refused, match="under way"):
        begun(club, 3)
    with pytest.raises(Refused, match="from 2 to 50 rounds"):
        calendar.replan(club, "m0", 1, 1, None, NOW)
    assert calendar.replan(club, "m0", 1, 4, WEEKLY, NOW).season.due_at == WEEKLY.starts_at
    second = begun(calendar.end_early(club, "m0", 1, NOW), 2)
    assert calendar.end_early(second, "m0", 1, NOW) == second
    assert calendar.end_early(second, "m0", 2, NOW).seasons == second.seasons[:1]
    with pytest.raises(Refused, match="from 1 to 2 rounds"):
        begun(replace(club_of(2), games=(ClubGame("", MAX_ROUNDS - 2, (0, 1)),)), 3)


def test_a_tie_is_broken_head_to_head_then_by_wins_and_else_shared():
    beaten = ((1, 0), WIN), ((0, 2), WIN)
    assert outcome(played(3, *beaten, ((1, 2), WIN))) == ("Champion: M1", "")
    assert outcome(played(3, *beaten)) == (
        "Champion: M1",
        "Level on club points, and decided head to head.",
    )
    apart = played(4, ((0, 2), SHARED), ((0, 3), SHARED), ((1, 2), WIN))
    assert outcome(apart) == (
        "Champion: M0",
        "Level on club points and head to head, and decided by wins.",
    )
    assert outcome(played(2, ((0, 1), WIN), ((1, 0), WIN))) == ("Joint champions: M0 and M1", "")
    assert outcome(played(2, ((0, 1), ()))) == ("No champion", "")


def test_a_past_season_keeps_its_standings_through_all_that_follows():
    club = played(3, ((2, 0), WIN), ((2, 1), WIN), ((1, 0), WIN))
    lines = club.seasons[0].placings
    club = replace(club, games=tuple(game._replace(scores=()) for game in club.games))
    assert placings_of(club, club.seasons[0]) == lines
    merged = club_changes.with_player_renamed(club, "m2", "m1")
    assert outcome(merged)[0] == "Champion: M1"
    assert [line[1:] for line in merged.seasons[0].placings] == [line[1:] for line in lines]
    assert outcome(club_changes.without_player(club, "m2"))[0] == "Champion: Former member"


@pytest.mark.parametrize("count", [4, 5, 6, 8])
def test_each_season_is_a_round_robin_whatever_was_played_before_it(count):
    club = with_round(with_round(club_of(count), NOW), NOW)
    for _ in range(3):
        club = begun(club, rounds_to_meet(club))
        while club.has_round_left:
            club = with_round(club, NOW)
        games = club.games_in(club.season)
        met = Counter(pair for game in games for pair in combinations(sorted(game.members), 2))
        assert len(met) == count * (count - 1) // 2
        assert count % 2 or set(met.values()) == {1}
        starts = Counter(game.members[0] for game in games)
        assert max(starts.values()) - min(starts[n] for n in range(count)) <= 1 + count % 2
        club = at(club, NOW)


def test_short_seasons_do_not_repeat_each_others_tables_or_seats():
    club = club_of(4)
    for _ in range(6):
        club = at(at(begun(club, 1), NOW), NOW)
    met = Counter(frozenset(game.members) for game in club.games)
    starts = Counter(game.members[0] for game in club.games)
    assert set(met.values()) == {2}
    assert all(2 <= starts[n] <= 4 for n in range(4))


def test_in_a_double_round_robin_each_pair_plays_once_in_each_order():
    club = begun(club_of(6), 10)
    while club.has_round_left:
        club = with_round(club, NOW)
    assert sorted(game.members for game in club.games) == list(permutations(range(6), 2))


def test_a_live_round_is_announced_once_to_those_who_play():
    club = begun(club_of(3, 120), 2, WEEKLY)
    club = at(club_changes.set_status(club, "m2", 2, Status.SITTING_OUT), NOW + DAY - 1000)
    assert (alerts_of(club, NOW + DAY - 1000), club.season.check_at) == ({}, NOW + DAY - 900)
    club = at(at(club, NOW + DAY - 900), NOW + DAY - 500)
    told = {(a.player, a.kind): since for a, since in alerts_of(club, NOW + DAY - 500).items()}
    assert told == dict.fromkeys([("m0", "soon"), ("m1", "soon")], NOW + DAY - 900)
    assert alerts_of(at(begun(club_of(2), 2, WEEKLY), NOW + DAY - 9), NOW + DAY - 9) == {}
