"""What a game is worth when people miss turns, and who is credited with the moves."""

import json
from dataclasses import replace

import pytest
from table_values import table_for

from ageofciv import Game, bot
from ageofciv.game.history import turns_of
from ageofciv.server.durations import DAY
from ageofciv.server.errors import NotAllowed
from ageofciv.server.keys import erased_id
from ageofciv.server.tables.model import absences, create, hosting, waiting_room
from ageofciv.server.tables.model.career import Career, career_game_of
from ageofciv.server.tables.model.club_points import scores_at
from ageofciv.server.tables.model.records import record_of, uploaded_table
from ageofciv.server.tables.model.result import Ending, Scoring, Unrated
from ageofciv.server.tables.model.review import is_own_turn
from ageofciv.server.tables.model.seat import Away


def at_club(*players):
    """Ann organises, and sits at the table."""
    return table_for(*players, turn_seconds=DAY, club="club", scoring=Scoring.CLUB)


def played(table, turns=99, absent=()):
    """The clock runs out on every turn of those who are absent."""
    for _ in range(turns):
        if not table.is_running:
            break
        if table.mover.holder in absent and table.mover.is_playing:
            table = absences.send_away(table, [table.mover], Away.CLOCK)
        turn = table.turn
        while table.turn == turn:
            table = table.after(bot("easy", 0).choose(table.game))
    return table


def points(table):
    return [score.points for score in scores_at(table)]


def test_a_game_that_only_bots_played_gives_no_points_and_no_rating():
    table = played(at_club("ann", "ben"), absent=("ann", "ben"))
    assert (table.result.winners, table.result.unrated_because) == ([], Unrated.UNPLAYED)
    assert scores_at(table) == ()


def test_whoever_turns_up_wins_by_forfeit_but_gains_no_rating():
    table = played(at_club("ann", "ben", "cy"), absent=("ann", "cy"))
    assert (table.result.places, points(table)) == ((2, 1, 2), [0, 6, 0])
    assert table.result.unrated_because == Unrated.UNPLAYED


@pytest.mark.parametrize(
    ("turns", "why"), [(0, Unrated.UNPLAYED), (1, Unrated.UNPLAYED), (2, None)]
)
def test_a_game_is_rated_only_if_two_people_had_played_a_turn_when_it_was_decided(turns, why):
    table = absences.resign(played(table_for("ann", "ben"), turns), "ann")
    assert table.result.unrated_because == why
    assert played(table).result == table.result


def test_a_removed_no_show_is_last_and_the_others_score():
    table = played(at_club("ann", "ben", "cy", "di"), 2, absent=["ben"])
    table = played(hosting.remove(table, "ann", 1))
    assert (table.result.ending, table.result.places[1]) == (Ending.POINTS, 4)
    assert (points(table)[1], sum(points(table)), table.result.is_rated) == (0, 12, True)
    again = uploaded_table(json.loads(json.dumps(record_of(table))), "eve")
    assert again.result == replace(table.result, unrated_because=Unrated.UPLOADED)


def test_a_removal_that_leaves_one_member_is_a_win_by_forfeit():
    table = hosting.remove(played(at_club("ann", "ben"), 2, absent=["ben"]), "ann", 1)
    assert (table.result.ending, points(table)) == (Ending.REMOVAL, [6, 0])


def test_someone_who_never_came_gains_nothing_by_being_left_over():
    table = played(at_club("ann", "ben", "cy"), 6, absent=["cy"])
    table = absences.resign(absences.resign(table, "ann"), "ben")
    assert (table.result.places, scores_at(table)) == ((3, 2, 4), ())
    nobody = hosting.remove(played(at_club("ann", "ben"), 2, absent=("ann", "ben")), "ann", 1)
    assert (nobody.result.winners, scores_at(nobody)) == ([], ())
    assert points(absences.resign(at_club("ann", "ben"), "ann")) == [0, 6]
    late = played(at_club("ann", "ben"), 1)
    late = absences.resign(absences.send_away(late, [late.mover], Away.CLOCK), "ann")
    assert late.result.winners == uploaded_table(record_of(late), "eve").result.winners == []


