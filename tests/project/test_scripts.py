"""Each script runs on a tiny input. No test here asserts how fast anything is."""

import argparse
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import calibrate_chances
import calibrate_levels
import pytest
from packs import ROOT
from processes import Postgres

from ageofciv.analysis.chances import WEIGHTS
from ageofciv.bots import table_move
from ageofciv.bots.levels import LADDER, Level
from ageofciv.engine.constants import END, PASS
from ageofciv.game.history import turns_of
from ageofciv.server.tables.model.create import scenario_table
from ageofciv.solo.scenarios import count_of, scenarios

SCRIPTS = ROOT / "scripts"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the script needs Linux")


def printed(line, *more):
    name, *arguments = line.split()
    command = [sys.executable, SCRIPTS / name, *arguments, *more]
    return subprocess.check_output(command, encoding="utf-8")


def numbers(text):
    return [float(each.replace(",", "")) for each in re.findall(r"-?\d[\d,]*(?:\.\d+)?", text)]


def test_each_script_is_tested_and_named_in_the_manual_and_each_helper_serves_one():
    texts = {path.name: path.read_text("utf-8") for path in SCRIPTS.iterdir() if path.is_file()}
    scripts = {name for name, text in texts.items() if '__name__ == "__main__"' in text}
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    used = re.findall(r"^(?:from|import) (\w+)", "".join(map(texts.get, scripts)), re.MULTILINE)
    run_here = set(re.findall(r'printed\(\s*f?"(\w+\.py)', Path(__file__).read_text("utf-8")))
    with_own_tests = {name for name in scripts if any((ROOT / "tests").rglob(f"test_{name}"))}
    assert scripts == run_here | with_own_tests
    assert scripts <= set(re.findall(r"scripts/(\w+\.py)", manual)) <= texts.keys()
    assert texts.keys() - scripts <= {f"{module}.py" for module in used}


@pytest.mark.slow
def test_measure_puzzles_reports_on_each_that_it_finds():
    lines = printed("measure_puzzles.py --puzzles 1 --deeper 20 --tries 1 --games 1").splitlines()
    assert numbers(lines[0])[0] == 1
    assert [line.split(":")[0] for line in lines[1:3]] == ["Deeper search", "Own games"]
    assert lines[3].split()[:3] == ["level", "puzzles", "novice"]
    assert all(numbers(line)[1] == 1 for line in lines[4:])


def test_compare_checkouts_plays_a_deal_from_both_seats():
    report = printed("compare_checkouts.py --count=1 --bot=hard@2", sys.executable)
    assert re.match(r"This checkout wins (0|25|50|75|100)\.0%", report)


def test_simulate_ladder_has_bots_play_and_finds_the_strengths_in_order():
    rows = printed("simulate_ladder.py --real --players 1 --games 2 --up-to beginner")
    assert [numbers(row)[0] for row in rows.splitlines()[2:]] == [1000, 1170]
    found = [numbers(row)[1] for row in printed("simulate_ladder.py --players 30").splitlines()[2:]]
    assert (len(found), found) == (len(LADDER), sorted(found))


def test_seat_wins_shares_out_the_wins_under_every_ruling():
    rows = [numbers(line) for line in printed("seat_wins.py --games 2").splitlines()]
    assert [players for players, *_ in rows] == [2] * 4 + [3] * 4 + [4] * 4
    for players, *shares in rows:
        assert (len(shares), sum(shares)) == (players, pytest.approx(100, abs=0.3))


@pytest.mark.slow
def test_built_in_balance_prints_a_column_for_each_kind_of_table():
    lines = printed("built_in_balance.py --games 1 --openings 1").splitlines()
    rows = {label: cells for label, *cells in (line[2:-2].split(" | ") for line in lines)}
    assert rows["Players"][:2] == ["2", "2, expansions"]
    assert [int(each) > 20 for each in rows["a winner's points"]] == [True] * 6
    tiles = rows["players who buy a special technology"]
    assert [each.endswith("%") for each in tiles] == [False, True] * 3
    # With one game each, an opening has won or lost outright, unless it tied.
    assert all(int(each) > 24 for each in rows["opening picks more than 10 from the average"])


@pytest.mark.slow
def test_calibrate_chances_checks_fits_and_plants_blunders():
    *rows, gap = map(numbers, printed("calibrate_chances.py check --games 1").splitlines()[1:])
    # The game has four players, each with a forecast after all turns but the last.
    assert sum(row[0] for row in rows) == 4 * 23
    assert gap == [pytest.approx(max(abs(said - won) for _, said, won, *_ in rows), abs=0.2)]
    assert len(numbers(printed("calibrate_chances.py fit --games 1"))) == len(WEIGHTS)
    listed, first, others = numbers(printed("calibrate_chances.py blunders --games 1"))
    assert (listed, first in (0, 100), others % 20) == (100, True, 0)
    turns = turns_of(calibrate_chances.bot_game(0, wasted=(3, 1)))
    assert [turn.moves[:2] for turn in turns if (turn.round, turn.seat) == (3, 1)] == [(PASS, END)]


