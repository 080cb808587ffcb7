import pickle
import random
import runpy

import numpy as np
import pytest
from packs import (
    BOTH,
    ROOT,
    SAMPLE,
    blank_game,
    idle_until,
    play,
    positions,
    random_data,
    random_game,
    when,
    wild_data,
)
from pettingzoo.test import api_test, render_test, seed_test

from ageofciv import Game, IllegalMove, load_pack
from ageofciv.envs.encoding import encoding_for, rewards
from ageofciv.envs.pettingzoo import env

# PettingZoo's test gives these for every masked environment but its own, which it knows by name.
pytestmark = pytest.mark.filterwarnings(
    "error",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably",
    "ignore:Action mask numpy array is all zeros",
)


def env_like(game):
    setup = game.setup
    made = env(setup.players, setup.pack, setup.expansions, setup.options)
    made.reset(options={"deal": game.record()["deal"]})
    return made


@pytest.mark.parametrize(("players", "expansions"), [(2, []), (3, BOTH[:1]), (4, BOTH)])
def test_pettingzoos_own_tests_pass(players, expansions):
    api_test(env(players, expansions=expansions), num_cycles=200)
    seed_test(lambda: env(players, expansions=expansions))
    render_test(lambda render_mode: env(players, render_mode=render_mode))


@pytest.mark.parametrize("seed", range(6))
def test_on_any_pack_masks_and_observations_follow_the_game(seed):
    game = random_game(seed)
    api_test(env_like(game), num_cycles=200)
    table = env_like(game)
    civs = [card["id"] for card in game.record()["pack"]["civ"]]
    for move in positions(game, seed):
        view = game.view()
        assert table.agent_selection == f"player_{view['seat']}"
        for seat, agent in enumerate(table.agents):
            seen = table.observe(agent)
            legal = [table.moves[n] for n in np.flatnonzero(seen["action_mask"])]
            assert legal == (sorted(game.legal_moves()) if seat == view["seat"] else [])
            parts, own = table.sections(seen["observation"]), view["players"][seat]
            keys = ("coins", "points", "workers", "hand", "shields")
            assert list(parts["counts"][0]) == [own[key] for key in keys]
            assert {civs[n] for n in np.flatnonzero(parts["civs"][0])} == set(own["civs"])
            market = {civs[n]: parts["market_coins"][n] for n in np.flatnonzero(parts["market"])}
            assert market == {offer["id"]: offer["coins"] for offer in view["market"]}
            assert parts["used"].sum() == len(view["used"])
            assert parts["spent"][0].sum() >= len(view["spent"][seat])
        table.step(table.moves.index(move))
    assert [
        seat for seat, n in enumerate(table.rewards.values()) if n == max(table.rewards.values())
    ] == game.view()["winners"]


@pytest.mark.parametrize(
    ("seed", "data"), [(1, wild_data), (2, wild_data), (5, wild_data), (1, random_data)]
)
def test_the_layout_has_every_move_and_tells_positions_apart(seed, data):
    game = random_game(seed, data)
    encoding, seen = encoding_for(game.pack, game.players), {}
    for _ in positions(game, seed):
        s, view = game.state, game.view()
        assert sorted(encoding.moves[n] for n in encoding.legal_actions(s)) == sorted(
            game.legal_moves()
        )
        flat = encoding.observe(s, 0)
        assert ((flat >= 0) & (flat <= encoding.highest())).all()
        parts = encoding.sections(flat)
        assert parts["decision"].sum() == view["deciding"]
        assert list(parts["pending"].sum(axis=1)) == list(map(len, view["pending"]))
        assert parts["tokens"].any() == any(view["tokens"])
        assert seen.setdefault(flat.tobytes(), game.legal_moves()) == game.legal_moves()


@pytest.mark.parametrize(
    ("players", "lucky", "expected"),
    [
        (2, ["c0"], [1, -1]),
        (2, [], [0, 0]),
        (3, ["c1"], [-0.5, 1, -0.5]),
        (4, ["c0", "c2"], [1 / 3, -1 / 3, 1 / 3, -1 / 3]),
    ],
)
def test_rewards_share_a_win_and_add_up_to_nothing(players, lucky, expected):
    cards = {
        f"c{n}": {"main": [when("game_end", coins=-99, points=int(f"c{n}" in lucky))]}
        for n in range(4)
    }
    game = play(blank_game(players, **cards), ", ".join(f"rise c{n}, end" for n in range(players)))
    assert rewards(game.state) == [0] * players
    assert rewards(idle_until(game, 7).state) == pytest.approx(expected)


def test_an_observation_does_not_show_the_deck():
    deal = Game(2, 1).record()["deal"]
    first, second = env(), env()
    first.reset(options={"deal": deal})
    second.reset(options={"deal": deal | {"civs": deal["civs"][:5] + deal["civs"][:4:-1]}})
    assert np.array_equal(first.last()[0]["observation"], second.last()[0]["observation"])


def test_a_seed_gives_the_games_own_deal_and_fixes_those_after_it():
    first, second = env(3), env(3)
    for each in (first, second):
        each.reset(seed=7)
        assert each.game.view() == Game(3, 7).view()
        each.reset()
    assert first.game.view() == second.game.view() != Game(3, 7).view()


def test_it_pickles_in_the_middle_of_a_game():
    first, rng = env(3, load_pack(SAMPLE), BOTH), random.Random(0)
    for _ in range(20):
        first.step(first.moves.index(rng.choice(first.game.legal_moves())))
    second = pickle.loads(pickle.dumps(first))
    for agent in first.agent_iter():
        assert second.agent_selection == agent
        assert np.array_equal(first.last()[0]["observation"], second.last()[0]["observation"])
        moves = first.game.legal_moves()
        action = first.moves.index(rng.choice(moves)) if moves else None
        first.step(action)
        second.step(action)
    assert second.agents == []


@pytest.mark.parametrize(
    ("action", "why"), [(-1, "from 0 to"), (None, "from 0 to"), (0, "round 1")]
)
def test_a_bad_action_says_why_and_changes_nothing(action, why):
    table = env()
    before = table.game.record()
    with pytest.raises(IllegalMove, match=why):
        table.step(action)
    assert table.game.record() == before


def test_truncated_agents_leave_with_none_for_an_action():
    table = env(3)
    table.truncations = dict.fromkeys(table.agents, True)
    for _ in table.agent_iter():
        assert table.last()[3]
        table.step(None)
    assert table.agents == []


def test_the_example_learns_to_beat_random(capsys):
    runpy.run_path(ROOT / "examples/train_an_agent.py", run_name="__main__")
    shares = [int(line.split()[3][:-1]) for line in capsys.readouterr().out.splitlines()]
    assert shares[0] < 65
    assert shares[-1] >= 80
