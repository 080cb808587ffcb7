"""The parts of format 2, alone and combined. `test_example_pack.py` plays one card of each."""

import json
import pickle

import pytest
from packs import blank_data, blank_game, column, counts, idle_until, play, player, slot, when

from ageofciv import Game, IllegalMove, bot
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.verbs.counts import THINGS, WHOSE
from ageofciv.game.history import unforeseen


def holding(*abilities, players=2, **cards):
    """Seat 0 has risen with these, and 4 workers."""
    return play(blank_game(players, c0={"main": list(abilities), "workers": 4}, **cards), "rise c0")


def free(pay=None, **gain):
    return {"free_action": pay or {}, "gain": gain}


def counted(count):
    """What seat 0 counts in one position, where no two things have the same numbers."""
    meter = free(points=1) | {"per": count}
    game = blank_game(
        4,
        c0={"main": [meter, when("gained", tokens=7, points=20)], "workers": 4, "region": "europe"},
        c1={"main": [{"shields": 9}], "region": "europe"},
        c2={"main": [when("gained", coins=20)]},
        c4={"region": "africa", "legacy": [{"shields": 5}]},
        a3={"war": True},
    )
    play(game, "rise c0, place research t11, place research.2 t12, place research.3 t13")
    play(game, "place build w0, end, rise c1, place build w1, place build.2 w2, end")
    play(
        game, "rise c2, place build w3, end, rise c3, end, pass, end, annex c4, place research t21"
    )
    before = player(game)["points"]
    return player(play(game, "use c0"))["points"] - before


EACH_THING = {
    "shield": 5,
    "tech": 4,
    "wonder": 1,
    "civ": 2,
    "worker": 4,
    "coin": 7,
    "point": 20,
    "token": 7,
    "weaker_rival": 2,
    "stronger_rival": 1,
    "rival": 3,
    "full_column": 1,
    "region": 2,
    "war_won": 0,
    "war_lost": 1,
    "round": 2,
}
EACH_OWNER = {
    "own": 7,
    "rivals": 35,
    "everyone": 42,
    "top_rival": 25,
    "bottom_rival": 4,
    "next_rival": 4,
    "previous_rival": 6,
    "lead": 0,
    "lag": 18,
}


def test_every_thing_and_every_owner_is_counted():
    assert {thing: counted(thing) for thing in THINGS} == EACH_THING
    assert {whose: counted({"of": "coin", "whose": whose}) for whose in WHOSE} == EACH_OWNER


@pytest.mark.parametrize(
    ("count", "number"),
    [
        ({"of": "tech", "whose": "lead"}, 4),
        ({"of": "tech", "column": 1}, 3),
        ({"of": "tech", "row": 1}, 2),
        ({"of": "civ", "region": "europe", "whose": "everyone"}, 2),
        ({"of": ["tech", "civ", "token"]}, 2),
    ],
)
def test_a_count_can_be_narrowed(count, number):
    assert counted(count) == number


def test_all_conditions_must_hold():
    tests = [
        {"at_least": 1, "of": "tech"},
        {"at_most": 0, "of": {"of": "wonder", "whose": "rivals"}},
    ]
    game = holding({"shields": 3, "if": tests})
    assert player(game)["shields"] == 0
    assert player(play(game, "place research t11"))["shields"] == 3
    assert player(play(game, "end, rise c1, place build w0"))["shields"] == 0


def test_shields_that_count_shields_see_only_the_plain_ones():
    assert player(holding({"shields": 2}, {"shields": 3, "per": "shield"}))["shields"] == 8


def test_a_discount_grows_with_a_count():
    game = holding({"discount": "build", "coins": 2, "per": "tech"}, w0={"coins": 6})
    assert "place build w0" not in play(game, "place research t11").legal_moves()
    assert player(play(game, "place research.2 t21, place build w0"))["coins"] == 1


def test_slots_take_other_workers_and_coins():
    game = holding({"change_slots": {"workers": -3, "coins": -1}, "action": "work"})
    assert counts(play(game, "place work.3"), "hand", "coins") == [3, 2]
    game = holding({"change_slots": {"workers": 1, "coins": 1}, "kind": "red"})
    assert counts(play(game, "place work.2, place work, end"), "workers", "coins") == [2, 2]


