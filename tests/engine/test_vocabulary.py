"""The abilities beyond slots, triggers and statics."""

import pytest
from packs import BOTH, blank_game, column, counts, idle_until, play, player, slot, when

from ageofciv import IllegalMove

TRADE = {"exchange": {"coins": 2}, "gain": {"points": 3}}


def leading(*main, moves="rise c0", **cards):
    return play(blank_game(c0={"workers": 4, "main": list(main)}, **cards), moves)


def refused(game, move, why):
    with pytest.raises(IllegalMove, match=why):
        game.play(move)


@pytest.mark.parametrize(
    ("awaited", "times"),
    [
        ({}, 4),
        ({"action": "work"}, 2),
        ({"action": "a1"}, 0),
        ({"kind": "red"}, 1),
        ({"kind": "white"}, 3),
        ({"kind": "permanent"}, 2),
        ({"kind": "action"}, 1),
        ({"kind": "civ"}, 1),
        ({"kind": "tech"}, 0),
    ],
)
def test_a_trigger_on_using_a_slot(awaited, times):
    game = leading(
        when("place", coins=1) | awaited,
        slot(),
        moves="rise c0, place work, place work.2, place a0, place c0",
    )
    assert player(game)["coins"] == 3 + times


def test_a_new_technology_misses_the_placement_that_took_it():
    tech = {
        "abilities": [when("place", coins=1), when("place", coins=10) | {"kind": "tech"}, slot()]
    }
    game = leading(t11=tech, moves="rise c0, place research t11")
    assert (player(game)["coins"], player(play(game, "place t11"))["coins"]) == (3, 14)


def test_triggers_on_annexing_and_passing():
    legacy = {"legacy": [when("annex", points=10), when("pass", points=1)]}
    game = play(idle_until(blank_game(c0=legacy, c2=legacy), 2, 0), "annex c2")
    assert player(game)["points"] == 10
    assert player(play(idle_until(game, 3, 0), "pass"))["points"] == 12


@pytest.mark.parametrize(
    ("test", "turns"),
    [
        ({"round": 3}, 1),
        ({"from_round": 3}, 4),
        ({"at_least": 3, "of": "coin"}, 6),
        ({"at_least": 4, "of": "coin"}, 0),
        ({"at_most": 1, "of": "point"}, 2),
        ({"most": "worker"}, 6),
        ({"most": "shield"}, 0),
        ({"fewest": "shield"}, 6),
        ({"fewest": "worker"}, 0),
    ],
)
def test_conditions(test, turns):
    assert (
        player(idle_until(leading(when("turn_end", points=1) | {"if": test}), 7))["points"] == turns
    )


def test_a_slot_is_shut_until_its_condition_is_met_before_paying():
    game = leading(slot(coins=4, **{"if": {"at_least": 4, "of": "coin"}}), slot(gain={"coins": 1}))
    refused(game, "place c0", "condition on C0")
    assert counts(play(game, "place c0.2, place c0"), "coins", "points") == [0, 1]


def test_in_a_shared_moment_no_seat_sees_anothers_gain():
    event = {
        "abilities": [
            when("gained", points=5) | {"if": {"fewest": "point"}},
            when("gained", coins=9) | {"if": {"most": "coin"}},
        ]
    }
    last = {"abilities": [when("game_end", points=1, coins=50) | {"if": {"most": "coin"}}]}
    game = idle_until(
        blank_game(3, BOTH, e0=event, e2=last, c1={"main": [when("gained", coins=1)]}), 7
    )
    assert (column(game, "points"), column(game, "coins")) == ([5, 6, 6], [3, 64, 64])


@pytest.mark.parametrize(
    ("gain", "coins"),
    [
        ({"tribute": 5}, [12, 0, 0]),
        ({"plunder": 2}, [5, 2, 5]),
        ({"plunder": 1, "tribute": 1}, [6, 2, 4]),
    ],
)
def test_taking_coins_from_rivals(gain, coins):
    game = blank_game(
        3, c0={"main": [{"shields": 1}, slot(gain=gain)]}, c2={"main": [{"shields": 1}]}
    )
    assert column(play(idle_until(game, 2, 0), "pass, place c0"), "coins") == coins


