from dataclasses import replace

import pytest
from packs import blank_game, frozen_game, idle_until, played_out, when
from table_values import table_for

from ageofciv.server.durations import DAY
from ageofciv.server.errors import NotAllowed, Refused
from ageofciv.server.tables.model import absences, game_two, hosting, waiting_room
from ageofciv.server.tables.model.match import Match, Side, score_of
from ageofciv.server.tables.model.match_text import match_remark, match_title
from ageofciv.server.tables.model.seat import Seat
from ageofciv.text.language import ENGLISH
from ageofciv.web.play.score_sheet import score_sheet

NAMES = "Ann", "Ben"


def game_one(**terms):
    game = frozen_game(2, expansions=["world-change", "innovation"])
    return table_for("ann", "ben", game=game, match=Match(), **terms)


def invited(**terms):
    """Ben has resigned game one, and Ann waits for him at game two."""
    return game_two.table_after(absences.resign(game_one(**terms), "ben"), "ann", {}, 1000)


def game(ann, ben, quitter=None):
    if quitter is not None:
        return tuple(Side(n, 1 + (n == quitter), None, n == quitter) for n in range(2))
    return Side(0, 1 + (ann < ben), ann, False), Side(1, 1 + (ben < ann), ben, False)


def told(*games):
    score = score_of(games, [Seat(0), Seat(1)])
    return match_title(score, NAMES, ENGLISH), match_remark(score, NAMES, ENGLISH)


@pytest.mark.parametrize(
    ("games", "title", "remark"),
    [
        ([game(30, 37)], "Match: 1–0 to Ben", "So far: Ben by 7."),
        ([game(30, 30)], "Match: level at ½–½", "the points of both games decide."),
        ([game(0, 0, 1)], "Match: 1–0 to Ann", "Ben would lose for giving up game one."),
        ([game(31, 30), game(40, 20)], "Ann won the match 2–0", ""),
        ([game(30, 30), game(20, 21)], "Ben won the match 1½–½", ""),
        ([game(40, 30), game(30, 39)], "Ann won the match on the tie-break", "decided: 70–69."),
        ([game(40, 30), game(30, 40)], "Ben won the match on the tie-break", "game two decided."),
        ([game(90, 10), game(0, 0, 0)], "Ben won the match on the tie-break", "giving up a game."),
        ([game(0, 0, 0), game(0, 0, 1)], "Ann won the match on the tie-break", "two decided."),
        ([game(30, 30), game(20, 20)], "The match is drawn", ""),
    ],
)
def test_the_score_of_a_match(games, title, remark):
    assert told(*games)[0] == title
    assert told(*games)[1].endswith(remark)
    assert bool(told(*games)[1]) == bool(remark)


def test_game_two_swaps_the_seats_keeps_what_lay_face_up_and_shuffles_the_deck():
    first = game_one()
    first = replace(first, game=played_out(first.game))
    room = game_two.table_after(first, "ben", {}, 0)
    second = waiting_room.sit(room, "ann", "", None)
    assert [seat.holder for seat in second.seats] == ["ben", "ann"]
    assert second.game.view() == first.game.rewound(0).view()
    decks = {tuple(table.game.setup.piles[0][5:]) for table in (first, room, second)}
    assert len(decks) == 3
    assert second.match_score.points == tuple(reversed(first.game.points))

    second = replace(second, game=played_out(second.game))
    totals = map(sum, zip(second.game.points, reversed(first.game.points), strict=True))
    assert (second.match_score.points, second.leads_to_game_two) == (tuple(totals), False)
    assert waiting_room.rematch_of(second, "ann", {}).match == Match()


def test_resigning_ends_the_game_at_once_and_a_removal_ends_the_match():
    resigned = absences.resign(game_one(), "ben")
    assert (resigned.is_over, resigned.leads_to_game_two) == (True, True)
    voided = hosting.remove(game_one(), "ann", 1)
    assert (voided.match_score.decided_by, voided.leads_to_game_two) == ("removal", False)


@pytest.mark.parametrize(
    ("turn_seconds", "ended", "wait"), [(60, 400, 600), (60, 399, DAY), (3 * DAY, 400, 3 * DAY)]
)
def test_whoever_does_not_come_to_game_two_can_be_made_to_forfeit_it(turn_seconds, ended, wait):
    room = invited(turn_seconds=turn_seconds, decided_at=ended)
    for who, now in (("ann", 999 + wait), ("ben", 1000 + wait)):
        with pytest.raises(Refused, match="has run out"):
            game_two.claim_forfeit(room, who, now)
    with pytest.raises(NotAllowed):
        game_two.claim_forfeit(room, "cy", 1000 + wait)
    over = game_two.claim_forfeit(room, "ann", 1000 + wait)
    assert (over.is_over, over.result.no_shows, over.result.is_rated) == (True, (0,), False)
    assert (over.match_score.wins, over.match_score.winner) == ((0, 2), 1)
    assert game_two.claim_forfeit(over, "ann", 1000 + wait) is over


def test_leaving_before_game_two_resigns_it_and_a_deleted_player_forfeits_it():
    for who, wins, winner in (("ben", (0, 2), "ann"), ("ann", (1, 1), "ben")):
        over = absences.leave(invited(), who)
        assert (over.is_over, over.match_score.wins) == (True, wins)
        assert over.seats[over.match_score.winner].holder == winner
    first = absences.resign(game_one(), "ann")
    first = first.with_seat(Seat(1, holder="erased-1"))
    over = game_two.table_after(first, "ann", {}, 0)
    assert over.seats[over.match_score.winner].holder == "ann"


def test_a_match_keeps_its_two_people_and_its_terms():
    room, first = invited(), table_for("ann", "open", match=Match())
    terms = {"turn_seconds": 0, "is_listed": False, "is_match": True}
    for change in (
        lambda: table_for("ann", "easy", match=Match()),
        lambda: waiting_room.add_bot(first, "ann", 1, "easy"),
        lambda: waiting_room.start(first, "ann", "easy"),
        lambda: waiting_room.change_terms(first, "ann", frozen_game(3), **terms),
        lambda: waiting_room.change_terms(room, "ann", frozen_game(2), **terms),
        lambda: hosting.remove(room, "ann", 1),
        lambda: waiting_room.sit(room, "cy", "Cy", None),
    ):
        with pytest.raises(Refused, match=r"match|Every seat"):
            change()


def test_the_score_sheet_says_which_game_was_won_since_the_match_may_go_the_other_way():
    won = idle_until(blank_game(c0={"main": [when("game_end", points=5)]}), 7)
    for match, number in ((Match(), 1), (invited().match, 2)):
        table = replace(game_one(), game=won, match=match)
        assert score_sheet(table, None, NAMES, ENGLISH)["title"] == f"Ann won game {number}"
