"""`balance` and `tune` let the bots learn the cards first, and say which network played."""

import json
from pathlib import Path

import pytest
from learning import needs_compiler, pretend_no_compiler, version, watch_trainings, weights_knowing
from packs import even_pack, when
from servers import run

from ageofciv import load_pack
from ageofciv.bots.weights import load_weights, weights_for
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.writing import to_toml
from ageofciv.lab.balance import experiment, networks
from ageofciv.lab.training import trainer
from ageofciv.lab.training.checkpoint import Checkpoint

pytestmark = needs_compiler
USUAL = 40  # generations, of which the shortest runs get 2


@pytest.fixture(autouse=True)
def begun(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(networks, "DEFAULT_GENERATIONS", USUAL)
    return watch_trainings(monkeypatch)


@pytest.fixture
def played_with(monkeypatch):
    """The weights that each bot of a game was given."""
    given, make = [], experiment.named_bot

    def note(name, seed, weights):
        given.extend([weights] * bool(seed))  # A seed of 0 only checks the flags.
        return make("random", seed)

    monkeypatch.setattr(experiment, "named_bot", note)
    return given


def saved(pack, name="pack.toml"):
    Path(name).write_text(to_toml(pack), "utf-8")
    return name


def built_in_with(**first_civ):
    data = json.loads(load_pack().json) | {"id": "mine"}
    data["civ"][0] |= first_civ
    return pack_from_data(data, "test")


def richer_built_in():
    return built_in_with(legacy=[when("gained", points=31)])


def balance(*flags, pack=None, games=4, out="out"):
    flags = ["--pack", saved(pack or version(5)), "--games", games, "--out", out, *flags]
    return run("balance", "--bot", "hard@1", "--players", 2, "--jobs", 1, *flags)


def network_of(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["network"]


def report(out="out"):
    return Path(out, "report.html").read_text("utf-8")


def test_new_cards_are_learned_once_and_every_game_uses_the_result(begun, played_with):
    done = balance()
    learned = load_weights("out/games.weights")
    assert learned.knows(version(5))
    assert played_with == [learned] * 8
    assert "first trained on these cards for 2 generations" in done.stdout
    assert "first trained on these cards for 2 generations" in report()
    assert network_of(balance("--json", games=6)) == {
        "kind": "trained",
        "generations": 2,
        "skipped": None,
        "digest": learned.digest,
    }
    assert [each.start for each in begun] == [weights_for(version(5))]
    assert not list(Path("out").glob("*.training"))


def test_training_is_in_proportion_to_the_run():
    lengths = [networks.usual_generations(games) for games in (1, 99, 100, 999, 1000, 10**6)]
    assert lengths == [2, 2, 8, 8, USUAL, USUAL]


@pytest.mark.parametrize("change", [{}, {"name": "Mu", "emblem": "anchor"}])
def test_the_built_in_cards_need_no_training_under_any_name(begun, change):
    found = network_of(balance("--json", pack=built_in_with(**change)))
    assert (found["kind"], found["skipped"], begun) == ("shipped", "not-needed", [])
    assert "needs no training" in report()


def test_given_weights_play_as_they_are_unless_training_is_asked_for(begun, played_with):
    Path("mine").write_bytes((given := weights_knowing(version(9))).to_bytes())
    found = network_of(balance("--json", "--weights", "mine"))
    assert (found["kind"], found["digest"], begun) == ("given", given.digest, [])
    assert set(played_with) == {given}
    balance("--weights", "mine", "--generations", 1, out="more")
    assert [(each.start, each.generations) for each in begun] == [(given, 1)]


@pytest.mark.parametrize(
    ("flags", "reason", "words"),
    [(("--generations", 0), "asked", "--generations was 0"), ((), "no-compiler", "a C compiler")],
)
def test_each_report_says_why_training_was_skipped(
    begun, played_with, monkeypatch, flags, reason, words
):
    if not flags:
        pretend_no_compiler(monkeypatch)
    assert words in balance(*flags).stdout
    assert words in report()
    assert "the general network" in report()
    found = network_of(balance("--json", "--lang", "ja", *flags))
    assert (found["kind"], found["skipped"], begun) == ("general", reason, [])
    assert "学習は省略しました" in report()
    tuned = run("tune", *TUNE, "--pack", saved(load_pack()), "--tolerance", 99, *flags)
    assert (words in tuned.stdout, begun) == (True, [])


def test_the_random_bot_has_nothing_to_train(begun):
    assert network_of(balance("--json", "--bot", "random"))["kind"] == "none"
    done = balance("--bot", "random", "--generations", 3, out="other")
    assert (done.returncode, "no network to train" in done.stderr, begun) == (2, True, [])


def test_a_version_of_the_built_in_cards_is_compared_from_their_network(begun, played_with):
    done = balance("--against", "built-in", pack=richer_built_in())
    assert "With the other pack: The bots played with the network for the built-in" in done.stdout
    balance("--changed", pack=richer_built_in(), out="changed")
    balance("--against", "built-in", out="unrelated")
    built_in, general = weights_for(load_pack()), weights_for(version(5))
    assert [each.start for each in begun] == [built_in, built_in, general]


def test_an_interrupted_training_ends_as_an_unbroken_one(monkeypatch):
    def save_and_stop(checkpoint, progress, save=Checkpoint.save):
        save(checkpoint, progress)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Checkpoint, "save", save_and_stop)
        assert balance().returncode == 130
    assert "another seed" in balance("--seed", 1).stderr
    resumed = balance("--json")
    assert "Resuming: 1 of 2 generations" in resumed.stderr
    assert network_of(resumed) == network_of(balance("--json", out="whole"))
    assert report() == report("whole")


def test_a_short_run_that_grows_trains_longer_but_a_long_one_is_kept(monkeypatch, played_with):
    balance()
    grown = balance("--json", games=100)
    assert "Starting again" in grown.stderr
    assert network_of(grown)["generations"] == 8
    assert played_with[8:] == [load_weights("out/games.weights")] * 200
    assert network_of(balance("--json"))["generations"] == 8
    assert "another number of generations" in balance("--generations", 3).stderr

    monkeypatch.setattr("ageofciv.cli.balance.MANY_GAMES", 100)
    monkeypatch.setattr(networks, "MANY_GAMES", 100)
    kept = balance("--json", games=101)
    assert ("Resuming: 100 of 101" in kept.stderr, network_of(kept)["generations"]) == (True, 8)


def test_weights_that_lie_in_the_folder_are_never_overwritten():
    Path("out").mkdir()
    Path("out/games.weights").write_text("mine")
    assert "would be overwritten" in balance().stderr
    assert Path("out/games.weights").read_text() == "mine"


TUNE = ["--out", "new.toml", "--players", 2, "--jobs", 1, "--games", 20, "--bot", "hard@1"]
TUNE += ["--lock", "civ"]
SPOILED = even_pack(w2={"abilities": [when("gained", points=40)]})


def test_tuning_trains_first_and_again_after_its_changes_and_resumes(
    begun, played_with, monkeypatch
):
    def stop_in_the_second(training, progress, workers, train=trainer.train):
        for each in train(training, progress, workers):
            yield each
            if len(begun) == 2:
                raise KeyboardInterrupt

    flags = [*TUNE, "--pack", saved(SPOILED), "--tolerance", 8]
    with monkeypatch.context() as patch:
        patch.setattr(trainer, "train", stop_in_the_second)
        assert run("tune", *flags).returncode == 130
    done = run("tune", *flags)
    assert "Resuming: 1 of 2 generations" in done.stderr

    first, second, *_ = begun
    assert (first.pack, first.generations, first.start) == (SPOILED, 8, weights_for(SPOILED))
    assert (second.pack != SPOILED, second.generations) == (True, 2)
    assert second.start == played_with[0]
    assert second.start.knows(SPOILED)
    assert any(each.knows(second.pack) for each in set(played_with))
    assert len({each.pack for each in begun}) == len(begun)
    assert f"for 8 generations.\nThey trained again {len(begun) - 1} time" in done.stdout
    assert {each.name for each in Path().iterdir()} == {
        "pack.toml",
        "new.toml",
        "new.toml.changes.txt",
    }


def test_tuning_keeps_to_given_weights(begun, played_with):
    Path("mine").write_bytes((given := weights_knowing(SPOILED)).to_bytes())
    done = run("tune", *TUNE, "--pack", saved(SPOILED), "--tolerance", 8, "--weights", "mine")
    assert load_pack("new.toml") != SPOILED
    assert (begun, set(played_with), "from --weights" in done.stdout) == ([], {given}, True)


def test_the_built_in_cards_are_learned_only_once_tuning_has_changed_them():
    built_in = networks.planned(experiment.Experiment(load_pack(), bot="hard@1"), USUAL)
    assert built_in.generations == 0
    assert networks.planned_after_edits(built_in, USUAL, None).generations == USUAL / 4
