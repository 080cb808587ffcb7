"""The planners know what each kind of ability is worth."""

import pytest
from packs import blank_game, idle_until, play, slot, when

from ageofciv import bot

GOOD = {
    "slot": slot(gain={"points": 4}),
    "trigger": when("turn_end", points=1),
    "on a placement": when("place", points=1) | {"kind": "permanent"},
    "on an action": when("place", points=2) | {"action": "a4"},
    "on an annex": when("annex", points=3),
    "on a pass": when("pass", points=2),
    "condition": when("turn_end", points=3) | {"if": {"from_round": 5}},
    "comparison": when("game_end", points=5) | {"if": {"fewest": "shield"}},
    "tribute": when("pass", tribute=3),
    "red as white": {"red_as_white": True},
    "open": {"open": "all"},
    "once": when("rest", points=9) | {"once": True},
    "exchange": {"exchange": {"coins": 1}, "gain": {"points": 3}},
    "discount": {"discount": "build", "coins": 2},
}


@pytest.mark.parametrize("ability", GOOD.values(), ids=GOOD)
def test_normal_takes_the_one_card_with_a_good_ability(ability):
    game = blank_game(c3={"main": [ability]})
    assert {bot("normal", seed).choose(game) for seed in range(4)} == {"rise c3"}


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        (when("turn_end", points=3) | {"once": True}, when("turn_end", points=1)),
        (when("turn_end", points=3) | {"if": {"round": 6}}, when("turn_end", points=1)),
        (when("turn_end", plunder=3), when("turn_end", tribute=1)),
        (slot(gain={"wonder": 1}), slot(gain={"wonder": 1}, free=True)),
        (slot(gain={"tech": 1}), slot(gain={"tech": 1}, any_order=True)),
    ],
)
def test_normal_tells_two_abilities_apart(worse, better):
    assert (
        bot("normal", 0).choose(blank_game(c1={"main": [worse]}, c3={"main": [better]}))
        == "rise c3"
    )


@pytest.mark.parametrize("level", ["easy", "normal"])
@pytest.mark.parametrize(
    ("round_number", "points", "choice"),
    [(2, 4, "choose c0"), (2, 1, "choose none"), (6, 1, "choose c0")],
)
def test_an_exchange_is_made_when_it_pays(level, round_number, points, choice):
    game = blank_game(c0={"main": [{"exchange": {"coins": 3}, "gain": {"points": points}}]})
    assert bot(level, 0).choose(play(idle_until(game, round_number, 0), "pass, end")) == choice
