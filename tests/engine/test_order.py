"""The order of steps inside a move, where digital editions often go wrong."""

import pytest
from packs import blank_game, idle_until, play, player, slot, when

from ageofciv import IllegalMove


def test_a_slot_counts_after_paying_and_without_its_target():
    slots = [slot(coins=1, per="coin"), slot(gain={"points": 10, "tech": 1}, per="tech")]
    assert (
        player(play(blank_game(c0={"main": slots}), "rise c0, place c0, place c0.2 t11"))["points"]
        == 2
    )


def test_a_slots_own_gain_cannot_pay_for_it():
    game = blank_game(c0={"main": [slot(gain={"coins": 5, "wonder": 1})]}, w0={"coins": 4})
    with pytest.raises(IllegalMove, match="needs 4 coins; you have 3"):
        play(game, "rise c0, place c0 w0")


@pytest.mark.parametrize(("discount", "left"), [(1, 1), (9, 3), (0, 0)])
def test_a_discount_applies_once_and_never_pays(discount, left):
    main = [slot(coins=1, gain={"wonder": 1}), {"discount": "build", "coins": discount}]
    game = blank_game(c0={"main": main}, w0={"coins": 2})
    assert player(play(game, "rise c0, place c0 w0"))["coins"] == left


def test_a_discount_needs_a_target_of_its_kind():
    game = blank_game(
        c0={"workers": 3, "main": [{"discount": "research", "coins": 5}]}, w0={"coins": 1}
    )
    assert player(play(game, "rise c0, place work.3, place build w0"))["coins"] == 0


def test_a_new_card_misses_its_own_arrival_but_counts_itself():
    new = [when("research", points=50), when("gained", "shield", points=1), {"shields": 2}]
    game = blank_game(c0={"main": [when("research", "tech", points=10)]}, t11={"abilities": new})
    assert player(play(game, "rise c0, place research t11"))["points"] == 12
    assert player(play(game, "place research.2 t21"))["points"] == 12 + 20 + 50


def test_decline_sees_the_old_main_and_not_the_new_card_and_happens_once():
    old = {
        "main": [{"shields": 3}],
        "legacy": [when("decline", "shield", points=1), when("decline", "civ", points=10)],
    }
    game = blank_game(c0=old, c2={"main": [{"shields": 9}]})
    assert player(play(idle_until(game, 2, 0), "rise c2"))["points"] == 13
    assert player(play(idle_until(game, 3, 0), "rise c3"))["points"] == 13


def test_a_loss_is_no_cost_and_workers_are_lost_from_the_hand_only():
    game = blank_game(c0={"main": [slot(gain={"coins": -9, "points": -9, "workers": -4})]})
    after = player(play(game, "rise c0, place c0"))
    assert [after[key] for key in ("coins", "points", "workers", "hand")] == [0, 0, 1, 0]


def test_coins_and_points_stop_at_9999():
    game = blank_game(c0={"main": [when("turn_end", "coin", coins=99, points=99)]})
    rich = player(idle_until(game, 7))
    assert (rich["coins"], rich["points"]) == (9999, 9999)


def test_immunity_keeps_the_worker_but_the_war_is_still_lost():
    game = blank_game(
        a3={"war": True}, c0={"main": [{"immune": "war"}, when("war_lost", points=2)]}
    )
    spared = player(idle_until(game, 2))
    assert (spared["workers"], spared["points"]) == (2, 2)


def test_rest_triggers_count_the_rests_own_gain():
    game = blank_game(
        c0={"main": [when("rest", "coin", points=1), when("rest", "worker", points=10)]}
    )
    assert player(play(game, "rise c0, rest"))["points"] == 35
