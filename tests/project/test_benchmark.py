"""The benchmark runs on tiny inputs. No test here asserts how fast anything is."""

import json
import os
import re
import sys
from inspect import isfunction
from unittest import mock

import benchmark
import pytest
import typer
from benchmarks import commands, library, report, site
from benchmarks.large_pack import write_large_pack
from benchmarks.run import Figure
from benchmarks.site.visitor import routes
from packs import ROOT
from servers import PATIENT, Server

import ageofciv
from ageofciv import load_pack
from ageofciv.cli.app import app
from ageofciv.server.workshop.model.pack_limits import check_pack

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmark needs Linux")


def measured(folder, *arguments):
    quickly = "--turns=1", "--seconds=0.001", "--packs=built-in", f"--json={folder}/figures"
    with (
        mock.patch("sys.argv", ["benchmark.py", *quickly, *arguments]),
        mock.patch.dict(os.environ),
    ):
        benchmark.main()
    return [Figure(**each) for each in json.loads((folder / "figures").read_text())]


@pytest.mark.slow
def test_the_engine_is_timed_beside_its_peer_and_another_checkout(tmp_path):
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / ".venv").symlink_to(sys.prefix)
    figures = measured(
        tmp_path, "engine", "--only=Python|inside|hearts", f"--against={tmp_path}/other"
    )
    found = {(each.name, each.checkout, each.unit): each.value for each in figures}
    assert found["moves in hearts", "", "copies/s"] > 0
    for name in ("moves from Python", "moves inside the engine"):
        for checkout in {each.checkout for each in figures}:
            moves, games = (found[name, checkout, unit] for unit in ("moves/s", "games/s"))
            assert 48 < moves / games < 300  # Each of the 24 turns has two moves or more.
    assert len({each.checkout for each in figures}) == 2


def test_the_report_puts_the_slowest_first_and_judges_each_target_the_right_way_round():
    start, version = "import ageofciv and a first game", "ageofciv --version"
    figures = [
        Figure("engine", "moves from Python", "built-in", "", "moves/s", 1400),
        Figure("engine", "moves from Python", "large", "", "moves/s", 1),
        Figure("engine", "moves inside the engine", "built-in", "", "moves/s", 5000),
        Figure("engine", "moves in hearts", "OpenSpiel", "", "moves/s", 1000),
        Figure("start_up", version, "built-in", "", "s", 0.1),
        Figure("start_up", version, "built-in", "b6e484a", "s", 0.4),
        Figure("start_up", start, "built-in", "", "s", 0.2),
    ]
    times, _rates, _others, targets = (
        [line.split() for line in table.splitlines()[1:]]
        for table in report.text_of(figures).split("\n\n")
    )
    assert [row[-2:] for row in times] == [["200", "ms"], ["100", "ms"]]
    assert [row[-3:] for row in targets] == [
        ["1.40", "1.3", "met"],
        ["5.00", "6", "MISSED"],
        ["not", "measured", "3"],
        ["4.00", "3", "met"],
    ]


def test_the_large_pack_is_one_that_a_server_takes(tmp_path):
    pack = load_pack(write_large_pack(tmp_path / "large.toml", 0))
    check_pack(pack)
    assert len(pack.spec.cards) > 3 * len(load_pack("first-edition").spec.cards)


@pytest.mark.slow
def test_every_route_is_timed_or_excused(tmp_path, monkeypatch):
    # The tests' server plays the same deals in every run, and a busy machine cannot starve it.
    monkeypatch.setattr(site, "ServerProcess", Server)
    monkeypatch.setattr(today := "ageofciv.solo.daily.today", PATIENT[today])
    timed = {each.name for each in measured(tmp_path, "site", "--brief", "--games=0")}
    assert len(routes()) > 100
    assert routes().keys() - timed == site.EXCUSED.keys()


def test_every_command_is_timed():
    def names(group):
        for name in group.list_commands(None):
            command = group.get_command(None, name)
            inner = names(command) if hasattr(command, "list_commands") else [""]
            yield from (f"{name} {each}".strip() for each in inner)

    timed = commands.ON_PACKS | commands.ON_DATABASES | commands.ON_SQLITE | commands.TO_POSTGRESQL
    timed |= commands.CARD_BY_CARD
    assert set(names(typer.main.get_command(app))) == {
        commands.SERVE,
        *(name.partition(",")[0] for name in timed),
    }


def test_every_public_function_and_method_of_a_game_is_timed():
    functions = {name for name in ageofciv.__all__ if isfunction(getattr(ageofciv, name))}
    manual = (ROOT / "docs" / "python.md").read_text("utf-8").split("## Moves")[0]
    methods = {f"Game.{name}" for name in re.findall(r"^\| `(?:Game\.)?(\w+)\(", manual, re.M)}
    assert (
        {"analyse", "Game.view"}
        <= functions | methods
        <= {re.split("[ ,]", name)[0] for name in library.jobs(None)}
    )


@pytest.mark.slow
def test_the_history_is_upgraded_and_served_and_a_command_runs_on_it(tmp_path):
    only = "--only=upgrade from|hourly|tables export|replay"
    figures = measured(tmp_path, "commands", "history", "--games=100", only)
    assert {(each.name, each.case) for each in figures} >= {
        ("upgrade from version 17 to head", "100 games"),
        ("the hourly jobs", "new"),
        ("tables export", "100 games"),
        ("replay", "built-in"),
    }
