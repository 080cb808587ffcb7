"""One test for each numbered rule, and for each ruling."""

import pytest
from packs import BOTH, blank_game, column, counts, idle_until, play, player, slot, when

from ageofciv import Game, IllegalMove


def market(game):
    return [(card["id"], card["coins"]) for card in game.view()["market"]]


def slots(game):
    return {move.split()[1] for move in game.legal_moves() if move.startswith("place")}


def refused(game, move, why):
    with pytest.raises(IllegalMove, match=why):
        game.play(move)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_s1_six_rounds_for_two_to_four(players):
    moves = idle_until(blank_game(players), 7).record()["moves"]
    assert moves.count("end") == 6 * players


@pytest.mark.parametrize("players", [2, 3, 4])
def test_s2_wonders_are_players_plus_three_and_never_replaced(players):
    assert len(Game(players).view()["wonders"]) == players + 3
    game = play(blank_game(), "rise c0, place build w1")
    assert idle_until(game, 3).view()["wonders"] == ["w0", "w2", "w3", "w4"]


def test_s3_the_market_has_five():
    assert market(blank_game()) == [(f"c{n}", 0) for n in range(5)]


def test_s4_the_tile_starts_above_cards_one_to_three():
    game = play(blank_game(), "rise c0")
    assert len(game.view()["actions"]) == 8
    assert {name for name in slots(game) if name[0] == "a"} == {"a0", "a1", "a2"}


def test_s5_three_coins_and_nothing_else():
    start = player(Game(2))
    assert (start["coins"], start["points"], start["workers"], start["techs"]) == (3, 0, 0, [])


def test_t1_round_one_takes_a_card_and_pays_the_others():
    game = blank_game(c1={"workers": 3})
    assert game.legal_moves() == [f"rise c{n}" for n in range(5)]
    refused(game, "pass", "round 1")
    refused(game, "annex c0", "round 1")
    game.play("rise c1")
    assert market(game) == [("c0", 1), ("c2", 1), ("c3", 1), ("c4", 1), ("c5", 0)]
    assert player(game)["workers"] == 3
    assert player(play(game, "end, rise c2"), 1)["coins"] == 4


def test_t2_the_leader_gives_both_and_others_their_legacy():
    both = {"main": [{"shields": 10}], "legacy": [{"shields": 1}]}
    game = play(blank_game(c0=both, c2=both), "rise c0")
    assert player(game)["shields"] == 11
    assert player(play(idle_until(game, 2, 0), "annex c2"))["shields"] == 12
    assert player(play(idle_until(game, 3, 0), "rise c3"))["shields"] == 2


@pytest.mark.parametrize(
    ("move", "workers", "coins", "leader"),
    [("rise c2", 1, 5, "c2"), ("annex c2", 3, 5, "c0"), ("pass", 2, 3, "c0")],
)
def test_t3_rise_annex_or_pass(move, workers, coins, leader):
    game = play(idle_until(blank_game(c2={"workers": 1}), 2, 0), move)
    assert counts(game, "workers", "coins", "leader") == [workers, coins, leader]
    assert market(game)[-1] == ("c6" if move == "pass" else "c7", 0)


def test_t4_three_civilizations_at_most():
    game = play(idle_until(blank_game(), 2, 0), "annex c2")
    play(idle_until(game, 3, 0), "rise c3")
    assert idle_until(game, 4, 0).legal_moves() == ["pass"]
    refused(game, "annex c4", "no more civilizations")


@pytest.mark.parametrize("moves", ["annex c2", "pass, rest", "pass, place a1"])
def test_t5_four_workers_at_most_on_every_path(moves):
    game = blank_game(c0={"workers": 4}, a1={"abilities": [slot(gain={"workers": 3})]})
    assert player(play(idle_until(game, 2, 0), moves))["workers"] == 4


