import numpy as np
import pytest
from packs import BOTH, random_data, random_game, wild_data

from ageofciv import Game, IllegalMove, bot
from ageofciv.envs import batch
from ageofciv.envs.pettingzoo import env

ARRAYS = ("observations", "masks", "seats", "rewards", "terminated")


def any_legal(games, rng):
    return (rng.random(games.masks.shape) + games.masks).argmax(axis=1)


def everything(games):
    records = [games.game(row).record()["moves"] for row in range(len(games))]
    return [getattr(games, name).tolist() for name in ARRAYS], records


@pytest.mark.parametrize(("seed", "data"), [(0, random_data), (1, wild_data), (2, wild_data)])
def test_each_row_is_the_pettingzoo_environment_game_after_game(seed, data):
    arguments = random_game(seed, data).setup
    arguments = (arguments.players, arguments.pack, arguments.expansions, arguments.options)
    games, tables = batch(2, *arguments, seed=7), [env(*arguments), env(*arguments)]
    arrays, rng, ended = [getattr(games, name) for name in ARRAYS], np.random.default_rng(0), 0
    for row, table in enumerate(tables):
        table.reset(7 + row)
    while ended < 3:
        for row, table in enumerate(tables):
            seen = table.last()[0]
            assert table.agent_selection == f"player_{games.seats[row]}"
            assert np.array_equal(games.observations[row], seen["observation"])
            assert np.array_equal(games.masks[row], seen["action_mask"])
        games.step(actions := any_legal(games, rng))
        for row, table in enumerate(tables):
            table.step(actions[row])
            assert games.terminated[row] == table.game.is_over
            assert games.rewards[row] == pytest.approx(list(table.rewards.values()))
            if games.terminated[row]:
                assert games.finished_game(row).record() == table.game.record()
                table.reset()
                ended += 1
    assert games.game(1).record() == tables[1].game.record()
    assert all(getattr(games, name) is array for name, array in zip(ARRAYS, arrays, strict=True))


@pytest.mark.parametrize(
    ("action", "why"), [(0, "round 1"), (-1, "from 0 to"), (10**6, "from 0 to")]
)
def test_an_illegal_action_names_its_row_and_changes_nothing(action, why):
    games = batch(3, seed=1)
    actions = games.masks.argmax(axis=1)
    games.masks[2] = True  # the engine must not trust what a caller can write to
    actions[2], before = action, everything(games)
    with pytest.raises(IllegalMove, match=f"row 2: .*{why}"):
        games.step(actions)
    assert everything(games) == before


@pytest.mark.parametrize("actions", [[1], [[1, 2]], [1.0, 2.0], [True, False], None, "ab"])
def test_actions_of_another_shape_or_type_are_refused(actions):
    with pytest.raises(ValueError, match="must be 2 whole numbers"):
        batch(2).step(actions)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"n": 0}, "n must be from 1"),
        ({"n": 10**9}, "n must be from 1"),
        ({"seed": "a"}, "seed must be"),
        ({"rivals": "hardest"}, "unknown bot"),
        ({"rivals": ["easy", "easy"]}, "list of 1"),
        ({"rivals": 3}, "choose"),
    ],
)
def test_a_bad_argument_is_named(arguments, why):
    with pytest.raises(ValueError, match=why):
        batch(**{"n": 1} | arguments)


def test_a_seed_fixes_everything_and_a_game_is_a_copy():
    first, second = (batch(3, 3, None, BOTH, rivals=["random", bot("random")]) for _ in range(2))
    for games in (first, second):
        games.reset(-5)
        games.game(0).play(games.game(0).legal_moves()[0])
        for _ in range(30):
            games.step(games.masks.argmax(axis=1).astype(np.uint16))
    assert everything(first) == everything(second)
    first.reset(5)
    assert first.game(0).record() == Game(3, 5, None, BOTH).record()
    assert (first.finished_game(0), first.terminated.any()) == (None, False)
    assert first.sections(first.observations)["counts"].shape == (3, 3, 5)


def test_rivals_play_the_other_seats_and_the_learners_seat_goes_round_the_rows():
    games, rng, rewards = batch(3, 3, seed=0, rivals="easy"), np.random.default_rng(0), []
    while len(rewards) < 3:
        assert list(games.seats) == [0, 1, 2]
        games.step(any_legal(games, rng))
        rewards += list(games.rewards[games.terminated, games.seats[games.terminated]])
    assert set(rewards) == {-0.5}


def test_a_rival_of_ones_own_never_sees_the_deck_and_its_failure_asks_for_a_reset():
    class Rival:
        def choose(self, game):
            decks.append(game.record()["deal"]["civs"])
            return moves.pop()

    decks, moves = [], ["end", Game(2, 1).legal_moves()[0]]
    games = batch(2, seed=0, rivals=Rival())
    true = Game(2, 1).record()["deal"]["civs"]
    assert decks[0][:5] == true[:5]
    assert decks[0] != true
    games.step(games.masks.argmax(axis=1))
    with pytest.raises(IndexError):
        games.step([games.moves.index("end")] * 2)
    with pytest.raises(ValueError, match="call reset"):
        games.step([0, 0])


def test_every_deal_has_the_starting_coins_of_the_options():
    options = {"starting_coins": "by_seat"}
    games = batch(2, 4, options=options)
    games.reset(5)
    assert games.game(1).view() == Game(4, 6, options=options).view() != Game(4, 6).view()
