import pickle

import gymnasium
import numpy as np
import pytest
from batches import FailingRival
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector
from packs import BOTH

from ageofciv import Game
from ageofciv.envs.gymnasium import ID

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"players": 4, "expansions": BOTH, "rivals": "random"},
        {"dtype": np.uint8, "skip_forced": True},
    ],
)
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


def test_after_a_rival_has_failed_the_agent_cannot_move_for_it():
    env = gymnasium.make(ID, rivals=FailingRival()).unwrapped

    def play_a_turn():
        env.reset(seed=0, options={"seat": 0})
        while True:
            env.step(env.action_masks().argmax())

    for fail in (play_a_turn, lambda: env.reset(seed=0, options={"seat": 1})):
        with pytest.raises(RuntimeError, match="rival failed"):
            fail()
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(env.action_masks().argmax())


@pytest.mark.parametrize(
    "how", [{"seed": [4, 5]}, {"seed": 4, "options": {"reset_mask": np.array([True, True])}}]
)
def test_any_reset_of_every_row_mends_the_vector_form_after_a_rival_has_failed(how):
    envs = gymnasium.make_vec(ID, 2, rivals=(rival := FailingRival(is_failing=False)))
    expected, _ = envs.reset(seed=4)
    rival.is_failing = True
    with pytest.raises(RuntimeError, match="rival failed"):
        envs.reset(seed=0)
    rival.is_failing = False
    assert np.array_equal(envs.reset(**how)[0], expected)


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


class Last:
    def choose(self, game):
        return game.legal_moves()[-1]


def last_legal(info):
    return info["action_mask"].shape[1] - 1 - info["action_mask"][:, ::-1].argmax(axis=1)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("options", [{"max_episode_steps": 4}, {"skip_forced": True}])
def test_each_autoreset_mode_ends_an_episode_as_gymnasiums_own_vector_form_does(mode, options):
    options = options | {"rivals": Last(), "dtype": np.uint8, "render_mode": None}
    ours = gymnasium.make_vec(ID, 1, autoreset_mode=mode, threads=2, **options)
    theirs = gymnasium.make_vec(ID, 1, "sync", {"autoreset_mode": mode}, **options)
    assert ours.observation_space == theirs.observation_space
    _, info = theirs.reset(seed=3, options={"seat": 0})
    ours.reset(seed=3)
    ended = False
    while not ended:
        actions = last_legal(info)
        (seen, *found, told), (true, *expected, info) = ours.step(actions), theirs.step(actions)
        ended = found[1][0] or found[2][0]
        assert np.array_equal(found, expected)
        if ended and mode == AutoresetMode.SAME_STEP:
            seen, true = told["final_obs"][0], info["final_obs"][0]
            told, info = told["final_info"], info["final_info"]
        assert np.array_equal(seen, true)
        assert np.array_equal(told["action_mask"], info["action_mask"])
    assert found[2][0] == ("max_episode_steps" in options)
    if mode == AutoresetMode.DISABLED:
        with pytest.raises(gymnasium.error.ResetNeeded, match="row 0"):
            ours.step(actions)
    elif mode == AutoresetMode.NEXT_STEP:
        assert np.array_equal(ours.step(actions)[1:4], theirs.step(actions)[1:4])
        assert ours.game(0).move_count == 0


@pytest.mark.parametrize("mode", AutoresetMode)
def test_every_episode_is_counted_whole(mode):
    envs = gymnasium.make_vec(ID, 3, rivals="random", autoreset_mode=mode.value)
    envs = vector.RecordEpisodeStatistics(envs)
    (_, info), steps, episodes = envs.reset(seed=1), np.zeros(3, int), 0
    while episodes < 9:
        steps += info["action_mask"].any(axis=1)
        _, rewards, ended, _, info = envs.step(last_legal(info))
        if ended.any():
            assert list(info["episode"]["l"][ended]) == list(steps[ended])
            assert list(info["episode"]["r"][ended]) == list(rewards[ended])
            steps[ended], episodes = 0, episodes + ended.sum()
            if mode == AutoresetMode.DISABLED:
                _, info = envs.reset(options={"reset_mask": ended})


@pytest.mark.parametrize(
    "wrapper",
    [
        vector.NormalizeObservation,
        vector.FlattenObservation,
        vector.NormalizeReward,
        vector.DictInfoToList,
        lambda envs: vector.TransformObservation(envs, np.sqrt),
    ],
)
def test_gymnasiums_vector_wrappers_take_the_next_step_mode(wrapper):
    envs = wrapper(gymnasium.make_vec(ID, 2, rivals="random", autoreset_mode="NextStep"))
    (seen, _), episodes = envs.reset(seed=0), 0
    while episodes < 3:
        seen, _, ended, _, _ = envs.step(envs.unwrapped.action_masks().argmax(axis=1))
        assert seen.shape == envs.observation_space.shape
        episodes += ended.sum()


def test_the_vector_form_takes_a_seed_for_each_row_and_renders():
    envs = gymnasium.make_vec(ID, 2, rivals="random", render_mode="ansi")
    envs.reset(seed=[8, 3])
    assert [envs.game(row).setup.piles for row in (0, 1)] == [
        Game(2, n).setup.piles for n in (8, 3)
    ]
    single = gymnasium.make(ID, render_mode="ansi")
    single.reset(seed=8, options={"seat": 0})
    assert envs.render()[0] == single.render() != envs.render()[1]


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"autoreset_mode": "never"}, "autoreset_mode must be one of NextStep"),
        ({"max_episode_steps": 0}, "max_episode_steps must be 1 or more"),
        ({"render_mode": "rgb_array"}, "render_mode must be ansi or None"),
        ({"rivals": None}, "a rival is"),
    ],
)
def test_the_vector_form_names_a_bad_argument(options, why):
    with pytest.raises(ValueError, match=why):
        gymnasium.make_vec(ID, 2, **options)