def test_t6_a_placement_takes_its_workers_and_coins_and_occupies_the_slot():
    game = play(blank_game(c0={"workers": 4}), "rise c0, place work.3")
    assert counts(game, "hand", "workers", "coins") == [2, 4, 1]
    assert game.view()["used"] == ["work.3"]
    refused(game, "place work.3", "occupied")
    refused(play(game, "place a0, place a1"), "place a2", "needs 1 worker; you have 0")


def test_t7_open_slots():
    two = {"main": [slot()], "legacy": [slot()]}
    game = play(blank_game(c0=two, c1=two, t11={"abilities": [slot()]}), "rise c0")
    assert {name for name in slots(game) if name[0] in "act"} == {"a0", "a1", "a2", "c0", "c0.2"}
    refused(game, "place a3", "not under the tile")
    refused(game, "place c1", "do not have")
    refused(game, "place t11", "do not have")


def test_t8_workers_may_be_left_unused():
    assert play(blank_game(), "rise c0, place work, end").view()["seat"] == 1


def test_t9_research_follows_any_one_arrow():
    board = {"t22": {"from": ["t11", "t21"], "abilities": [{"shields": 2}]}}
    game = play(blank_game(c0={"workers": 4}, **board), "rise c0")
    refused(game, "place research t22", "needs your cube on T11 or T21")
    play(game, "place research t11, place research.2 t22")
    assert (player(game)["techs"], player(game)["shields"]) == (["t11", "t22"], 2)
    refused(game, "place research.3 t11", "already have")


def test_t10_rest():
    rested = player(play(blank_game(), "rise c0, rest"))
    assert (rested["coins"], rested["workers"]) == (5, 3)


def test_t11_red_slots_keep_their_workers():
    game = play(blank_game(), "rise c0, place work, place work.2")
    assert player(game)["workers"] == 2
    assert player(play(game, "end"))["hand"] == 1


def test_t12_end_of_turn_abilities_come_after_the_workers_leave():
    game = blank_game(c0={"workers": 3, "main": [when("turn_end", "worker", points=10)]})
    assert player(play(game, "rise c0, place work.2, end"))["points"] == 21
    assert game.view()["seat"] == 1


def test_e1_the_token_passes_counter_clockwise():
    game = blank_game(4)
    assert [idle_until(game, n).view()["start_seat"] for n in range(1, 8)] == [0, 3, 2, 1, 0, 3, 3]


def test_e2_the_tile_moves_right():
    game = blank_game()
    for n in range(2, 7):
        open_cards = {name for name in slots(play(idle_until(game, n), "pass")) if name[0] == "a"}
        assert open_cards == {f"a{n - 1}", f"a{n}", f"a{n + 1}"}


def test_e3_the_fewest_shields_lose_a_worker():
    game = blank_game(3, a3={"war": True}, c1={"main": [{"shields": 1}]})
    assert column(idle_until(game, 2), "workers") == [1, 2, 1]
    assert column(idle_until(game, 7), "workers") == [1, 2, 1]


def test_e4_a_plague_takes_a_worker_from_all_but_the_immune():
    game = blank_game(3, a7={"plague": True}, c2={"main": [{"immune": "plague"}]})
    assert column(idle_until(game, 5), "workers") == [2, 2, 2]
    assert column(idle_until(game, 6), "workers") == [1, 1, 2]


@pytest.mark.parametrize(
    ("first", "winner"),
    [
        ({"points": 1, "workers": -2, "coins": -3}, 0),
        ({"workers": 1, "coins": -3}, 0),
        ({"workers": -1, "coins": 9}, 1),
        ({"coins": 2}, 0),
        ({}, 1),
    ],
)
def test_g1_points_then_workers_then_coins(first, winner):
    game = blank_game(c0={"main": [when("game_end", **first)]})
    assert game.view()["winners"] == []
    assert idle_until(game, 7).view()["winners"] == [winner]


