"""Workers' limits, and the order of visitors' turns."""

import asyncio
import os
import random
import sys
import time
from itertools import pairwise

import psutil
import pytest
from servers import wait_for

from ageofciv.server.errors import Unavailable
from ageofciv.server.jobs import worker_pool
from ageofciv.server.jobs.fair_queue import FairQueue, Visitor
from ageofciv.server.jobs.worker_pool import FileWorker, MemoryBudget, TooCostly, WorkerPool

ANN, BEN, HOG = Visitor("a", "ann"), Visitor("b", "ben"), Visitor("h", "hog")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
# These are run by `exec`, since a worker cannot import a test.
HOLD = "import time; kept = b'x' * {} * 10**6; time.sleep({})"
KEEP = "import os; os.kept = b'x' * {} * 10**6"


@pytest.fixture
def budget(monkeypatch):
    monkeypatch.setattr(worker_pool, "TOTAL_BYTES", 10**12)  # this process is no server
    yield (made := MemoryBudget())
    made.close()


def test_a_job_that_overruns_or_crashes_is_explained_and_the_next_one_runs(budget):
    async def run():
        first = await pool.run(ANN, os.getpid)
        with pytest.raises(ValueError, match="invalid literal"):
            await pool.run(ANN, int, "x")
        assert await pool.run(ANN, os.getpid) == first
        pool._max_job_seconds = 0.2
        with pytest.raises(TooCostly, match=r"more than 0\.2 seconds"):
            await pool.run(ANN, time.sleep, 600)
        wait_for(lambda: not psutil.pid_exists(first))
        pool._max_job_seconds = 60
        with pytest.raises(Unavailable, match="Try again"):
            await pool.run(ANN, os._exit, 1)
        psutil.Process(await pool.run(ANN, os.getpid)).kill()
        assert await pool.run(ANN, abs, -1) == 1

    pool = WorkerPool(budget, 1, niceness=0, max_job_seconds=60)
    asyncio.run(run())


@on_linux
def test_the_limit_is_on_a_jobs_own_processor_time_so_a_slow_start_costs_it_nothing(
    budget, monkeypatch
):
    async def run():
        await pool.run(ANN, time.sleep, 0.3)
        with pytest.raises(TooCostly, match=r"more than 0\.1 seconds"):
            await asyncio.wait_for(pool.run(ANN, pow, 3, 10**9), 60)
        assert await pool.run(ANN, abs, -1) == 1

    monkeypatch.setattr(worker_pool, "PATIENCE", 10_000)
    pool = WorkerPool(budget, 1, niceness=0, max_job_seconds=0.1)
    asyncio.run(run())


@on_linux
def test_the_file_worker_cannot_get_memory_past_the_limit_even_for_an_instant(budget, monkeypatch):
    async def run():
        await pool.run(ANN, exec, HOLD.format(100, 0), {})
        with pytest.raises(TooCostly, match="more than 200 MB"):
            await pool.run(ANN, exec, HOLD.format(200, 0), {})
        assert await pool.run(ANN, abs, -1) == 1

    monkeypatch.setattr(worker_pool, "WATCH_SECONDS", 600)
    pool = FileWorker(budget, 1, niceness=0, max_job_seconds=60)
    asyncio.run(run())


@on_linux
def test_any_job_is_stopped_past_the_limit_and_what_one_leaves_behind_is_freed(budget):
    async def run():
        with pytest.raises(TooCostly, match="more than 200 MB"):
            await pool.run(ANN, exec, HOLD.format(200, 600), {})
        first = await pool.run(ANN, os.getpid)
        resting = psutil.Process(first).memory_info().rss // 10**6
        await pool.run(ANN, exec, KEEP.format(180 - resting), {})
        assert await pool.run(ANN, os.getpid) != first

    pool = WorkerPool(budget, 1, niceness=0, max_job_seconds=60)
    asyncio.run(run())


