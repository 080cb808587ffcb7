"""Whole runs, through the command where it can show the point."""

import json

import pytest
from distributed import LocalCluster
from packs import SAMPLE, sample_data
from servers import run

from ageofciv import Game, analyse, load_pack
from ageofciv.bots.weights import ANY_PACK, load_weights, shipped_weights, weights_for
from ageofciv.cards.loading import BUILT_IN, pack_from_data
from ageofciv.lab.parallel import workers_on
from ageofciv.lab.training import model, trainer
from ageofciv.lab.training.checkpoint import Checkpoint


@pytest.fixture(autouse=True)
def short_generations(monkeypatch):
    monkeypatch.setattr(trainer, "ONE_PACK", trainer.ONE_PACK._replace(batches=2, games=40))
    monkeypatch.setattr(trainer, "RANDOM_PACKS", trainer.RANDOM_PACKS._replace(batches=2, games=4))
    monkeypatch.setattr(trainer, "SAMPLE_PACKS", 1)


def train(out, *flags, generations=3, jobs=1, pack=SAMPLE):
    return run(
        "train", "--pack", pack, "--out", out, "--generations", generations, "--jobs", jobs, *flags
    )


def trained(pack, start, generations=1):
    training = trainer.Training(pack, 0, generations, start)
    with workers_on(1) as workers:
        return list(trainer.train(training, trainer.begin(training), workers))[-1].weights()


def test_one_command_learns_a_pack_from_nothing(tmp_path):
    done = train(out := tmp_path / "mine.weights", "--from-scratch", generations=12)
    assert "Generation 12 of 12" in done.stderr
    assert list(tmp_path.iterdir()) == [out]
    assert load_weights(out).knows(load_pack(SAMPLE))
    # Untrained, it expects about 0.
    assert 15 < analyse(Game(2, 1, load_pack(SAMPLE)), iterations=1, weights=out).points[0] < 90
    flags = ["--pack", SAMPLE, "--weights", out, "--games", 40, "--jobs", 1, "--json"]
    assert json.loads(run("arena", "hard@1", "random", *flags).stdout)["bots"][0]["win_share"] > 0.9


def test_a_run_gives_the_same_weights_after_an_interruption_and_on_any_workers(
    tmp_path, monkeypatch
):
    def save_and_stop(checkpoint, progress, save=Checkpoint.save):
        save(checkpoint, progress)
        if progress.done == 2:
            raise KeyboardInterrupt

    whole, cut, far, shared, other = (tmp_path / name for name in "abcde")
    train(whole)
    train(shared, jobs=2)
    train(other, "--seed", 1)
    options = {"processes": False, "dashboard_address": None, "host": "127.0.0.1"}
    with LocalCluster(n_workers=1, threads_per_worker=1, protocol="tcp", **options) as cluster:
        train(far, "--scheduler", cluster.scheduler_address)
    monkeypatch.setattr(Checkpoint, "save", save_and_stop)
    assert (train(cut).returncode, cut.exists()) == (130, False)
    assert "another seed" in train(cut, "--seed", 1).stderr
    assert "Resuming: 2 of 3" in train(cut).stderr
    assert whole.read_bytes() == cut.read_bytes() == far.read_bytes() == shared.read_bytes()
    assert whole.read_bytes() != other.read_bytes()


def test_a_damaged_checkpoint_is_named_and_kept(tmp_path):
    (checkpoint := tmp_path / "out.checkpoint").write_bytes(b"PK\3\4 cut short")
    done = train(tmp_path / "out")
    assert (done.returncode, "out.checkpoint" in done.stderr) == (2, True)
    assert checkpoint.exists()


def test_a_checkpoint_with_a_short_layer_is_refused(tmp_path):
    training = trainer.Training(load_pack(), 0, 1, shipped_weights(BUILT_IN))
    checkpoint, progress = Checkpoint(tmp_path / "run", training), trainer.begin(training)
    del progress.model.layers["rows"].means[10:]
    checkpoint.save(progress)
    with pytest.raises(ValueError, match="run is no checkpoint"):
        checkpoint.load()


@pytest.mark.parametrize(
    ("flags", "why"),
    [(["--out", SAMPLE], "holds no weights"), (["--out", "no/folder"], "folder that exists")],
)
def test_a_bad_destination_is_refused_before_training(flags, why):
    done = run("train", "--pack", SAMPLE, *flags)
    assert (done.returncode, why in done.stderr) == (2, True)


def test_a_run_begins_with_the_very_network_that_it_is_given():
    start = shipped_weights(BUILT_IN)
    assert trainer.begin(trainer.Training(load_pack(), 0, 1, start)).weights() == start


def test_an_edit_of_the_built_in_cards_starts_from_their_network_and_a_new_pack_does_not():
    data = json.loads(load_pack().json)
    for wonder in data["wonder"]:
        wonder["coins"] = wonder.get("coins", 0) + 1
    assert trainer.start_for(pack_from_data(data, "edited")) is shipped_weights(BUILT_IN)
    assert trainer.start_for(load_pack(SAMPLE)) is shipped_weights(ANY_PACK)


def test_a_pack_is_polished_once_it_is_known():
    new = trainer.Training(load_pack(SAMPLE), 0, 500, shipped_weights(ANY_PACK))
    assert (new.recipe(0), new.recipe(499)) == (trainer.ONE_PACK, trainer.POLISH)
    known = trainer.Training(load_pack(), 0, 500, shipped_weights(BUILT_IN))
    assert known.recipe(0) == trainer.POLISH


def test_an_edit_keeps_the_rows_of_every_ability_that_kept_its_shape():
    def rows_kept(data):
        return trainer.begin(
            trainer.Training(pack_from_data(data, "edited"), 0, 1, first)
        ).model.own

    first = trained(load_pack(SAMPLE), weights_for(load_pack(SAMPLE)))
    data = sample_data()
    for civ in data["civ"]:
        civ["workers"] = 4
    data["civ"].reverse()
    assert rows_kept(data) == first.own
    data["civ"][0]["id"] = "another"
    assert 0 < len(set(first.own) - set(rows_kept(data))) < 20


def test_a_pack_with_more_rows_than_there_is_room_for_still_trains(monkeypatch):
    monkeypatch.setattr(model, "MAX_OWN_ROWS", 50)
    pack = load_pack(SAMPLE)
    assert len(trained(pack, weights_for(pack), generations=2).own) == 50


def test_training_for_any_pack_uses_random_packs_alone(tmp_path):
    out = tmp_path / "any.weights"
    flags = ["--any-pack", "--out", out, "--generations", 1, "--jobs", 1]
    assert "not both" in run("train", *flags, "--pack", SAMPLE).stderr
    assert run("train", *flags).returncode == 0
    weights = load_weights(out)
    assert (weights.pack_id, weights.own) == (ANY_PACK, [])
    assert weights.layers["roles"] != shipped_weights(ANY_PACK).layers["roles"]
