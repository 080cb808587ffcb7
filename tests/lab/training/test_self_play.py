import random
from array import array

import pytest
from packs import blank_data, slot, when

from ageofciv import Game, engine, load_pack
from ageofciv.bots.features import AS_HELD, AS_MAIN, ROLES, SCALAR_ROWS
from ageofciv.bots.network import ONE_POINT
from ageofciv.bots.weights import network_for, weights_for
from ageofciv.cards.loading import pack_from_data
from ageofciv.engine.constants import MARKET_SIZE
from ageofciv.game.setup import EXPANSIONS
from ageofciv.lab.training import games
from ageofciv.lab.training.builds import SelfPlay
from ageofciv.lab.training.variants import variant


def played(pack, count):
    return games.play_batch(weights_for(pack), pack, 0, count, 1, 90)


def test_every_card_is_played_even_if_it_is_ruinous():
    ruin = [when("turn_end", points=-20), when("game_end", points=-50)]
    good = [slot(gain={"points": 9})]
    cards = {f"c{n}": {"main": good, "legacy": good} for n in range(1, 17)}
    pack = pack_from_data(blank_data(c0={"main": ruin, "legacy": ruin}, **cards), "test")
    rows = [
        divmod(row - SCALAR_ROWS, ROLES)
        for seed in range(4)
        for row in games.play_batch(weights_for(pack), pack, seed, 80, 1, 90).positions[0]
    ]
    abilities = pack.layout.abilities
    held = {
        pack.layout.ability_lists[abilities[thing].ability_list].card
        for thing, role in rows
        if role in (AS_HELD, AS_MAIN) and 0 <= thing < len(abilities)
    }
    assert pack.numbers["c0"] in held


def test_the_deals_offer_each_card_with_every_table_and_expansion():
    pack, rng, tables = load_pack(), random.Random(0), set()
    for card in range(1, len(pack.layout.cards)):
        setup = games._setup_with(pack, card, rng)
        tables.add((setup.players, len(setup.expansions)))
        if pack.card(card).section not in ("tech", "permanent"):
            assert any(card in pile[:12] for pile in setup.piles), pack.card(card).id
        assert all(len(set(pile)) == len(pile) for pile in setup.piles)
    assert tables == {(n, added) for n in (2, 3, 4) for added in range(len(EXPANSIONS) + 1)}


def test_with_a_full_trace_a_label_is_the_points_that_really_came():
    game = Game(2, 4)
    s, deck = game.setup.lay_out(), game.setup.piles[0][MARKET_SIZE:]
    self_play = SelfPlay(network_for(game.pack), engine.RandomGenerator(0), 1, 0, 0, 100)
    self_play.play(s, deck, 0, [])
    labels = array("i", self_play.positions()[4])
    assert [label // ONE_POINT for label in labels[:2]] == list(s.points[:2])


def test_a_batch_of_long_games_ends_early(monkeypatch):
    whole = played(load_pack(), 20)
    monkeypatch.setattr(games, "WORK_A_GAME", 100)
    assert len(played(load_pack(), 20).positions[3]) < len(whole.positions[3]) / 2


@pytest.mark.parametrize("seed", range(6))
def test_a_random_pack_repeats_and_can_be_played(seed):
    assert variant(seed).digest == variant(seed).digest != variant(seed + 6).digest
    assert played(variant(seed), 2).positions[3]
