import pytest
from packs import (
    blank_game,
    frozen_game,
    idle_until,
    play,
    played_out,
    positions,
    random_game,
    slot,
    wild_data,
    with_other_deck,
)

from ageofciv import Game, analyse


def test_it_values_every_move_and_its_plans_can_be_played():
    game = frozen_game(3, 4)
    before, found = game.record(), analyse(game, iterations=500)
    assert game.record() == before
    assert sorted(each.move for each in found.moves) == sorted(game.legal_moves())
    assert sum(each.visits for each in found.moves) == 499  # the first only lists the moves
    assert found.moves[0].value > found.moves[-1].value
    assert (sum(found.chances), found.is_exact) == (pytest.approx(1), False)
    assert len(found.plans) == 3
    for plan in found.plans:
        assert play(game.copy(), ", ".join(plan.moves)).view()["seat"] == 1
    assert analyse(with_other_deck(game), iterations=500) == found


def test_it_finds_a_certain_win():
    game = play(blank_game(c1={"main": [slot(gain={"points": 30})]}), "rise c0, end, rise c1, end")
    found = analyse(play(idle_until(game, 6, 1), "pass"), seconds=30)
    assert found.is_exact
    assert "place c1" in found.plans[0].moves
    assert found.chances[1] > 0.99


def test_a_finished_game_has_its_result_and_no_moves():
    game = played_out(frozen_game(2, 1))
    found = analyse(game)
    assert found.chances[game.view()["winners"][0]] == 1
    assert (found.moves, found.plans) == ((), ())


def test_it_answers_in_every_position_of_a_wild_game():
    game = random_game(1, wild_data)
    for _ in positions(game, 1):
        assert len(analyse(game, iterations=1, plans=0).moves) == len(game.legal_moves())


@pytest.mark.parametrize(
    "bad", [{"iterations": 0}, {"seconds": "1"}, {"plans": -1}, {"weights": 3}]
)
def test_a_bad_argument_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        analyse(Game(2, 1), **bad)
