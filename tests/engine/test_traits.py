"""The engine's index of what each player holds agrees with the cards themselves."""

import pytest
from packs import blank_game, play, slot, when

from ageofciv import IllegalMove
from ageofciv.engine import constants as c


def test_every_timing_and_static_has_a_trait_of_its_own():
    numbers = {name: value for name, value in vars(c).items() if name.isupper()}
    timings = [value for name, value in numbers.items() if name.startswith("ON_")]
    assert sorted(timings) == [1 << bit for bit in range(c.TIMINGS)]
    names = list(numbers)
    statics = names[names.index("MORE_SHIELDS") : names.index("FIRST_STATIC")]
    assert [numbers[name] - c.FIRST_STATIC for name in statics] == list(range(c.STATICS))
    assert c.TRAITS <= 64
    assert c.MAX_HELD < 64


def test_later_cards_keep_their_abilities_when_an_earlier_one_is_let_go():
    game = blank_game(
        c0={"main": [when("turn_end", points=9)], "legacy": [when("turn_end", coins=1)]},
        t11={"abilities": [when("turn_end", points=2), slot(coins=5)]},
    )
    play(game, "rise c0, place research t11, end, rise c1, end, pass, end")
    points, coins = game.points[0], game.view()["players"][0]["coins"]
    play(game, "rise c2")
    assert "place t11" in game.legal_moves()
    bonus = game.view()["players"][0]["coins"] - coins
    play(game, "end")
    assert game.points[0] == points + 2
    assert game.view()["players"][0]["coins"] == coins + bonus + 1


def test_an_occupied_slot_stays_shut_when_a_card_makes_slots_cheaper():
    main = [*[{"change_slots": {"workers": -3}}] * 2, slot(coins=1)]
    game = play(blank_game(c0={"main": main, "workers": 4}), "rise c0")
    before = game.legal_moves()
    play(game, "place c0")
    assert set(game.legal_moves()) == set(before) - {"place c0", "rest"}
    with pytest.raises(IllegalMove, match="already"):
        game.play("place c0")
