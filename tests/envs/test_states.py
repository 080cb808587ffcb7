import pickle

import numpy as np
import pytest
from batches import FailingRival, everything, played
from packs import BOTH, frozen_game, random_game, wild_data

from ageofciv import Game, IllegalMove, engine
from ageofciv.envs import batch
from ageofciv.envs.encoding import encoding_for

STEPS = 90 if engine.compiled else 10


def assert_true(games):
    """Each row's game replays, and gives the row's arrays."""
    for row in range(len(games)):
        game = Game.from_record(games.game(row).record())
        seen = encoding_for(game.pack, game.players).observe(game.state, games.seats[row])
        legal = [games.moves[n] for n in np.flatnonzero(games.masks[row])]
        assert np.array_equal(games.observations[row], seen)
        assert legal == sorted(game.legal_moves())


@pytest.mark.parametrize("rivals", [None, "easy"])
def test_a_checkpoint_goes_on_in_another_batch_as_its_own_did(rivals):
    games = played(batch(3, 3, None, BOTH, seed=0, rivals=rivals), 9)
    states = games.get_states()
    stored, expected = pickle.dumps(states), everything(played(games, STEPS))
    for saved in (states, pickle.loads(stored)):
        other = batch(3, 3, None, BOTH, seed=1, rivals=rivals, threads=2)
        other.set_states(saved)
        assert_true(other)
        assert everything(played(other, STEPS)) == expected


def test_one_state_fills_some_rows_with_its_seat_and_their_later_deals_differ():
    games = played(batch(4, seed=0, rivals="random"), 6)
    records = [games.game(row).record() for row in range(4)]
    games.set_states(games.get_states(1), rows=[0, -2])
    assert [games.game(row).record() for row in range(4)] == [records[1]] * 3 + [records[3]]
    assert list(played(games, STEPS).seats) == [1, 1, 1, 1]
    assert_true(games)
    games.reset()
    assert list(games.seats) == [0, 1, 0, 1]
    assert len({str(games.game(row).setup.piles) for row in range(4)}) == 4


def test_states_are_indexed_like_an_array():
    games = played(batch(3, seed=0), 4)
    states = games.get_states()
    for index, rows in [([2, 2, 0], [2, 2, 0]), (-1, [2]), (slice(1, None), [1, 2]), ([], [])]:
        picked = states[index]
        found = [picked.game(n).record() for n in range(len(picked))]
        assert found == [games.game(row).record() for row in rows]
    assert len(states[np.array([True, False, True])]) == 2


@pytest.mark.parametrize("seed", [1, 2])
def test_a_seed_shuffles_only_what_is_unseen(seed):
    game = random_game(seed, wild_data)
    games = played(batch(6, game.players, game.pack, game.setup.expansions, seed=0), 12)
    true, seen = games.game(0), games.observations[0].copy()
    games.set_states(games.get_states(0), seed=3)
    assert all(games.game(row).view() == true.view() for row in range(6))
    assert (games.observations == seen).all()
    decks = [games.game(row).setup.piles[0] for row in range(6)]
    assert len(set(map(tuple, decks))) > 3
    assert all(sorted(deck) == sorted(true.setup.piles[0]) for deck in decks)
    for _ in range(4):
        assert_true(played(games, 8))


def test_a_row_starts_from_any_game_of_its_kind():
    deal = Game(2, 5).record()["deal"]
    game = Game(2, deal=deal | {"civs": deal["civs"][:11]})
    game.play(game.legal_moves()[0])
    games = batch(2, seed=0)
    games.set_states([game, Game(2, 9)])
    assert [games.game(row).record() for row in (0, 1)] == [game.record(), Game(2, 9).record()]
    games.set_states(game, seed=1)
    assert_true(played(games, 30))


def test_a_game_that_has_ended_needs_a_batch_without_autoreset():
    games = batch(1, seed=0, autoreset=False)
    while not games.terminated[0]:
        played(games, 1)
    ended, other = pickle.loads(pickle.dumps(games.get_states())), batch(1, autoreset=False)
    other.set_states(ended)
    assert everything(played(other, 1)) == everything(played(games, 1))
    for state in (ended, ended.game(0)):
        with pytest.raises(ValueError, match="autoreset=False"):
            batch(1).set_states(state)


@pytest.mark.parametrize(
    ("states", "rows", "why"),
    [
        (lambda: batch(2, 3).get_states(), None, "has players 3, but the batch has 2"),
        (lambda: batch(2, 2, None, BOTH).get_states(), None, "has expansions"),
        (lambda: Game(2, options={"start_token": "clockwise"}), None, "has options"),
        (lambda: [Game(2), frozen_game(2, 0)], None, "other cards"),
        (lambda: batch(3).get_states(), None, "2 rows take 1 state or as many, not 3"),
        (lambda: b"bytes", None, "must come from get_states"),
        (lambda: None, None, "must come from get_states"),
        (lambda: np.zeros((2, 9)), None, "must come from get_states"),
        (lambda: Game(2), [2], "rows must be from 0 to 1, not 2"),
        (lambda: Game(2), [0.5], "rows must be whole numbers"),
        (lambda: Game(2), [True], "or 2 flags"),
    ],
)
def test_a_bad_or_foreign_state_is_refused_and_changes_nothing(states, rows, why):
    games = played(batch(2, seed=0), 3)
    before = everything(games)
    with pytest.raises((ValueError, IndexError), match=why):
        games.set_states(states(), rows)
    assert everything(games) == before
    played(games, 1)


def test_a_pickle_whose_moves_were_changed_is_refused():
    games = batch(1, seed=0)
    while "end" not in games.game(0).moves:
        games.step(games.masks.argmax(axis=1))
    stored = pickle.dumps(games.get_states(), protocol=0)
    with pytest.raises(IllegalMove, match="Illegal move"):
        pickle.loads(stored.replace(b"Vend\n", b"Vpass\n"))


@pytest.mark.parametrize("rows", [None, slice(None), [True], [0, 0]])
def test_setting_every_row_mends_a_step_that_was_cut_short(rows):
    games = batch(1, seed=0, rivals=FailingRival())
    states = games.get_states()
    with pytest.raises(RuntimeError):
        played(games, 30)
    with pytest.raises(ValueError, match="cut short"):
        games.get_states()
    with pytest.raises(ValueError, match="cut short"):
        games.set_states(states, [])
    games.set_states(states, rows)
    assert played(games, 1).game(0).move_count == 1
