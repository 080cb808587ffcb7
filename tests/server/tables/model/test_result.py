import json
from dataclasses import replace

import pytest
from packs import blank_game, idle_until, when
from table_values import table_for

from ageofciv.server.errors import NotAllowed
from ageofciv.server.tables.model import absences, hosting
from ageofciv.server.tables.model.records import record_of, uploaded_table
from ageofciv.server.tables.model.result import Ending, Unrated
from ageofciv.server.tables.model.seat import Away


def seated(*players, **terms):
    """By points, the seats finish in their order."""
    cards = {f"c{n}": {"main": [when("game_end", points=40 - 10 * n)]} for n in range(4)}
    return replace(table_for(*players, **terms), game=blank_game(len(players), **cards))


def finished(table):
    return replace(table, game=idle_until(table.game.copy(), 7))


def resigned(table, *players):
    for player in players:
        table = absences.resign(table, player)
    return table


def test_points_decide_when_everyone_stays():
    table = seated("ann", "ben", "easy")
    assert table.result is None
    result = finished(table).result
    assert (result.ending, result.places, result.is_rated) == (Ending.POINTS, (1, 2, 3), True)


def test_a_resigner_is_below_everyone_who_stayed_longer():
    table = resigned(seated("ann", "ben", "cat", "dan"), "ben", "ann")
    assert table.result is None
    assert finished(table).result.places == (3, 4, 1, 2)


def test_the_last_person_wins_at_once_and_nothing_later_changes_that():
    table = seated("ann", "ben", "easy", turn_seconds=60)
    table = resigned(replace(table, game=idle_until(table.game.copy(), 2, 1)), "ann")
    result = table.result
    assert (result.ending, result.places, result.is_rated) == (Ending.RESIGNATION, (3, 1, 2), True)
    assert (table.is_turn_of("ben"), table.deadline, table.is_over) == (True, None, False)
    ended = resigned(table, "ben")
    assert ended.is_over
    for later in (ended, finished(table), hosting.remove(table, "ben", 0)):
        assert later.result == result
    assert finished(table).view()["winners"] == [1]


@pytest.mark.parametrize(("turns", "places"), [(2, (1, 2, 3)), (3, (3, 1, 2))])
def test_too_many_turns_by_a_stand_in_cost_a_place(turns, places):
    table = seated("ann", "ben", "easy")
    table = table.with_seat(replace(table.seats[0], stand_in_turns=turns))
    assert finished(table).result.places == places


@pytest.mark.parametrize("others", [[], ["cat"]])
def test_a_removal_leaves_no_winner_and_no_rating(others):
    result = finished(hosting.remove(seated("ann", "ben", *others), "ann", 1)).result
    assert (result.winners, result.unrated_because) == ([], Unrated.REMOVAL)
    assert result.places[1] == max(result.places)


@pytest.mark.parametrize(
    ("players", "why"),
    [(("ann", "easy"), Unrated.ONE_PERSON), (("ann", "ann", "ben"), Unrated.SHARED_SCREEN)],
)
def test_why_a_game_is_not_rated(players, why):
    assert finished(seated(*players)).result.unrated_because == why


def test_a_record_waits_for_the_result():
    with pytest.raises(NotAllowed):
        resigned(seated("ann", "ben", "cat"), "ann").check_replay()


def test_a_record_carries_names_colours_and_the_ending():
    table = seated("ann", "花子", "easy")
    table = resigned(replace(table, seats=table.seats[1:] + table.seats[:1]), "花子")
    again = uploaded_table(json.loads(json.dumps(record_of(table))), "eve")
    assert [(s.colour, s.name, s.bot, s.away, s.holder) for s in again.seats] == [
        (1, "花子", None, Away.RESIGNED, None),
        (2, "", "easy", Away.NO, None),
        (0, "Ann", None, Away.NO, None),
    ]
    assert again.result == replace(table.result, unrated_because=Unrated.UPLOADED)


def test_a_record_with_no_seats_opens_and_points_decide():
    record = finished(seated("ann", "ben")).game.record()
    table = uploaded_table(record, "eve")
    assert (table.result.places, record_of(table)) == ((1, 2), record)


@pytest.mark.parametrize(
    ("seats", "words"),
    [
        ([{"colour": 0}], "a list of 2"),
        ([{"colour": 0}, {"colour": 0}], "same colour"),
        ([{"colour": 0}, {"colour": 4}], "seat 1, colour"),
        ([{"colour": 0, "out": "fled"}, {"colour": 1}], "seat 0, out"),
        ([{"colour": 0, "name": "x" * 21}, {"colour": 1}], "more than 20"),
    ],
)
def test_a_fault_in_a_records_seats_is_named(seats, words):
    with pytest.raises(ValueError, match=words):
        uploaded_table(blank_game().record() | {"seats": seats}, "eve")
