import subprocess
import sys

import numpy as np
import pytest
from packs import BOTH, ROOT, positions
from training.model import Dataset, Model, predict
from training.self_play import batch_of
from training.variants import variant

from ageofciv import Game, engine, load_pack
from ageofciv.bots.builds import Evaluator, Features
from ageofciv.bots.features import STAGES
from ageofciv.bots.network import ONE_POINT
from ageofciv.bots.traits import traits_of
from ageofciv.bots.weights import Weights, shipped_weights
from ageofciv.game.game import state_of


@pytest.mark.skipif(not engine.compiled, reason="the builds agree, and the plain one is slow")
def test_one_command_trains_weights_that_expect_a_real_score(tmp_path):
    script = ROOT / "scripts" / "train.py"
    flags = ["--batches", "2", "--jobs", "1", "--out", tmp_path / "weights.bin"]
    subprocess.run([sys.executable, script, *flags], check=True)
    network = Weights.from_bytes((tmp_path / "weights.bin").read_bytes()).fitted_to(load_pack())
    # Untrained, it expects about 0.
    assert 6 < Evaluator(network).final_points(state_of(Game(2, 1)), 0) / ONE_POINT < 40


def test_the_integer_network_is_the_one_that_was_trained():
    pack, rng, features, seen = variant(1), np.random.default_rng(0), Features(), []
    model = Model(sorted({name for traits in traits_of(pack) for name in traits}), rng)
    evaluator, game = Evaluator(model.weights().fitted_to(pack)), Game(3, 1, pack, BOTH)
    for _ in positions(game, 1):
        for seat in range(3):
            features.extract(state_of(game), seat)
            to_come = (
                evaluator.final_points(state_of(game), seat) / ONE_POINT - features.sure_points
            )
            seen.append((np.frombuffer(features.packed(), np.int32), features.stage, to_come))
    dataset = Dataset(batch_of(pack, seen, 0), model.names)
    batch = dataset.minibatch(5 * STAGES, rng)
    expected = dataset.batch.points_to_come[batch]
    assert expected.std() > 1
    assert predict(model.layers, dataset, batch) == pytest.approx(expected, abs=0.5)


def test_training_can_go_on_from_stored_weights():
    model = Model(shipped_weights().traits, np.random.default_rng(0))
    model.take_over(shipped_weights())
    assert model.weights().to_bytes() == shipped_weights().to_bytes()