def test_tokens_are_paid_and_stay_with_a_declined_civilization():
    legacy = [slot(pay={"tokens": 2}, gain={"points": 5})]
    game = play(blank_game(c0={"main": [when("turn_end", tokens=1)], "legacy": legacy}), "rise c0")
    with pytest.raises(IllegalMove, match="needs 2 tokens; it has 0"):
        game.play("place c0")
    play(idle_until(game, 4, 0), "rise c2, place c0")
    assert (player(game)["points"], game.view()["tokens"][0]) == (5, {"c0": 1})


def test_tokens_that_come_at_a_moment_are_not_counted_at_it():
    game = holding(when("turn_end", tokens=1), when("turn_end", "token", points=1))
    assert player(play(game, "end"))["points"] == 0


@pytest.mark.parametrize(
    ("who", "coins"),
    [
        ("each", [9, 2, 3, 4]),
        ("weaker", [7, 4, 3, 4]),
        ("stronger", [5, 2, 5, 6]),
        ("ahead", [5, 4, 3, 6]),
        ("richest", [5, 4, 5, 4]),
        ("winning", [5, 4, 3, 6]),
        ("next", [5, 2, 5, 6]),
        ("previous", [5, 4, 5, 4]),
    ],
)
def test_a_theft_takes_from_the_rivals_that_it_names(who, coins):
    rivals = {"c1": {"main": [{"shields": 2}]}, "c2": {"main": [when("gained", points=1)]}}
    game = holding({"shields": 1}, free(steal={"who": who, "coins": 2}), players=4, **rivals)
    assert column(play(idle_until(game, 2, 0), "pass, use c0"), "coins") == coins


def test_a_rival_is_chosen_only_where_there_are_several():
    ability = free(rivals={"who": "chosen", "coins": -2})
    assert column(play(holding(ability), "use c0"), "coins") == [3, 1]
    game = play(holding(ability, players=3), "use c0")
    assert game.legal_moves() == ["rival 1", "rival 2"]
    assert column(play(game, "rival 2"), "coins") == [3, 3, 1]


def test_a_theft_takes_no_more_than_there_is():
    game = play(holding(free(steal={"coins": 9, "points": 9})), "use c0")
    assert (column(game, "coins"), column(game, "points")) == ([6, 0], [0, 0])


def test_an_offer_can_be_declined_and_is_spent_only_when_accepted():
    offer = when("place", points=4) | {"pay": {"coins": 1}, "once": True}
    game = play(holding(offer), "place a0")
    assert game.legal_moves() == ["option 1", "skip"]
    play(game, "skip, place a1, option 1, place a2")
    assert counts(game, "points", "coins") == [7, 2]
    assert not game.view()["deciding"]


def test_an_option_needs_its_condition_and_its_price():
    options = [
        {"gain": {"points": 9}, "pay": {"coins": 4}},
        {"gain": {"points": 1}, "if": {"round": 2}},
        {"gain": {"wonder": 1}, "free": True},
    ]
    game = play(holding({"slot": "white", "one_of": options}, w1={"coins": 50}), "place c0")
    assert game.legal_moves() == ["option 3"]
    assert counts(play(game, "option 3, pick w1"), "wonders", "coins") == [["w1"], 3]


def test_a_decision_from_a_rivals_turn_waits_until_after_the_players_dawn():
    game = holding({"when": "rest", "by": "rival", "one_of": [{"coins": 1}, {"points": 1}]})
    play(game, "end, rise c1, rest")
    assert (game.view()["seat"], game.view()["pending"]) == (1, [["c0"], []])
    assert "pass" in play(game, "pass, end").legal_moves()
    assert play(game, "pass").legal_moves() == ["option 1", "option 2"]


