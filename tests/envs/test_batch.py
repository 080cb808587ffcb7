import gc
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from batches import ARRAYS, any_legal, everything, played
from packs import BOTH, blank_game, frozen_game, random_data, random_game, slot, wild_data

from ageofciv import Game, IllegalMove, bot, engine
from ageofciv.bots import LEVELS, named_bot
from ageofciv.envs import batch, batched
from ageofciv.envs.builds import seed_after
from ageofciv.envs.pettingzoo import env

ROWS = 70 if engine.compiled else 3  # more than two threads' first blocks
needs_speed = pytest.mark.skipif(not engine.compiled, reason="the plain engine is too slow")


def table_of(game):
    return game.players, game.pack, game.setup.expansions, game.setup.options


@pytest.mark.parametrize(("seed", "data"), [(0, random_data), (1, wild_data), (2, wild_data)])
def test_each_row_is_the_pettingzoo_environment_game_after_game(seed, data):
    arguments = table_of(random_game(seed, data))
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
                table.reset(options={"deal": games.game(row).record()["deal"]})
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
        ({"dtype": np.int8}, "dtype must be np.float32 or np.uint8"),
        ({"dtype": "bytes please"}, "dtype must be"),
        ({"threads": 0}, "threads must be from 1"),
        ({"threads": 1.5}, "threads must be a whole number"),
        ({"skip_forced": "no"}, "skip_forced must be True or False"),
        ({"autoreset": None}, "autoreset must be True or False"),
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


def test_batches_with_neighbouring_seeds_share_only_first_deals():
    def later_deals(seed):
        games, deals = batch(8, seed=seed), []
        for _ in range(4):
            games.reset()
            deals += [str(games.game(row).setup.piles) for row in range(8)]
        played(games, 100 if engine.compiled else 0)
        return {*deals, *(str(games.game(row).setup.piles) for row in range(8))}

    first, second = later_deals(0), later_deals(1)
    assert len(first) == len(second) == (40 if engine.compiled else 32)
    assert not first & second


def test_some_rows_can_be_dealt_anew():
    games = played(batch(3, seed=0), 5)
    before = games.game(1).record()
    games.reset(10, rows=[True, False, True])
    assert [games.game(row).record() for row in range(3)] == [
        Game(2, 10).record(),
        before,
        Game(2, 12).record(),
    ]


def test_a_byte_is_the_same_number_and_stops_at_255():
    rich = {"main": [slot(gain={"coins": 90, "points": 90})] * 3 + [{"shields": 90}] * 3}
    table = table_of(blank_game(**{f"c{n}": rich for n in range(5)}))
    floats, compact = (batch(30, *table, seed=0, dtype=each) for each in ("float32", "uint8"))
    rng, highest = np.random.default_rng(0), 0
    for _ in range(80):
        actions = any_legal(floats, rng)
        floats.step(actions)
        compact.step(actions)
        assert np.array_equal(compact.observations, floats.observations.clip(max=255))
        counts = floats.sections(floats.observations)["counts"]
        assert counts[0, 0, 1] == floats.game(0).points[floats.seats[0]]
        highest = np.maximum(highest, counts.max(axis=(0, 1)))
    assert compact.observations.dtype == np.uint8
    assert min(highest[[0, 1, 4]]) > 255


@pytest.mark.parametrize(
    "options", [{}, {"rivals": ["random", "easy"], "skip_forced": True, "dtype": np.uint8}]
)
@pytest.mark.parametrize("game", [frozen_game(3, 0, BOTH), random_game(1, wild_data)])
def test_threads_give_what_one_thread_gives(game, options):
    table, steps = (3, *table_of(game)[1:]), 120 if engine.compiled and not options else 12
    one, three = (batch(ROWS, *table, seed=1, threads=n, **options) for n in (1, 3))
    assert everything(played(one, steps)) == everything(played(three, steps))


def test_a_batchs_threads_end_with_it():
    before = set(threading.enumerate())
    games = played(batch(4, threads=3), 3)
    helpers = [each for each in set(threading.enumerate()) - before if "batch" in each.name]
    del games
    gc.collect()
    assert len(helpers) == 2
    for helper in helpers:
        helper.join()


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.skipif(not hasattr(os, "fork"), reason="only POSIX forks")
def test_a_forked_process_steps_without_the_threads():
    games = batch(ROWS, seed=0, threads=2)
    expected = everything(played(batch(ROWS, seed=0), 5))
    if not (child := os.fork()):
        os._exit(everything(played(games, 5)) != expected)
    assert os.waitpid(child, 0)[1] == 0


