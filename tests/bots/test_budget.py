from array import array

from packs import blank_game, play

from ageofciv.bots import builds


def share_of_turn(game, codes=None):
    history = array("i", codes or game.codes)
    return builds.share_of_turn(game.state, history, len(history))


def test_a_long_turn_keeps_to_its_budget_and_its_last_choices_still_get_a_share():
    game = blank_game()
    shares = [share_of_turn(game), share_of_turn(play(game, "rise c0"))]
    rise, placement = play(game, "place work").codes
    for placed in range(1, 30):
        shares.append(share_of_turn(game, [rise, *[placement] * placed]))
    assert shares == sorted(set(shares), reverse=True)
    assert 0.9 < sum(shares) < 1
    assert shares[-1] > 1 / 1000


def test_a_dawn_with_no_choice_costs_nothing():
    game = blank_game()
    first = share_of_turn(game)
    while game.legal_moves() != ["pass"]:
        dawn = game.view()["phase"] == "dawn"
        game.play(game.legal_moves()[0] if dawn else "end")
    assert share_of_turn(play(game, "pass")) == first
