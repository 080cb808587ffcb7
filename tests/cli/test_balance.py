import csv
import json
import re
import signal
import subprocess

import psutil
import pytest
from arro3.io import read_parquet
from distributed import LocalCluster
from packs import BOTH, blank_data, even_pack, random_data, when
from processes import COMMAND
from servers import run, wait_for

from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.writing import to_toml

FILES = ("report.html", "games.csv", "games.parquet", "cards.csv")
NAMES = ["=1+1", "+81", "-x", "@a", "007", "1/2", "TRUE", "March 1", "a;=b", '<b>"卑弥呼", I</b>']


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def balance(*arguments, games=20, out="out"):
    flags = ["--games", games, "--out", out, "--jobs", 1, "--bot", "random", *arguments]
    return run("balance", *flags)


def saved(folder, pack, name="pack.toml"):
    (folder / name).write_text(to_toml(pack), "utf-8")
    return name


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def contents(path):
    return {name: (path / name).read_bytes() for name in FILES}


def test_names_stay_text_in_the_report_and_in_spreadsheets(folder):
    pack = even_pack(**{f"c{n}": {"name": name} for n, name in enumerate(NAMES)})
    assert balance("--pack", saved(folder, pack)).returncode == 0
    guarded = [*(f"'{name}" for name in NAMES[:8]), "a;'=b", f"'{NAMES[9]}", "C10"]
    cards = {row["id"]: row["name"] for row in rows_of(folder / "out/cards.csv")}
    assert [cards[f"c{n}"] for n in range(11)] == guarded
    games = rows_of(folder / "out/games.csv")
    assert set(guarded) <= {row[f"seat{n}_assigned"] for row in games for n in range(4)}
    assert not [cell for row in games for cell in row.values() if cell.startswith(tuple("=+-@"))]
    assert (folder / "out/games.csv").read_bytes().startswith(b"\xef\xbb\xbf")

    table = read_parquet(str(folder / "out/games.parquet")).read_all()
    assert table.column_names == list(games[0])
    assert table["game"].to_pylist() == list(range(1, 21))
    assert table["seat2_points"].to_pylist() == [int(row["seat2_points"]) for row in games]
    assert set(NAMES) <= {name for n in range(4) for name in table[f"seat{n}_assigned"].to_pylist()}

    html = (folder / "out/report.html").read_text("utf-8")
    assert "&lt;b&gt;&#34;卑弥呼" in html
    assert NAMES[9] not in html
    assert re.findall(r'(?:src|href)="([^"]*)"|url\(|@import', html) == ["data:,"]


def kill_a_worker(process):
    children = psutil.Process(process.pid).children()
    next(child for child in children if "popen_loky" in " ".join(child.cmdline())).kill()