def test_a_decision_at_the_end_of_a_turn_comes_before_the_exchanges():
    choice = {"when": "turn_end", "one_of": [{"coins": 6}, {"points": 1}]}
    game = play(holding(choice, {"exchange": {"coins": 9}, "gain": {"points": 5}}), "end")
    assert play(game.copy(), "option 2").view()["seat"] == 1
    assert player(play(game, "option 1, choose c0"))["points"] == 5


def test_after_the_last_turn_the_option_with_the_most_points_is_taken():
    options = [{"coins": 9}, {"gain": {"points": 1}, "per": "coin"}, {"points": 2}]
    game = idle_until(holding({"when": "game_end", "one_of": options}), 7)
    assert counts(game, "points", "coins") == [3, 3]


def test_a_trigger_can_answer_anyone_once_a_turn():
    game = holding(when("place", coins=1) | {"by": "anyone", "kind": "action", "once_a_turn": True})
    play(game, "place a0, place a1, end, rise c1, place work, place a0")
    assert player(game)["coins"] == 5


def test_a_borrowed_slot_takes_its_coins_and_no_worker():
    rival = {"main": [slot(coins=2, gain={"tech": 1})]}
    game = play(idle_until(holding(free(borrow="rival"), c1=rival), 2, 0), "pass, use c0")
    assert game.legal_moves() == ["slot c1", "skip"]
    assert counts(play(game, "slot c1, pick t21"), "techs", "coins", "hand") == [["t21"], 1, 4]
    assert player(play(holding(free(borrow="action")), "use c0, slot a7"))["points"] == 1


def test_only_its_claimant_can_build_a_reserved_wonder():
    game = play(holding(free(reserve=1)), "use c0, pick w2, place build w0, end, rise c1")
    with pytest.raises(IllegalMove, match="reserved W2"):
        game.play("place build w2")
    assert game.view()["reserved"] == {"w2": 0}
    assert "place build w2" in play(idle_until(game, 2, 0), "pass").legal_moves()


def test_a_card_can_annex_from_the_market_while_there_is_room():
    game = play(holding(free(civ=1)), "use c0, annex c3, use c0, annex c6")
    assert player(game)["civs"] == ["c0", "c3", "c6"]
    assert "use c0" not in game.legal_moves()


def test_more_workers_go_when_their_limit_does():
    game = play(holding({"limit": {"workers": 1}}, c2={"workers": 4}), "rest")
    assert player(game)["workers"] == 5
    assert player(play(idle_until(game, 2, 0), "rise c2, rest"))["workers"] == 4


def test_a_higher_limit_never_takes_a_card_that_a_rival_is_owed():
    game = holding({"limit": {"civs": 2}}, free(civ=1), players=4)
    play(game, "use c0, annex c1, use c0, annex c2")
    assert "use c0" not in game.legal_moves()


def test_a_slot_opens_and_closes_with_the_condition_of_its_further_use():
    again = {"change_slots": {"uses": 1}, "action": "work", "if": {"at_least": 4, "of": "coin"}}
    game = play(holding(again, free(coins=1), free({"coins": 1}, points=1)), "place work")
    for move, is_open in [("place a0", False), ("use c0", True), ("use c0.2", False)]:
        assert ("place work" in play(game, move).legal_moves()) == is_open


def test_a_declined_main_takes_its_statics_and_its_watching_with_it():
    watcher = when("rest", points=1) | {"by": "rival"}
    game = play(holding({"shields": 1, "per": "civ"}, watcher), "end, rise c1, rest")
    assert counts(game, "shields", "points") == [1, 1]
    play(idle_until(game, 2, 0), "rise c2, end")
    assert counts(play(idle_until(game, 3, 1), "pass, rest"), "shields", "points") == [0, 1]


def test_a_wonders_slot_opens_as_soon_as_it_is_built():
    game = holding(when("place", coins=1) | {"kind": "wonder"}, w0={"abilities": [slot()]})
    assert counts(play(game, "place build w0, place w0"), "points", "coins") == [1, 4]


