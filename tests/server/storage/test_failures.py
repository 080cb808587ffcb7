"""Short runs of the scripts, and a disk that takes no more."""

import subprocess
import sys

import psutil
import pytest
from packs import ROOT
from processes import Postgres
from programs import refusal, two_friends

SCRIPTS = ROOT / "scripts"
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's process limits")


def script(line):
    name, *arguments = line.split()
    return subprocess.check_output([sys.executable, SCRIPTS / name, *arguments], text=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "fault",
    [
        "kill --kills 2 --tables-only",
        "kill --kills 4",
        "lost-database --postgresql",
    ],
)
def test_no_acknowledged_move_is_lost_and_no_table_is_stuck(fault):
    if "postgresql" in fault:
        Postgres()  # it must be installed
    report = script(f"faults.py {fault}")
    assert "none lost" in report
    assert "all finished" in report


@pytest.mark.slow
def test_the_load_script_plays_moves_that_reach_the_other_seats():
    report = script("load.py --tables 2 --stored 100 --rates 40 --seconds 1 --warm-up 0.1")
    offered, done, median, *_, kilobytes, _pause, _cpu = report.splitlines()[-1].split()
    assert offered == "40"
    assert min(float(done), float(median), float(kilobytes)) > 0  # moves were played and heard


def test_a_full_disk_is_explained_and_play_resumes(own_server):
    ann, _ = two_friends(own_server)
    process = psutil.Process(own_server.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
    assert "503 no_storage: The server cannot reach its storage" in refusal(ann.try_move())
    assert ann.state["version"] == 0
    process.rlimit(psutil.RLIMIT_FSIZE, limits)
    assert ann.play()["version"] == 1


def test_a_missing_file_is_unhealthy_and_is_not_replaced_by_an_empty_one(own_server):
    ann, _ = two_friends(own_server)
    file = own_server.folder / "games.db"
    move = ann.state["legal_moves"][0]
    moved = file.rename(own_server.folder / "moved.db")
    assert "503" in refusal(ann.attempt("moves", move=move, version=0))
    assert "503" in refusal(ann.get("/healthz"))
    assert not file.exists()
    moved.rename(file)
    assert ann.do("moves", move=move, version=0)["moves"] == [move]
