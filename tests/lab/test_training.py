import numpy as np
import pytest
from distributed import LocalCluster
from packs import BOTH, SAMPLE, positions
from servers import run

from ageofciv import Game, analyse, load_pack
from ageofciv.bots.builds import Evaluator, Features
from ageofciv.bots.features import STAGES
from ageofciv.bots.network import ONE_POINT
from ageofciv.bots.traits import traits_of
from ageofciv.bots.weights import load_weights, shipped_weights
from ageofciv.lab.training import trainer
from ageofciv.lab.training.checkpoint import Checkpoint
from ageofciv.lab.training.dataset import Dataset, Labelled
from ageofciv.lab.training.model import Model, backward, forward
from ageofciv.lab.training.variants import variant


@pytest.fixture(autouse=True)
def short_generations(monkeypatch):
    monkeypatch.setattr(trainer, "OWN_PACK", trainer.Share(1, 300, 12, 130))
    monkeypatch.setattr(trainer, "RANDOM_PACKS", trainer.Share(1, 1, 1, 13))
    monkeypatch.setattr(trainer, "SAMPLE_PACKS", 1)


def train(out, *flags):
    return run("train", "--pack", SAMPLE, "--out", out, "--generations", 3, "--jobs", 1, *flags)


def test_one_command_trains_weights_that_expect_a_real_score(tmp_path):
    done = train(out := tmp_path / "mine.weights", "--from-scratch")
    assert "Generation 3 of 3" in done.stderr
    assert list(tmp_path.iterdir()) == [out]
    assert load_weights(out).pack_id == load_pack(SAMPLE).id
    # Untrained, it expects about 0.
    assert 6 < analyse(Game(2, 1, load_pack(SAMPLE)), iterations=1, weights=out).points[0] < 60


def test_a_run_gives_the_same_weights_after_an_interruption_and_on_a_cluster(tmp_path, monkeypatch):
    def save_and_stop(checkpoint, progress, save=Checkpoint.save):
        save(checkpoint, progress)
        if progress.done == 2:
            raise KeyboardInterrupt

    whole, cut, far = (tmp_path / name for name in "abc")
    train(whole)
    options = {"processes": False, "dashboard_address": None, "host": "127.0.0.1"}
    with LocalCluster(n_workers=1, threads_per_worker=1, protocol="tcp", **options) as cluster:
        train(far, "--scheduler", cluster.scheduler_address)
    monkeypatch.setattr(Checkpoint, "save", save_and_stop)
    assert (train(cut).returncode, cut.exists()) == (130, False)
    assert "another seed" in train(cut, "--seed", 1).stderr
    assert "Resuming: 2 of 3" in train(cut).stderr
    assert whole.read_bytes() == cut.read_bytes() == far.read_bytes()
    assert load_weights(whole).layers != shipped_weights("first-edition").layers


@pytest.mark.parametrize(
    ("flags", "why"),
    [(["--out", SAMPLE], "holds no weights"), (["--out", "no/folder"], "folder that exists")],
)
def test_a_bad_destination_is_refused_before_training(flags, why):
    done = run("train", "--pack", SAMPLE, *flags)
    assert (done.returncode, why in done.stderr) == (2, True)


def labelled_by_a_new_model():
    pack, rng, features, seen = variant(1), np.random.default_rng(0), Features(), []
    model = Model(sorted({name for traits in traits_of(pack) for name in traits}), rng)
    evaluator, game = Evaluator(model.weights("test").fitted_to(pack)), Game(3, 1, pack, BOTH)
    for _ in positions(game, 1):
        for seat in range(3):
            features.extract(game.state, seat)
            final = evaluator.final_points(game.state, seat) / ONE_POINT
            seen.append(Labelled(features.packed(), features.stage, final - features.sure_points))
    data = Dataset(seen, traits_of(pack), model.names)
    return model, data, data.minibatch(5 * STAGES, rng)[0]


def test_the_integer_network_is_the_one_that_was_trained():
    model, data, batch = labelled_by_a_new_model()
    expected = data.points_to_come[batch]
    assert expected.std() > 1
    assert forward(model.layers, data, batch).points == pytest.approx(expected, abs=0.5)


def test_the_gradient_of_each_layer_is_the_slope_of_the_prediction():
    model, data, batch = labelled_by_a_new_model()
    layers, step = model.layers, 0.002
    slopes = backward(layers, data, forward(layers, data, batch), np.ones(batch.shape, np.float32))
    for name, slope in slopes.items():
        length = np.linalg.norm(slope)
        up, down = (
            forward(layers | {name: layers[name] + way * slope / length}, data, batch).points.sum()
            for way in (step, -step)
        )
        assert (up - down) / (2 * step) == pytest.approx(length, rel=0.05), name


def test_training_can_go_on_from_stored_weights():
    model = Model(shipped_weights("first-edition").traits, np.random.default_rng(0))
    model.take_over(shipped_weights("first-edition"))
    assert model.weights(shipped_weights("first-edition").pack_id) == shipped_weights(
        "first-edition"
    )


def test_training_for_any_pack_uses_random_packs_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "ONLY_RANDOM_PACKS", trainer.Share(2, 100, 2, 96))
    flags = [
        "--any-pack",
        "--out",
        out := tmp_path / "any.weights",
        "--generations",
        1,
        "--jobs",
        1,
    ]
    assert "not both" in run("train", *flags, "--pack", SAMPLE).stderr
    assert run("train", *flags).returncode == 0
    assert load_weights(out).pack_id == "*"
    assert load_weights(out) != shipped_weights("*")