def test_w1_events_take_effect_after_rounds_three_four_and_five():
    events = {f"e{n}": {"abilities": [when("gained", points=10 * n + 1)]} for n in range(3)}
    game = blank_game(expansions=["world-change"], **events)
    assert [column(idle_until(game, n), "points") for n in (3, 4, 5, 6)] == [
        [p, p] for p in (0, 1, 12, 33)
    ]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_i1_tiles_are_players_plus_one(players):
    assert len(Game(players, expansions=BOTH).view()["innovations"]) == players + 1
    assert Game(players).view()["innovations"] == []


def test_i2_one_tile_a_game_for_one_coin():
    game = play(blank_game(expansions=BOTH), "rise c0, buy i1")
    assert (player(game)["coins"], game.view()["innovations"]) == (2, ["i0", "i2"])
    refused(game, "buy i0", "only one")
    refused(play(game, "end, rise c1"), "buy i1", "not on offer")


@pytest.mark.parametrize("tech", ["t11", "t12"])
def test_i3_no_tile_for_a_column_with_a_cube(tech):
    game = blank_game(expansions=BOTH, t12={"from": ["t21"]})
    play(game, "rise c0, place research t21")
    assert "buy i0" in game.legal_moves()
    refused(play(game, f"place research.2 {tech}"), "buy i0", "cube in the column")


def test_i4_the_tile_covers_the_bottom_and_middle_for_its_buyer():
    tile = {"bottom": [{"shields": 1}, slot(), slot()], "middle": [{"shields": 2}]}
    techs = {f"t1{row}": {"abilities": [{"shields": 20}]} for row in (1, 2, 3)}
    game = blank_game(expansions=BOTH, i0=tile, c0={"workers": 4}, **techs)
    play(game, "rise c0, buy i0, place research t11, place research.2 t12, place research.3 t13")
    assert {"t11", "t11.2"} <= slots(game)
    assert column(play(game, "end, rise c1, place research t11"), "shields") == [23, 20]


@pytest.mark.parametrize(
    ("option", "move", "coins"),
    [
        ("first_round", "annex c2", 2),
        ("every_round", "annex c2", 3),
        ("every_round", "rise c2", 3),
        ("every_round", "pass", 2),
    ],
)
def test_r1_bonus_coins(option, move, coins):
    game = play(idle_until(blank_game(options={"bonus_coins": option}), 2), move)
    assert dict(market(game))["c3"] == coins


def test_r2_no_seat_gets_extra_coins():
    assert column(Game(4), "coins") == [3, 3, 3, 3]


def test_r3_the_last_player_of_a_round_plays_first_in_the_next():
    game, order = blank_game(3), []
    for _ in range(9):
        order.append(game.view()["seat"])
        play(game, f"{game.legal_moves()[-1]}, end")
    assert order == [0, 1, 2, 2, 0, 1, 1, 2, 0]


def test_r4_a_slot_never_blocks_another_player():
    assert "place work.2" in play(blank_game(), "rise c0, place work.2, end, rise c1").legal_moves()


def test_r5_the_first_three_cards_bring_no_peril():
    game = blank_game(**{f"a{n}": {"war": True, "plague": True} for n in range(3)})
    assert column(idle_until(game, 7), "workers") == [2, 2]


@pytest.mark.parametrize(
    ("shields", "points"),
    [((1, 1, 1, 1), [1, 1, 1, 1]), ((2, 1, 2, 0), [10, 0, 10, 1]), ((-2, 0, -1, 0), [1, 1, 1, 1])],
)
def test_r6_who_wins_and_loses_a_war(shields, points):
    spoils = [when("war_won", points=10), when("war_lost", points=1)]
    civs = {f"c{n}": {"main": [{"shields": s}, *spoils]} for n, s in enumerate(shields)}
    assert column(idle_until(blank_game(4, a3={"war": True}, **civs), 2), "points") == points