def test_calibrate_levels_writes_settings_that_keep_their_anchors(tmp_path):
    printed(
        "calibrate_levels.py fit --games 2 --hard 3 --master 9 --jobs 1 --out", tmp_path / "new"
    )
    found = {
        key: Level(**each) for key, each in tomllib.loads((tmp_path / "new").read_text()).items()
    }
    assert list(found) == list(LADDER)
    assert (found["hard"], found["master"]) == (Level(3), Level(9))
    errors = [level.error for level in found.values()]
    assert errors == sorted(errors, reverse=True) != [0] * len(errors)


@pytest.mark.parametrize(
    ("known", "name", "odds"), [("hard", "tough", 73 / 27), ("hard", "master", 70.5 / 29.5)]
)
def test_calibrate_levels_finds_the_step_that_it_aims_at(known, name, odds):
    def share(stronger, weaker, _games, _purpose):
        """Here a level's odds of winning go by the square root of its iterations."""
        return 1 / (1 + (weaker[1].iterations / stronger[1].iterations) ** 0.5)

    dial = calibrate_levels.neighbour(share, known, 5.0, name, 100)
    less, more = sorted(calibrate_levels.level_at(each).iterations for each in (5.0, dial))
    assert (more / less) ** 0.5 == pytest.approx(odds, rel=0.05)


def test_calibrate_levels_fails_a_ladder_whose_step_is_too_wide():
    given = argparse.Namespace(players=2, pack=None, up_to="easy", games=1000)
    calibrate_levels.check(lambda *_: 0.7, given)
    with pytest.raises(SystemExit, match=r"Outside 63% to 78%: easy$"):
        calibrate_levels.check(lambda stronger, *_: 0.9 if stronger[0] == "easy" else 0.7, given)


def test_solve_scenario_prints_a_solution_that_does_what_it_claims():
    report = printed("solve_scenario.py builder --seconds 0.001")
    found = tomllib.loads(report)
    table, moves, replies = scenario_table("me", "builder"), iter(found["solution"]), []
    while not table.game.is_over:
        if level := table.mover.bot:
            replies.append(table_move(level, table.bot_seed + table.game.move_count, table.game))
        table = table.after(replies[-1] if level else next(moves))
    assert found["replies"] == replies
    goal = scenarios()["builder"].goal
    assert report.startswith(f"# {goal} {count_of(table.game, goal)}, medal {table.medal}\n")


@on_linux
@pytest.mark.slow
@pytest.mark.parametrize("fault", ["kill --kills 4", "lost-database --postgresql"])
def test_server_faults_lose_no_acknowledged_move_and_leave_no_table_stuck(fault):
    if "postgresql" in fault:
        Postgres()  # it must be installed
    report = printed(f"server_faults.py {fault}")
    assert re.search(r"[1-9]\d* acknowledged moves, none lost", report)
    assert re.search(r"[1-9]\d* games, all finished", report)


@on_linux
@pytest.mark.slow
def test_server_load_plays_moves_that_reach_the_other_seats_and_then_rematches():
    report = printed("server_load.py --tables 1 --stored 200 --rates 100 --seconds 2 --warm-up 0.1")
    offered, _, median, *_, kilobytes, rematches, _, cpu = numbers(report.splitlines()[-1])
    assert offered == 100
    assert min(median, kilobytes, rematches, cpu) > 0


@on_linux
@pytest.mark.slow
def test_server_limits_does_each_thing_that_the_manual_lists_and_is_understood():
    rows = printed("server_limits.py --trial").splitlines()[1:]
    manual = (ROOT / "docs" / "measurements.md").read_text("utf-8")
    listed = manual.split("| The visitor |")[1].split("\n\n")[0].splitlines()[2:]
    assert [row.split()[0] for row in rows] == [row.split()[1] for row in listed]
    assert min(numbers(row[64:])[3] for row in rows) > 50  # MB
    assert set(re.findall(r"(\d{3}): ", "".join(rows))) == {"200", "201", "303", "422"}


@pytest.mark.slow
def test_page_speed_times_each_move_behind_a_delay():
    report = printed("page_speed.py --moves 2 --delays 60")
    weights = re.findall(r"2 moves, first load (\d+) kB", report)
    assert [50 < int(each) < 400 for each in weights] == [True, True]
    confirmed = re.findall(r"confirmed +median +(\d+) ms", report)
    assert [int(each) >= 60 for each in confirmed] == [True, True]  # no answer beats the delay