@pytest.mark.parametrize(
    ("stop", "status", "message"),
    [
        (lambda process: process.send_signal(signal.SIGINT), 130, "goes on from here"),
        (lambda process: process.kill(), -signal.SIGKILL, ""),
        (kill_a_worker, 2, "A worker process was killed"),
    ],
    ids=["ctrl-c", "killed", "worker-killed"],
)
def test_an_interrupted_run_ends_as_an_unbroken_one(folder, stop, status, message):
    flags = ["--games", "1000000", "--out", "cut", "--bot", "random", "--jobs", "2"]
    journal = folder / "cut/games.jsonl"
    with subprocess.Popen(
        [*COMMAND, "balance", *flags], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            wait_for(lambda: journal.exists() and journal.read_bytes().count(b"\n") > 30)
            stop(process)
            said = process.communicate(timeout=60)[1]
        finally:
            process.kill()  # or a failure would wait for all the games
    assert (process.returncode, message in said) == (status, True)
    assert "Traceback" not in said
    lines = journal.read_bytes().split(b"\n")
    journal.write_bytes(b"\n".join(lines[:31]) + b"\n" + lines[31][:50])

    resumed = balance(games=50, out="cut")
    assert "Resuming: 30 of 50" in resumed.stderr
    assert "Played 50 of 50 games" in resumed.stderr
    assert journal.read_bytes().count(b"\n") == 51
    balance(games=50, out="whole")
    assert contents(folder / "cut") == contents(folder / "whole")


def test_a_cluster_gives_the_same_files(folder):
    options = {"threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with LocalCluster(n_workers=2, processes=False, protocol="tcp", **options) as cluster:
        balance("--scheduler", cluster.scheduler_address, "--bot", "hard@2", out="there")
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) > 1
    balance("--bot", "hard@2", out="here")
    assert contents(folder / "there") == contents(folder / "here")


def test_against_names_the_edits_and_what_they_did(folder):
    old = saved(folder, even_pack(), "old.toml")
    edits = {
        "c3": {"legacy": [when("gained", points=90)]},
        "c4": {"name": "New"},
        "c5": {"id": "x"},
    }
    new = saved(folder, even_pack(**edits))
    done = balance("--pack", new, "--against", old, "--json", games=500)
    against = json.loads(done.stdout)["against"]
    assert against["edits"] == {"c3": "changed", "x": "added", "c5": "removed"}
    assert against["changes"]["effect"]["c3"]["interval"][0] > 0.2
    assert len(rows_of(folder / "out/against.csv")) == 500
    html = (folder / "out/report.html").read_text("utf-8")
    assert "Changed cards: C3<" in html
    assert re.search(r"chance does not explain.*?<bdi>(.*?)<", html, re.DOTALL)[1] == "C3"


def test_the_terminal_names_cards_and_gives_their_strength_in_points(folder):
    pack = saved(folder, even_pack(c3={"name": "[b]Mu", "legacy": [when("gained", points=30)]}))
    old = saved(folder, even_pack(), "old.toml")
    said = balance("--pack", pack, "--against", old, "--changed", games=100).stdout
    assert re.search(r"\[b]Mu \(legacy\) is flagged as strong: about [23]\d points too many", said)
    assert not re.search(r"\w\.(main|abilities)\.\d", said)


def test_the_language_is_that_of_the_files_and_not_of_the_terminal(folder):
    assert balance("--lang", "ja").stdout == balance("--lang", "en", out="other").stdout.replace(
        "Report: other", "Report: out"
    )
    assert '<html lang="ja"' in (folder / "out/report.html").read_text("utf-8")


@pytest.mark.parametrize("seed", range(6))
def test_any_pack_gets_a_report_from_any_number_of_games(folder, seed):
    pack = saved(folder, pack_from_data(random_data(seed), "random"))
    flags = ["--pack", pack, "--players", 2 + seed % 3, "--lang", ("en", "ja")[seed % 2]]
    flags += [*(f"--expansion={name}" for name in BOTH), "--against", "built-in"]
    for games in (1, 2, 40):
        assert balance(*flags, games=games).returncode == 0
        assert len(rows_of(folder / "out/games.csv")) == games


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (("--seed", 1), "another seed"),
        (("--players", 2), "another number of players"),
        (("--pack", "pack.toml"), "another pack"),
        (("--expansion", "innovation"), "another set of expansions"),
        (("--expansion", "seafarers"), "unknown expansion"),
        (("--changed",), "no card in these games that differs"),
        (("--bot", "clever"), "unknown bot"),
        (("--lang", "fr"), "--lang is en or ja"),
        (("--against", "absent.toml"), "absent.toml"),
        (("--games", 1_000_001), "1000000"),
        (("--out", "pack.toml"), "Cannot write pack.toml"),
        (("--out", "."), "games.csv would be overwritten"),
    ],
)
def test_bad_input_is_named_and_nothing_is_lost(folder, arguments, why):
    saved(folder, even_pack())
    (folder / "games.csv").write_text("mine")
    balance(games=2)
    before = contents(folder / "out")
    done = balance(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert why in done.stderr
    assert (contents(folder / "out"), (folder / "games.csv").read_text()) == (before, "mine")


def test_a_pack_with_no_technologies_gets_a_report(folder):
    pack = pack_from_data(blank_data() | {"tech": [], "innovation": []}, "test")
    assert balance("--pack", saved(folder, pack)).returncode == 0
    assert {row["trial"] for row in rows_of(folder / "out/games.csv")} == {
        "free",
        "civ",
        "legacy",
        "wonder",
    }


def test_a_run_removes_the_replays_of_an_earlier_hunt_and_no_other_file(folder):
    balance(games=2)
    (replays := folder / "out/replays").mkdir()
    for name in ("turn-12.json", "best-score.json", "turn-1-mine.json"):
        (replays / name).write_text("{}")
    balance(games=2)
    assert [each.name for each in replays.iterdir()] == ["turn-1-mine.json"]
    (replays / "turn-1-mine.json").rename(replays / "recipe-1.json")
    balance(games=2)
    assert not replays.exists()