def test_a_score_that_a_stand_in_made_is_nobodys_best():
    table = played(table_for("ann", "ben", turn_seconds=DAY), absent=["ben"])
    ann, ben = (Career().plus([career_game_of(table, each)]) for each in ("ann", "ben"))
    assert (ann.best.table_id, ben.best, ben.total.games) == (table.id, None, 1)


def test_an_organiser_who_plays_can_remove_only_someone_who_missed_a_deadline():
    table = absences.resign(played(at_club("ann", "ben", "cy"), 3), "ann")
    for rival in (table, absences.leave(table, "ben")):
        with pytest.raises(NotAllowed, match="missed a deadline"):
            hosting.remove(rival, "ann", 1)
    assert hosting.remove(replace(table, host="olga"), "olga", 1).result.places == (3, 2, 1)
    table = hosting.remove(played(table, 3, absent=["ben"]), "ann", 1)
    assert (table.result.places, points(table)) == ((3, 2, 1), [0, 3, 6])


def test_a_game_that_ended_under_the_first_rules_keeps_its_result():
    table = replace(played(at_club("ann", "ben"), absent=("ann", "ben")), scoring=Scoring.FIRST)
    assert table.result.is_rated
    assert (bool(table.result.winners), sum(points(table))) == (True, 6)


def test_one_lapse_counts_once_when_its_player_also_starts_the_next_round():
    table = played(table_for("ann", "ben", turn_seconds=60), 3, absent=["ben"])
    assert (table.turn, table.seats[1].stand_in_turns) == ((2, 0), 1)
    assert played(table, 4).seats[1].stand_in_turns == 3


def test_a_lapse_excuses_no_turn_that_comes_after_another_players():
    table = played(table_for("ann", "ben", "cy", turn_seconds=60), 5, absent=["ann"])
    assert table.seats[0].stand_in_turns == 2


def test_a_record_and_its_review_know_which_turns_a_stand_in_played():
    table = played(played(table_for("ann", "ben", turn_seconds=DAY), 2, absent=["ben"]))
    again = uploaded_table(json.loads(json.dumps(record_of(table))), "eve")
    assert again.stand_in_moves == table.stand_in_moves
    assert [is_own_turn(again, turn) for turn in turns_of(again.game)] == [True, False] + [
        True
    ] * 10


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"stand_in_moves": [0]}, "has 0, but it has 0 moves"),
        ({"stand_in_moves": "all"}, "stand_in_moves"),
        ({"scoring": "golf"}, "scoring"),
    ],
)
def test_a_fault_in_what_a_table_adds_to_a_record_is_named(more, words):
    with pytest.raises(ValueError, match=words):
        uploaded_table(Game(2).record() | more, "eve")


def test_playing_on_from_a_replay_is_not_counted_and_its_earlier_turns_are_not_yours():
    old = played(table_for("ann", "ben"))
    last = turns_of(old.game)[-1]
    table = played(create.played_on(old, last.start, "eve", last.seat, "hard"))
    assert (career_game_of(old, "ann") is not None, career_game_of(table, "eve")) == (True, None)
    for each in (table, uploaded_table(record_of(table), "eve")):
        assert [is_own_turn(each, turn) for turn in turns_of(each.game)] == [False] * 11 + [True]


def test_a_rematch_opens_the_seats_of_those_who_are_gone_and_forgets_their_mutes():
    table = table_for("ann", "ben", "cy", "di")
    for colour in (1, 2, 3):
        table = table.with_mute("ann", colour, is_muted=True)
    table = hosting.remove(table, "ann", 1).with_seat(replace(table.seat(2), holder=erased_id()))
    again = waiting_room.rematch_of(table, "ann", {})
    assert [seat.holder for seat in again.seats] == ["ann", None, None, "di"]
    assert again.chat.mutes == {("ann", 3)}


def test_starting_without_an_invited_friend_leaves_nothing_of_them():
    again = waiting_room.rematch_of(table_for("ann", "ben"), "ann", {}).with_message("ben", "Soon")
    assert "Ben" not in str(waiting_room.start(again, "ann", "easy"))