def test_counting_weaker_rivals():
    game = blank_game(
        4,
        c0={"main": [{"shields": 1}, when("game_end", "weaker_rival", points=1)]},
        c1={"main": [{"shields": 1}]},
    )
    assert player(idle_until(game, 7))["points"] == 2


@pytest.mark.parametrize(
    ("which", "left"),
    [
        ({}, 4),
        ({"action": "work"}, 3),
        ({"action": "a0"}, 2),
        ({"once": True}, 3),
        ({"if": {"round": 2}}, 2),
    ],
)
def test_a_red_slot_counts_as_white(which, left):
    game = leading(
        {"red_as_white": True, **which}, slot("red"), moves="rise c0, place work.2, place c0, end"
    )
    assert player(game)["workers"] == left


def test_a_once_a_game_pardon_is_kept_while_another_will_do():
    game = leading(
        {"red_as_white": True, "once": True},
        {"red_as_white": True, "action": "work"},
        moves="rise c0, place work.2",
    )
    assert game.view()["spent"] == [[], []]


@pytest.mark.parametrize(
    ("which", "round_number", "cards"),
    [("next", 3, "2345"), ("next", 6, "567"), ("past", 3, "01234"), ("all", 3, "01234567")],
)
def test_action_cards_outside_the_tile(which, round_number, cards):
    game = play(idle_until(leading({"open": which}), round_number, 0), "pass")
    assert "".join(move[-1] for move in game.legal_moves() if move.startswith("place a")) == cards


def test_a_free_or_out_of_order_technology():
    slots = [slot(coins=1, gain={"tech": 1}, free=True), slot(gain={"tech": 1}, any_order=True)]
    game = leading(*slots, t11={"coins": 9}, t22={"coins": 1})
    refused(game, "place c0 t22", "needs your cube")
    play(game, "place c0 t11, place c0.2 t22, place research t23")
    assert counts(game, "coins", "techs") == [1, ["t11", "t22", "t23"]]


def test_once_a_game_outlasts_a_decline():
    legacy = [slot(once=True), when("turn_end", coins=5) | {"once": True}]
    game = play(blank_game(c0={"main": [{"shields": 1}], "legacy": legacy}), "rise c0, place c0")
    play(idle_until(game, 2, 0), "rise c2")
    refused(game, "place c0", "once a game")
    assert player(idle_until(game, 7))["coins"] == 3 + 5 + 2
    assert game.view()["spent"][0] == [{"card": "c0", "list": "legacy", "index": n} for n in (0, 1)]


def test_an_exchange_is_chosen_after_the_end_of_turn_gains():
    game = leading(TRADE | {"exchange": {"coins": 4}}, when("turn_end", coins=1))
    refused(game, "choose c0", "after you end")
    play(game, "end")
    assert (game.legal_moves(), game.view()["choosing"], game.view()["seat"]) == (
        ["choose c0", "choose none"],
        True,
        0,
    )
    refused(game, "place work", "choose an exchange")
    assert counts(play(game.copy(), "choose none"), "coins", "points") == [4, 0]
    assert counts(play(game, "choose c0"), "coins", "points") == [0, 3]
    assert game.view()["seat"] == 1


def test_each_exchange_once_a_turn_in_any_order():
    sell = {"exchange": {"workers": 1, "points": 1}, "gain": {"coins": 9}}
    game = play(blank_game(c0={"main": [TRADE], "legacy": [sell]}), "rise c0, rest")
    refused(game, "choose c0.2", "needs 1 point")
    refused(play(game, "choose c0"), "choose c0", "this turn")
    assert counts(play(game, "choose c0.2"), "coins", "points", "workers") == [12, 2, 2]
    assert "choose c0" in play(idle_until(game, 2, 0), "pass, end").legal_moves()


def test_no_choice_is_asked_for_without_an_exchange_to_make():
    assert leading(TRADE | {"exchange": {"coins": 4}}, moves="rise c0, end").view()["seat"] == 1
    game = leading(TRADE | {"exchange": {}, "once": True}, moves="rise c0, end, choose c0")
    assert not play(idle_until(game, 2, 0), "pass, end").view()["choosing"]


def test_the_last_turns_exchange_comes_before_final_scoring():
    game = blank_game(c0={"main": [TRADE, when("game_end", "coin", points=10)]})
    assert not play(idle_until(game, 6, 0), "pass, end").is_over
    assert player(play(game, "choose c0"))["points"] == 13