@pytest.mark.parametrize(
    ("ability", "points"), [(free(points=1), 48), (slot(gain={"points": 1, "recall": "any"}), 65)]
)
def test_an_endless_gain_ends(ability, points):
    game = holding(ability)
    while own := [move for move in game.legal_moves() if move.endswith(" c0")]:
        game.play(own[0])
    assert player(game)["points"] == points


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_bot_takes_the_better_option(level):
    game = holding({"slot": "white", "one_of": [{"coins": 1}, {"points": 9}]})
    chooser = bot(level, 1, **({"iterations": 60} if level == "hard" else {}))
    while game.view()["seat"] == 0:
        game.play(chooser.choose(game))
    assert player(game)["points"] >= 9


def test_a_pack_sets_the_starting_coins():
    pack = pack_from_data(blank_data() | {"starting_coins": 7}, "test")
    assert column(Game(2, 1, pack), "coins") == [7, 7]


@pytest.mark.parametrize(
    ("direction", "coins"),
    [
        ("counter-clockwise", [[4, 3], [5, 5, 3], [5, 6, 6, 3]]),
        ("clockwise", [[4, 3], [4, 3, 3], [4, 4, 3, 3]]),
    ],
)
def test_r2_starting_coins_by_seat_also_in_a_record(direction, coins):
    options = {"start_token": direction, "starting_coins": "by_seat"}
    records = [blank_game(players, options=options).record() for players in (2, 3, 4)]
    assert [column(Game.from_record(each), "coins") for each in records] == coins


@pytest.mark.parametrize(
    ("direction", "seats"), [("counter-clockwise", [2, 1, 0]), ("clockwise", [1, 2, 0])]
)
def test_the_start_token_goes_either_way_also_in_a_record(direction, seats):
    game = blank_game(3, options={"start_token": direction})
    assert [idle_until(game, n).view()["seat"] for n in (2, 3, 4)] == seats
    for again in (
        Game.from_record(json.loads(json.dumps(game.record()))),
        pickle.loads(pickle.dumps(game)),
    ):
        assert again.view() == game.view()
        assert again.state.rules == game.record()["rules"] == 2


def test_a_count_can_be_capped():
    assert (
        player(play(holding(free(points=2) | {"per": "coin", "up_to": 2}), "use c0"))["points"] == 4
    )


def test_a_trigger_can_act_on_the_rival_who_moved():
    toll = when("build", steal={"who": "mover", "coins": 2}) | {"by": "rival"}
    game = play(holding(toll, players=3), "end, rise c1, end, rise c2, place build w0")
    assert column(game, "coins") == [5, 4, 3]


def test_an_offer_counts_at_its_moment():
    offer = when("war_won", "shield", points=1) | {"may": True}
    game = holding(when("gained", shields=3), offer, a3={"war": True})
    assert player(play(idle_until(game, 2, 0), "pass, option 1"))["points"] == 3


def test_an_offer_once_a_turn_comes_in_each_rivals_turn():
    offer = when("rest", points=1) | {"by": "rival", "may": True, "once_a_turn": True}
    game = play(holding(offer, players=3), "end, rise c1, rest, rise c2, rest, pass, rest")
    assert player(play(game, "pass, option 1, option 1, option 1"))["points"] == 3


def test_what_gives_only_a_decision_needs_something_that_the_player_can_still_pay_for():
    dear = {"t11": {"coins": 3}, "t21": {"coins": 3}}
    assert "use c0" not in holding(free({"coins": 2}, tech=1), **dear).legal_moves()
    game = holding(when("gained", points=3, recall="any") | {"may": True})
    assert player(play(game, "option 1"))["points"] == 3


@pytest.mark.parametrize("amounts", [(1, 9), (9, 1)])
def test_the_last_offers_are_taken_best_first(amounts):
    offers = [when("game_end", points=n) | {"pay": {"coins": 3}} for n in amounts]
    assert player(idle_until(holding(*offers), 7))["points"] == 9


def test_the_last_offers_are_counted_before_anyone_gains():
    offer = when("game_end", {"of": "point", "whose": "rivals"}, points=1) | {"may": True}
    card = {"main": [when("gained", points=5), offer]}
    assert column(idle_until(blank_game(c0=card, c1=card), 7), "points") == [10, 10]


