import pytest

from ageofciv import Game, load_pack
from ageofciv.cards.editing.edits import put_card
from ageofciv.solo.trials import trial_of, with_own_cards

PACK = load_pack("first-edition")


@pytest.mark.parametrize("card", PACK.spec.wonder[::3] + PACK.spec.tech, ids=lambda card: card.id)
def test_a_wonder_or_a_technology_can_be_taken_with_the_next_move(card):
    game = trial_of(PACK, card.id, seed=1)
    assert game.seat == 0
    assert any(move.split()[-1] == card.id for move in game.legal_moves())


@pytest.mark.parametrize("seed", range(3))
def test_a_civilization_and_a_special_technology_are_on_offer_in_the_first_turn(seed):
    civ, tile = PACK.spec.civ[-1].id, PACK.spec.innovation[-1].id
    assert f"rise {civ}" in trial_of(PACK, civ, seed).legal_moves()
    game = trial_of(PACK, tile, seed)
    assert (game.round, f"buy {tile}" in game.legal_moves()) == (1, True)


def test_an_event_is_in_force():
    game = trial_of(PACK, PACK.spec.event[-1].id, seed=1)
    assert (game.seat, game.round) == (0, 4)
    assert game.position()["events"][0] == PACK.spec.event[-1].id


@pytest.mark.parametrize("card", PACK.spec.action, ids=lambda card: card.id)
def test_an_action_card_is_under_the_tile_and_has_brought_its_peril(card):
    game, has_peril = trial_of(PACK, card.id, seed=1), card.war or card.plague
    assert (game.seat, game.round) == (0, 1 + has_peril)
    assert game.position()["actions"].index(card.id) == 2 + has_peril


def test_a_wonder_that_nobody_can_pay_for_is_dealt_all_the_same():
    pack = put_card(PACK, "wonder", "dear", {"id": "dear", "name": "Dear", "coins": 99})
    game = trial_of(pack, "dear", seed=1)
    assert (game.move_count, "dear" in game.position()["wonders"]) == (0, True)


def test_new_cards_are_dealt_before_changed_ones_and_those_before_the_rest():
    pack, changed = PACK, [civ.id for civ in PACK.spec.civ[-6:]]
    for name in (*changed, "mu"):
        pack = put_card(pack, "civ", name, {"id": name, "name": "Own", "workers": 2})
    deck = with_own_cards(Game(2, 1, pack)).record()["deal"]["civs"]
    assert (deck[0], set(deck[1:7]), len(set(deck))) == ("mu", set(changed), len(pack.spec.civ))