@needs_speed
def test_callers_on_several_threads_take_turns():
    games = batch(ROWS, seed=0, threads=2)

    def use(seed):
        for _ in range(100):
            games.reset(seed, rows=slice(seed, None, 3))
            assert Game.from_record(games.game(5).record()).move_count == 0

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(use, range(3)))
    assert games.game(5).record() == Game(2, 7).record()


@pytest.mark.parametrize("rivals", [None, "random"])
def test_skipping_forced_moves_leaves_only_choices_and_whole_games(rivals):
    games = batch(4, *table_of(frozen_game(2, 0)), seed=0, rivals=rivals, skip_forced=True)
    rng, steps = np.random.default_rng(0), 0
    while not games.terminated[0]:
        assert games.masks.sum(axis=1).min() > 1
        games.step(any_legal(games, rng))
        steps += 1
    ended = Game.from_record(games.finished_game(0).record())
    earlier = [ended.rewound(n) for n in range(ended.move_count)]
    own = [game for game in earlier if not rivals or game.seat == 0]
    assert ended.is_over
    assert steps == sum(len(game.legal_moves()) > 1 for game in own) < len(own)


def test_without_autoreset_a_row_keeps_its_last_position_and_pays_once():
    games, rng, paid = batch(3, seed=0, autoreset=False), np.random.default_rng(0), 0
    while not games.terminated.all():
        games.step(np.where(games.terminated, -7, any_legal(games, rng)))
        paid += games.rewards
    games.step([0, 0, 0])
    assert (games.terminated.all(), games.rewards.any(), games.masks.any()) == (True, False, False)
    for row in range(3):
        game, seat = games.game(row), games.seats[row]
        assert games.sections(games.observations[row])["counts"][0, 1] == game.points[seat]
        assert list(np.flatnonzero(paid[row] >= 0)) == game.view()["winners"]
    games.reset(rows=1)
    assert (list(games.terminated), games.game(1).move_count) == ([True, False, True], 0)


@pytest.mark.parametrize("rivals", [None, "random", "random in Python"])
def test_a_game_can_outgrow_its_rows_room(rivals, monkeypatch):
    class First:
        def choose(self, game):
            return game.legal_moves()[0]

    def run():
        given = First() if rivals == "random in Python" else rivals
        games = played(batch(3, seed=0, rivals=given, threads=2), 70)
        return everything(games), games.finished_game(0).record()

    usual = run()
    monkeypatch.setattr(batched, "MOVES_A_PLAYER", 1)
    assert run() == usual


@needs_speed
@pytest.mark.parametrize("level", [*LEVELS[:-1], "master@50"])
def test_a_compiled_rival_plays_the_moves_of_its_bot(level, monkeypatch):
    games = batch(1 if level == "hard" else 3, 3, None, BOTH, seed=5, rivals=level, autoreset=False)
    with monkeypatch.context() as patch:
        patch.delattr("ageofciv.bots.players.Player.choose")
        while not games.terminated.all():
            played(games, 1)
    for row in range(len(games)):
        game, mover = Game(3, 5 + row, None, BOTH), named_bot(level, seed_after(5 + row))
        for move in games.game(row).moves:
            assert game.seat == row or mover.choose(game) == move
            game.play(move)
        assert game.is_over


def test_rivals_of_both_kinds_share_a_table_in_turn_order():
    class Last:
        def choose(self, game):
            seats.add(game.seat)
            return game.legal_moves()[-1]

    seats = set()
    games = played(batch(1, 4, seed=0, rivals=["random", Last(), "hard@0.001s"], threads=2), 6)
    assert (seats, games.game(0).round > 1) == ({2}, True)


def test_a_rival_cannot_step_its_own_batch():
    class Meddler:
        def choose(self, _game):
            games.reset()

    games = batch(1, seed=0, rivals=Meddler())
    with pytest.raises(ValueError, match="its own batch"):
        played(games, 30)
