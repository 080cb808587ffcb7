import copy
import pickle
import random
import subprocess
import sys

import pyspiel
import pytest
from packs import (
    BOTH,
    ROOT,
    SAMPLE,
    blank_data,
    frozen_game,
    play,
    played_out,
    positions,
    random_game,
    wild_data,
)

from ageofciv import Game, IllegalMove, load_pack
from ageofciv.cards.loading import pack_from_data
from ageofciv.envs.openspiel import load_game


def spiel_like(game):
    setup = game.setup
    return load_game(setup.players, setup.pack, setup.expansions, setup.options)


def wander(state, steps, seed=0):
    rng = random.Random(seed)
    for _ in range(steps):
        if not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
    return state


@pytest.mark.parametrize(
    "name",
    [
        "ageofciv",
        "ageofciv(players=3,innovation=true,bonus_coins=every_round)",
        "ageofciv(players=4,world_change=true,innovation=true)",
    ],
)
def test_openspiels_own_simulation_test_passes(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("seed", range(3))
def test_it_passes_on_any_pack(seed):
    pyspiel.random_sim_test(
        spiel_like(random_game(seed)), num_sims=1, serialize=True, verbose=False
    )


@pytest.mark.parametrize("seed", range(3))
def test_states_and_games_convert_both_ways(seed):
    game = random_game(seed)
    spiel = spiel_like(game)
    for number, _ in enumerate(positions(game, seed)):
        if number % 7 == 0:
            state = spiel.state_from(game)
            assert [state.action_to_string(n) for n in state.legal_actions()] == sorted(
                game.legal_moves()
            )
            assert state.to_game().view() == game.view()
    returns = spiel.state_from(game).returns()
    assert [seat for seat, n in enumerate(returns) if n == max(returns)] == game.view()["winners"]
    with pytest.raises(ValueError, match="another pack"):
        spiel.state_from(Game(2))


def test_every_card_comes_by_a_chance_node():
    state, dealt = load_game(4, expansions=BOTH).new_initial_state(), []
    while state.is_chance_node():
        outcomes = state.chance_outcomes()
        assert sum(chance for _, chance in outcomes) == pytest.approx(1)
        dealt.append(state.action_to_string(outcomes[-1][0]).removeprefix("deal "))
        state.apply_action(outcomes[-1][0])
    view = state.to_game().view()
    market = [offer["id"] for offer in view["market"]]
    assert (
        dealt == market + view["actions"] + view["wonders"] + view["events"] + view["innovations"]
    )
    state.apply_action(state.string_to_action(f"rise {market[0]}"))
    unseen = {card.id for card in load_pack().spec.civ} - set(market)
    assert {state.action_to_string(n) for n in state.legal_actions()} == {
        f"deal {n}" for n in unseen
    }
    with pytest.raises(IllegalMove, match="cannot be dealt"):
        state.apply_action(state.history()[0])
    with pytest.raises(ValueError, match="chance node"):
        state.to_game()


def test_an_illegal_action_says_why():
    spiel = load_game()
    with pytest.raises(IllegalMove, match="round 1"):
        spiel.state_from(Game(2)).apply_action(spiel.moves.index("pass"))


@pytest.mark.parametrize("path", [SAMPLE, ROOT / "examples" / "language.toml"])
def test_a_pack_can_be_named_by_its_file(path):
    spiel = pyspiel.load_game("ageofciv", {"pack": str(path)})
    assert spiel.moves == load_game(pack=load_pack(path)).moves != load_game().moves


def test_the_registered_game_has_the_built_in_cards():
    state = pyspiel.load_game("ageofciv").state_from(Game(2, 1))
    assert state.to_game().pack == load_pack()


def test_a_short_deck_is_refused_only_if_the_pack_allows_further_civilizations():
    def dealt_short(pack):
        deal = Game(2, 1, pack).record()["deal"]
        return Game(2, 1, pack, deal=deal | {"civs": deal["civs"][:11]})

    game = dealt_short(load_pack("first-edition"))
    assert spiel_like(game).state_from(game).to_game().view() == game.view()
    data = blank_data(c0={"legacy": [{"limit": {"civs": 1}}]})
    game = dealt_short(pack_from_data(data, "test"))
    with pytest.raises(ValueError, match="too few civilizations"):
        spiel_like(game).state_from(game)


def test_a_serialised_state_needs_neither_its_packs_file_nor_a_plain_path(tmp_path):
    path = tmp_path / "cards (new), a=b.toml"
    path.write_bytes(SAMPLE.read_bytes())
    spiel = pyspiel.load_game("ageofciv", {"pack": str(path)})
    state = wander(spiel.new_initial_state(), 40)
    path.unlink()
    _, again = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(spiel, state))
    assert str(again) == str(state)


def test_the_quick_methods_answer_as_openspiels_own():
    state, rng = load_game().new_initial_state(), random.Random(0)
    while True:
        assert state.is_chance_node() == pyspiel.State.is_chance_node(state)
        assert state.legal_actions() == pyspiel.State.legal_actions(state)
        assert state.observation_tensor(1) == pyspiel.State.observation_tensor(state, 1)
        if state.is_terminal():
            break
        state.apply_action(rng.choice(state.legal_actions()))


@pytest.mark.parametrize("steps", [3, 60])
def test_games_and_states_pickle_into_a_new_process(steps):
    state = wander(load_game(3, load_pack(SAMPLE), BOTH).new_initial_state(), steps)
    code = "import pickle, sys; g, s = pickle.load(sys.stdin.buffer)"
    code += "; print(s, s.clone().legal_actions(), g.moves)"
    data = pickle.dumps((state.get_game(), state))
    printed = subprocess.check_output([sys.executable, "-c", code], input=data).decode()
    assert printed == f"{state} {state.legal_actions()} {state.get_game().moves}\n"
    before = str(state)
    assert wander(copy.deepcopy(state), 999).is_terminal()
    assert str(state) == before


@pytest.mark.parametrize("seed", [1, 2])
def test_a_pack_of_format_2_passes_openspiels_own_test(seed):
    pack = pack_from_data(wild_data(seed), "test")
    game = load_game(3, pack, options={"start_token": "clockwise"})
    pyspiel.random_sim_test(game, num_sims=2, serialize=False, verbose=False)
    played = played_out(Game(3, seed, pack, options={"start_token": "clockwise"}))
    assert pickle.loads(pickle.dumps(game.state_from(played))).to_game().view() == played.view()


def test_a_state_of_rules_1_keeps_them_and_a_new_one_has_the_newest():
    moves = "rise byzantium, place study pottery, place exploit, end, rise minoans, end, "
    game = play(frozen_game(2, 51, ["world-change"]), moves + "pass, end, " * 5 + "pass")
    spiel = spiel_like(game)
    action = spiel.moves.index("use byzantium")
    assert action not in spiel.state_from(game).legal_actions()

    old = spiel.state_from(play(Game.from_record(game.record() | {"rules": 1}), "use byzantium"))
    serialised = spiel.deserialize_state(old.serialize())
    for state in (old, old.clone(), serialised):
        again = pickle.loads(pickle.dumps(state))
        assert again.history() == old.history()
        assert again.to_game().record()["rules"] == 1
