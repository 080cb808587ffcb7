"""Users' bots, records and clusters."""

import json
import re
import subprocess
import sys
import time

import psutil
import pytest
from distributed import Client, LocalCluster
from packs import ROOT

from ageofciv import Game, load_pack
from ageofciv.lab import parallel
from ageofciv.lab.arena import Match, standings

BOTS = """
import json, os, random, sys, time
import ageofciv

def first(game):
    print("thinking aloud")
    return game.legal_moves()[0]

class Seeded:
    def __init__(self, seed):
        self.bot = ageofciv.bot("easy", seed)
    def choose(self, game):
        return self.bot.choose(game)

def factory():
    return ageofciv.bot("normal", 1)

instance = ageofciv.bot("normal", 1)

def dice(game):
    return random.choice(game.legal_moves())

def spy(game):
    with open("decks.jsonl", "a") as file:
        print(json.dumps([game.view(), game.record()]), file=file)
    move = game.legal_moves()[0]
    game.play(move)
    return move

def until_round_6(fault):
    return lambda game: fault() if game.view()["round"] == 6 else instance.choose(game)

raises = until_round_6(lambda: 1 / 0)
exits = until_round_6(lambda: sys.exit(3))
dies = until_round_6(lambda: os._exit(3))
hangs = until_round_6(lambda: open("pid", "w").write(str(os.getpid())) and time.sleep(999))
cheats = until_round_6(lambda: "place nowhere")
mute = until_round_6(lambda: None)
number = 7
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOTS)
    (tmp_path / "broken.py").write_text("\nimport absent\n")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def command(*arguments):
    return [sys.executable, "-m", "ageofciv", "arena", *map(str, arguments)]


def arena(*arguments):
    return subprocess.run(command(*arguments), capture_output=True, text=True)


def results(*bots, games=2, **more):
    return Match(bots, 1, load_pack(), **more).play(range(games))


def test_a_bot_may_be_a_function_a_class_a_factory_or_an_object():
    played = results("mine:first", "mine:Seeded", "mine:factory", "mine:instance", games=1)
    assert [score.forfeit for score in played[0].scores] == [""] * 4
    assert played[0].scores[0].win_share == 0


@pytest.mark.slow
def test_users_bots_repeat_themselves_on_any_number_of_cores_and_print_apart():
    one, two = (
        arena("mine:dice", "mine:first", "hard@20", "--games", 3, "--json", "--jobs", jobs)
        for jobs in (1, 2)
    )
    assert json.loads(one.stdout) == json.loads(two.stdout)
    assert "thinking aloud" in one.stderr


def test_a_users_bot_sees_the_position_but_not_the_deck(folder):
    match = Match(("mine:spy", "random"), 1, load_pack())
    (result,) = match.play(range(1))
    assert result.scores[0].forfeit == ""
    real, tops = match.record(result), []
    for line in (folder / "decks.jsonl").read_text().splitlines():
        view, record = json.loads(line)
        assert Game.from_record(real | {"moves": record["moves"]}).view() == view
        seen = 5 + sum(len(player["civs"]) for player in view["players"])
        assert sorted(record["deal"]["civs"]) == sorted(real["deal"]["civs"])
        tops.append(record["deal"]["civs"][seen] == real["deal"]["civs"][seen])
    assert len(tops) > 10
    assert sum(tops) <= 3


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("raises", "raised ZeroDivisionError: division by zero (mine.py, line"),
        ("exits", "raised SystemExit: 3"),
        ("dies", "ended its process"),
        ("hangs", "gave no answer in 2 s"),
        ("cheats", "There is no card"),
        ("mute", "is not a move"),
    ],
)
def test_a_faulty_bot_forfeits_though_it_leads_and_plays_the_next_game(name, why):
    played = results(f"mine:{name}", "random", move_seconds=2 if name == "hangs" else 60)
    faulty, other = standings(["faulty", "random"], played)
    assert (faulty.forfeits, faulty.win_share, other.forfeits, other.win_share) == (2, 0, 0, 1)
    assert all(why in result.scores[0].forfeit for result in played)
    assert faulty.mean_points > other.mean_points


def test_a_hung_bot_ends_with_the_arena(folder):
    with subprocess.Popen(
        command("mine:hangs", "random", "--jobs", 1, "--move-seconds", 999)
    ) as run:
        while not (folder / "pid").exists() or not (pid := (folder / "pid").read_text()):
            assert run.poll() is None
            time.sleep(0.05)
        guest = psutil.Process(int(pid))
        run.kill()
    for _ in range(600):
        if not guest.is_running() or guest.status() == psutil.STATUS_ZOMBIE:
            return
        time.sleep(0.05)
    guest.kill()
    pytest.fail("The bot outlived the arena")


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("absent:Bot", "No module named 'absent'"),
        ("broken:Bot", "(broken.py, line 2)"),
        ("mine:Absent", "no attribute 'Absent'"),
        ("mine:number", "has no choose"),
        ("./mine.py:first", "write module:name"),
        ("hard@soon", "write hard@5000 or hard@0.5s"),
        ("hard@0", "iterations must be from 1"),
        ("easy@10", "only hard and master"),
    ],
)
def test_a_bot_that_cannot_be_made_is_named(name, why):
    with pytest.raises(ValueError, match=r".") as refusal:
        results(name, "random")
    assert why in str(refusal.value)


def test_every_record_is_saved_and_none_is_overwritten(folder):
    arguments = ("easy", "mine:cheats", "--games", 10, "--records", "a/b", "--jobs", 1, "--json")
    done = arena(*arguments)
    assert "mine:cheats forfeited 10 of 10; first in game 1: played" in done.stderr
    points = []
    for path in sorted((folder / "a/b").iterdir()):
        record = json.loads(path.read_text())
        seat = [each["name"] for each in record["bots"]].index("easy")
        points.append(Game.from_record(record).view()["players"][seat]["points"])
    assert len(points) == 10
    assert sum(points) / 10 == json.loads(done.stdout)["bots"][0]["mean_points"]
    again = arena(*arguments)
    assert (again.returncode, again.stdout) == (2, "")
    assert "already has records" in again.stderr


@pytest.mark.slow
def test_a_cluster_gives_the_same_results_though_it_loses_a_worker():
    match = Match(("hard@100", "normal", "easy"), 5, load_pack())
    options = {"threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with LocalCluster(n_workers=2, **options) as cluster:
        coming = match.results(48, 1, cluster.scheduler_address)
        first = next(coming)
        lost = cluster.workers[0]
        assert cluster.scheduler.workers[lost.worker_address].processing
        psutil.Process(lost.pid).kill()
        assert [first, *coming] == match.play(range(48))

        arguments = ("mine:dice", "easy", "--games", 2, "--json")
        there = arena(*arguments, "--scheduler", cluster.scheduler_address)
        assert json.loads(there.stdout) == json.loads(arena(*arguments, "--jobs", 1).stdout)
        absent = arena("absent:Bot", "easy", "--games", 1, "--scheduler", cluster.scheduler_address)
        assert (absent.returncode, "Cannot load the bot" in absent.stderr) == (2, True)


def test_a_worker_with_another_build_is_refused():
    with pytest.raises(ValueError, match="another build"):
        parallel._if_same_build("plain 0", list, range(1))


def test_a_cluster_with_no_workers_or_no_scheduler_is_named(monkeypatch):
    wait = Client.wait_for_workers
    monkeypatch.setattr(Client, "wait_for_workers", lambda *given, timeout: wait(*given, 0.1))
    with LocalCluster(n_workers=0, dashboard_address=None, host="127.0.0.1") as cluster:
        address = cluster.scheduler_address
        with pytest.raises(ValueError, match="has no workers"):
            list(parallel.run_in_parallel(list, range(1), 1, address))
    monkeypatch.setattr(parallel, "CLUSTER_SECONDS", 0.1)
    with pytest.raises(ValueError, match="No Dask scheduler answers"):
        list(parallel.run_in_parallel(list, range(1), 1, address))


def test_the_manuals_examples_run(folder):
    manual = (ROOT / "docs" / "research.md").read_text("utf-8")
    *adapters, own_bot = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    names = {}
    for example in adapters:
        exec(example, names)
    assert names["table"].game.is_over
    assert names["state"].is_terminal()
    (folder / "my_bots.py").write_text(own_bot)
    assert standings(["greedy"], results("my_bots:Greedy", "random"))[0].forfeits == 0