def test_r6_war_comes_before_plague_and_is_lost_even_with_no_worker():
    civ = {"workers": 1, "main": [when("war_lost", workers=1, points=5)]}
    game = blank_game(a3={"war": True, "plague": True}, c0=civ)
    lost = player(idle_until(play(game, "rise c0, place work.2"), 2))
    assert (lost["workers"], lost["points"]) == (0, 6)


def test_r7_rest_comes_after_the_dawn_and_before_any_placement():
    game = blank_game(c0={"main": [when("turn_end", points=3)]})
    refused(game, "rest", "Dawn")
    refused(play(game.copy(), "rise c0, place work"), "rest", "after placing")
    assert (player(play(game, "rise c0, rest"))["points"], game.view()["seat"]) == (3, 1)


def test_r8_the_limit_counts_workers_on_slots_and_new_ones_can_be_placed():
    game = blank_game(c0={"workers": 3, "main": [slot("red", workers=3, gain={"workers": 3})]})
    assert counts(play(game, "rise c0, place c0"), "workers", "hand") == [4, 1]
    assert player(play(game, "place work, end"))["workers"] == 1


def test_r9_buying_needs_no_worker_gets_no_discount_and_triggers_nothing():
    main = [{"discount": "research", "coins": 1}, when("research", points=5)]
    tile = {"bottom": [when("gained", points=7)]}
    game = blank_game(expansions=BOTH, c0={"main": main}, i0=tile, t11={"coins": 2})
    refused(game, "buy i0", "Dawn")
    assert counts(play(game, "rise c0, buy i0"), "coins", "points", "hand") == [
        2,
        0,
        2,
    ]
    assert "rest" in game.legal_moves()
    assert counts(play(game, "place research t11"), "coins", "points") == [1, 12]


def test_r10_an_event_follows_the_war_and_lasts_until_the_next():
    events = {
        f"e{n}": {"abilities": [when("war_lost", coins=10 * n + 1), when("game_end", points=n + 1)]}
        for n in range(3)
    }
    game = blank_game(expansions=BOTH, **{f"a{n}": {"war": True} for n in (5, 6, 7)}, **events)
    assert game.view()["events"] == ["e0", "e1", "e2"]
    assert [player(idle_until(game, n))["coins"] for n in (4, 5, 6)] == [3, 4, 15]
    assert column(idle_until(game, 7), "points") == [3, 3]


def test_r11_a_full_tie_is_shared():
    game = blank_game(3, c0={"main": [when("gained", coins=2)]})
    assert idle_until(game, 7).view()["winners"] == [0, 2]


def test_r12_a_main_ability_stops_at_decline_and_never_starts_when_annexed():
    two = {"main": [slot(), when("gained", points=5)], "legacy": [slot()]}
    game = play(idle_until(blank_game(c0=two, c2=two), 2, 0), "annex c2")
    assert (player(game)["leader"], player(game)["points"]) == ("c0", 5)
    play(idle_until(game, 3, 0), "rise c3")
    assert {name for name in slots(game) if name[0] == "c"} == {"c0.2", "c2.2"}
    refused(game, "place c0", "only its legacy")


def test_r13_a_new_slot_can_be_used_at_once():
    game = blank_game(t11={"abilities": [slot(gain={"points": 4})]})
    assert player(play(game, "rise c0, place research t11, place t11"))["points"] == 4


@pytest.mark.parametrize("order", [1, -1])
def test_r14_one_moment_is_one_step(order):
    main = [
        when("turn_end", coins=-9),
        when("turn_end", coins=7),
        when("turn_end", "coin", points=1),
    ]
    ended = player(play(blank_game(c0={"main": main[::order]}), "rise c0, end"))
    assert (ended["coins"], ended["points"]) == (1, 3)


def test_r15_the_view_hides_the_deck_and_nothing_else():
    record = blank_game().record()
    seen = Game.from_record(record).view()
    record["deal"]["civs"][5:] = reversed(record["deal"]["civs"][5:])
    assert Game.from_record(record).view() == seen
    assert "c5" not in str(seen)