@on_linux
def test_idle_workers_and_then_less_urgent_jobs_make_room_and_those_jobs_still_end(
    budget, monkeypatch, tmp_path
):
    flag = tmp_path / "go on"
    waits = f"import os, time\nwhile not os.path.exists({str(flag)!r}): time.sleep(0.01)"

    async def until(condition):
        while not condition():
            await asyncio.sleep(0.01)

    async def run():
        bot, spare, analyst = [await pool.run(ANN, os.getpid) for pool in (bots, idle, analysis)]
        resting = psutil.Process(bot).memory_info().rss
        monkeypatch.setattr(worker_pool, "TOTAL_BYTES", 0)
        monkeypatch.setattr(worker_pool, "MIN_BYTES_FOR_WORKERS", 2.5 * resting + 100e6)
        hint = asyncio.create_task(analysis.run(ANN, exec, waits, {}))
        upload = asyncio.create_task(files.run(HOG, exec, f"{HOLD.format(100, 0)}\n{waits}", {}))
        await until(lambda: not any(map(psutil.pid_exists, (spare, analyst))))
        assert [worker.was_ended for worker in bots.idle] == [False]
        flag.touch()
        await asyncio.gather(hint, upload)

    bots, files, analysis, idle = (WorkerPool(budget, 1, 0, 60) for _ in range(4))
    asyncio.run(asyncio.wait_for(run(), 60))


def test_an_idle_worker_ends(budget, monkeypatch):
    pid = asyncio.run(WorkerPool(budget, 1, niceness=0, max_job_seconds=60).run(ANN, os.getpid))
    monkeypatch.setattr(worker_pool, "IDLE_SECONDS", 0)
    budget.sweep()
    wait_for(lambda: not psutil.pid_exists(pid))


def served(queue, visitors, cancelled=()):
    """Queue a job for each visitor while the first one's is running, and return their order."""
    order = []

    async def job(visitor):
        async with queue.turn(visitor):
            order.append(visitor)
            await asyncio.sleep(0)
            await asyncio.sleep(0)

    async def run():
        tasks = [asyncio.create_task(job(each)) for each in visitors]
        await asyncio.sleep(0)
        for number in cancelled:
            tasks[number].cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    asyncio.run(run())
    assert not len(queue)
    return order


def test_visitors_take_turns_however_many_jobs_one_has_sent():
    order = served(FairQueue(1), [HOG] * 20 + [ANN, ANN, BEN], cancelled=[5])
    assert order == [HOG, ANN, BEN, HOG, ANN] + [HOG] * 17


def test_players_at_one_address_take_turns_and_new_identities_get_no_more_of_them():
    neighbour, aliases = Visitor("h", "cat"), [Visitor("h", str(n)) for n in range(9)]
    assert served(FairQueue(1), [HOG] * 9 + [neighbour]).index(neighbour) == 1
    assert served(FairQueue(1), [*aliases, ANN, ANN])[1:4:2] == [ANN, ANN]


def test_a_place_is_kept_from_a_visitor_who_has_their_share():
    assert served(FairQueue(2, each=1), [HOG] * 9 + [ANN])[:2] == [HOG, ANN]


@pytest.mark.parametrize("seed", range(20))
def test_no_next_job_waits_for_two_of_another_visitors(seed):
    order = served(FairQueue(1), random.Random(seed).choices([ANN, BEN, HOG], [1, 2, 9], k=60))
    for visitor in set(order):
        turns = [-1, *(n for n, each in enumerate(order) if each == visitor)]
        for last, following in pairwise(turns):
            between = order[last + 1 : following]
            assert len(between) == len(set(between))


def test_a_job_that_gives_way_several_times_still_ends(budget):
    async def interrupted():
        pool = WorkerPool(budget, 1, 0, 30)
        job = asyncio.create_task(pool.run(Visitor("here"), abs, -7))
        for _ in range(3):
            while not (running := [each for each in pool.busy if not each.was_ended]):
                assert not job.done()
                await asyncio.sleep(0)
            running[0].end()
        return await job

    assert asyncio.run(interrupted()) == 7
