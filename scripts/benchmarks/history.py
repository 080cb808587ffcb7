"""Build the databases, and time what a long history costs an upgrade and an idle server."""

import asyncio
import contextlib
import tempfile
import time
from functools import cache
from pathlib import Path

import psutil
from processes import Postgres, ServerProcess

from ageofciv.server.alerts.db import AlertRepository
from ageofciv.server.storage.connection import Database, connect, disposing, upgrade
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.db.table_index import TableIndex
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.tables.live.scheduler import clean_up
from ageofciv.server.workshop.db.pictures import PictureRepository
from benchmarks import heavy_player, old_games
from benchmarks.run import Run

NEW, IDLE = "new", "a second of an idle server"


@cache
def postgres_of(run: Run) -> Postgres | None:
    return run.enter_context(Postgres()) if run.given.postgresql else None


def new_database(run: Run) -> str:
    if postgres := postgres_of(run):
        return postgres.new_database()
    (path := Path(tempfile.mkdtemp(dir=run.folder)) / "games.db").touch()
    return f"sqlite:///{path}"


def case_of(run: Run) -> str:
    return f"{run.given.games:,} games"


@cache
def long_history(run: Run) -> str:
    """Return the URL of a database that has grown through several releases. Each upgrade is timed."""

    def upgraded(old: str, new: str) -> None:
        began = time.perf_counter()
        upgrade(database, new)
        name, took = f"upgrade from version {old} to {new}", time.perf_counter() - began
        run.add(name, case_of(run), [took], part="history")

    with disposing(old_games.built(url := new_database(run), run.given.games, "4")) as database:
        upgraded("4", "9")
        old_games.add_clubs(database, run.given.games)
        upgraded("9", "17")
        heavy_player.add_career(database, run.given.games)
        upgraded("17", "head")
    return url


def processor_seconds(server: ServerProcess, postgres: Postgres | None) -> float:
    processes = [psutil.Process(server.process.pid)]
    if postgres:
        pid = int((postgres.folder / "data" / "postmaster.pid").read_text().split()[0])
        clients = psutil.Process(pid).children()
        processes += [each for each in clients if "127.0.0.1" in " ".join(each.cmdline())]
    return sum(sum(each.cpu_times()[:2]) for each in processes)


def idle_cost(run: Run, url: str) -> float:
    """Return an idle server's processor time in a second, once it has done what was due at its start."""
    seconds = 30 * run.given.seconds
    with ServerProcess(run.folder, database=url) as server:
        time.sleep(seconds / 3)
        before = processor_seconds(server, postgres_of(run))
        time.sleep(seconds)
        return (processor_seconds(server, postgres_of(run)) - before) / seconds


async def hourly_cost(database: Database) -> float:
    """The least of several runs counts, since the first also clears up."""
    index, repository = TableIndex(database), TableRepository(database)
    pictures, alerts = PictureRepository(database), AlertRepository(database)
    times = []
    with contextlib.closing(DatabaseExecutor(database)) as executor:
        for _ in range(10):
            began = time.perf_counter()
            await clean_up(index, executor, repository)
            pictures.delete_unused()
            alerts.delete_old()
            times.append(time.perf_counter() - began)
    return min(times)


def measure(run: Run) -> None:
    for case, url in {NEW: new_database(run), case_of(run): long_history(run)}.items():
        if run.wants(IDLE):
            run.add(IDLE, case, [idle_cost(run, url)])
        with disposing(connect(url)) as database:
            upgrade(database)
            run.add("the hourly jobs", case, [asyncio.run(hourly_cost(database))])
