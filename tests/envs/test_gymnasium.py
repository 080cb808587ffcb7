import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from packs import BOTH

from ageofciv.envs.gymnasium import ID

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("arguments", [{}, {"players": 4, "expansions": BOTH, "rivals": "random"}])
def test_gymnasiums_own_checker_passes(arguments):
    check_env(gymnasium.make(ID, **arguments).unwrapped)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_game_is_played_from_one_seat_to_its_result(seat):
    env = gymnasium.make(ID, rivals="random")
    (_, info), ended = env.reset(seed=3, options={"seat": seat}), False
    while not ended:
        env = pickle.loads(pickle.dumps(env.unwrapped))
        legal = np.flatnonzero(info["action_mask"])
        assert env.game.view()["seat"] == info["seat"] == seat
        assert [env.moves[n] for n in legal] == sorted(env.game.legal_moves())
        _, reward, ended, _, info = env.step(legal[-1])
    assert reward == (1 if env.game.view()["winners"] == [seat] else -1)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_an_illegal_action_loses_and_says_why():
    env = gymnasium.make(ID, players=3)
    env.reset(seed=1)
    _, reward, ended, _, info = env.step(0)
    assert (reward, ended, "round 1" in info["illegal"]) == (-0.5, True, True)


def test_the_vector_form_starts_anew_in_the_same_step_and_keeps_the_last_observation():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.make_vec(ID, 3))
    seen, info = envs.reset(seed=1)
    actions = info["action_mask"].argmax(axis=1)
    actions[1] = 0
    after, rewards, ended, _, info = envs.step(actions)
    assert (list(rewards), list(ended)) == ([0, -1, 0], [False, True, False])
    assert list(info["final_info"]["illegal"]) == list(ended)
    assert np.array_equal(info["final_obs"][1], seen[1])
    assert not np.array_equal(after[1], seen[1])
    while not ended[0]:
        after, rewards, ended, _, info = envs.step(envs.unwrapped.action_masks().argmax(axis=1))
        assert after in envs.observation_space
    assert (rewards[0], info["episode"]["r"][0]) == (-1, -1)
    assert not info["final_info"]["illegal"].any()