def test_a_last_theft_is_from_the_rival_with_the_most_points():
    options = [{"points": 1}, {"steal": {"who": "chosen", "points": 5}}]
    rival = {"main": [when("gained", points=9)]}
    game = holding({"when": "game_end", "one_of": options}, players=3, c2=rival)
    assert column(idle_until(game, 7), "points") == [5, 0, 4]


def test_a_red_slot_is_spared_by_what_comes_back_soonest():
    spares = [{"red_as_white": True, "once_a_turn": True}, {"red_as_white": True, "once": True}]
    for abilities in (spares, spares[::-1]):
        assert play(holding(*abilities), "place work.2").view()["spent"] == [[], []]


def test_a_copied_main_keeps_its_tokens_when_its_legacy_is_copied_too():
    rival = {"main": [when("gained", tokens=3)]}
    game = idle_until(holding(free(copy="main"), free(copy="legacy"), c1=rival), 2, 0)
    assert play(game, "pass, use c0, pick c1, use c0.2, pick c1").view()["tokens"][0] == {"c1": 3}


def test_a_turn_that_takes_the_card_that_it_revealed_can_be_looked_back_on():
    game = blank_game(c0={"main": [when("gained", civ=1)]})
    start = game.copy().state
    play(game, "rise c0, annex c5, end")
    assert unforeseen(start, game.codes).market == [*game.state.market[:4], 0]


def test_borrowing_is_no_placement():
    game = play(holding(free(borrow="action"), when("place", coins=5)), "use c0, slot a0")
    assert counts(game, "points", "coins", "hand") == [1, 3, 4]
    assert {"place a0", "rest"} <= set(game.legal_moves())


@pytest.mark.parametrize(
    ("ability", "moves"),
    [(slot(gain={"tech": 1}), "place c0 t11"), (free(tech=1), "use c0, pick t11")],
)
def test_a_free_target_still_pays_a_surcharge(ability, moves):
    surcharge = {"discount": "research", "coins": -2}
    game = holding(ability | {"free": True}, surcharge, t11={"coins": 9})
    assert counts(play(game, moves), "coins") == [1]


@pytest.mark.parametrize("verb", ["recall", "reopen"])
def test_recall_and_reopen_go_by_the_printed_colour(verb):
    game = holding(free(**{verb: "white"}), free(**{verb: "red"}), {"red_as_white": True})
    moves = play(game, "place work.2").legal_moves()
    assert [move for move in moves if move.startswith("use")] == ["use c0.2"]


@pytest.mark.parametrize(("first", "second"), [("w0", "w1"), ("w1", "w0")])
def test_decisions_of_one_moment_queue_in_the_order_in_which_the_cards_were_taken(first, second):
    def offer(moment, points):
        return when(moment, points=points) | {"may": True}

    worth = {"w0": 10, "w1": 20}
    cards = {name: {"abilities": [offer("research", n)]} for name, n in worth.items()}
    new = {"abilities": [offer("gained", 3)]}
    game = holding(offer("research", 2), offer("research", 1), t11=new, **cards)
    play(game, f"place build {first}, place build.2 {second}, place research t11")
    totals = [player(play(game, "option 1"))["points"] for _ in range(5)]
    assert totals == [3, 5, 6, 6 + worth[first], 36]


def test_as_often_as_you_like_stops_at_48_and_decisions_count():
    plain = play(holding(free(points=1)), ", ".join(["use c0"] * 48))
    either = {"free_action": {}, "one_of": [{"points": 1}, {"coins": 1}]}
    chosen = play(holding(either), ", ".join(["use c0, option 1"] * 24))
    for game in (plain, chosen):
        with pytest.raises(IllegalMove, match="as many free actions as one turn allows"):
            game.play("use c0")


def test_the_old_leaders_main_is_gone_before_a_rise_triggers_and_its_legacy_is_not():
    old = {"main": [when("rise", points=10)], "legacy": [when("rise", points=1)]}
    game = idle_until(play(blank_game(c0=old), "rise c0"), 2, 0)
    assert player(play(game, "rise c2"))["points"] == 1
