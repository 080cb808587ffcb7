"""A disk that takes no more, and a database's file that goes missing."""

import sys

import psutil
import pytest
from programs import refusal, two_friends

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's process limits")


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
