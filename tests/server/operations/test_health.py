"""The health check fails whenever a move could not be stored or a clock could not run out."""

import sys

import psutil
import psycopg
import pytest
from programs import Program, refusal
from servers import Server, wait_for

QUICK = {
    "ageofciv.server.operations.live.health.PROBE_SECONDS": 0,
    "ageofciv.server.operations.live.health.RECOVERY_SECONDS": 0.1,
}


def health(server):
    response = Program(server).get("/healthz")
    return "ok" if response.is_success else refusal(response)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's process limits")
def test_an_idle_server_notices_that_it_cannot_write_and_recovers(tmp_path):
    with Server(tmp_path, patches=QUICK) as server:
        assert health(server) == "ok"
        process = psutil.Process(server.process.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
        assert "503 no_storage" in health(server)
        process.rlimit(psutil.RLIMIT_FSIZE, limits)
        wait_for(lambda: health(server) == "ok")


def test_a_disk_with_too_little_room_is_unhealthy(tmp_path):
    with Server(
        tmp_path, patches={"ageofciv.server.storage.health.MIN_FREE_BYTES": 2**70}
    ) as server:
        assert "503 unavailable: The database’s disk is full" in health(server)


@pytest.mark.parametrize("setting", ["default_transaction_read_only = on", "temp_file_limit = 0"])
def test_a_postgresql_that_takes_no_writes_or_no_new_file_is_unhealthy(tmp_path, postgres, setting):
    with Server(tmp_path, database=postgres.new_database(), patches=QUICK) as server:
        assert health(server) == "ok"
        with psycopg.connect(server.database, autocommit=True) as db:
            db.execute(f"ALTER DATABASE {db.info.dbname} SET {setting}")
            db.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        wait_for(lambda: health(server) != "ok")
        assert {health(server)[:3] for _ in range(3)} == {"503"}


def test_clocks_that_do_not_run_are_unhealthy(tmp_path):
    patches = {
        "ageofciv.server.operations.live.health.STALLED_SECONDS": 0.5,
        "ageofciv.server.tables.live.scheduler.RECOVERY_SECONDS": None,  # so that their job fails
    }
    with Server(tmp_path, patches=patches) as server:
        wait_for(lambda: "clocks are not running" in health(server))
