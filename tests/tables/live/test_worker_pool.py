import asyncio
import os
import time

import psutil
import pytest
from servers import wait_for

from ageofciv.tables.live import fair_queue
from ageofciv.tables.live.worker_pool import WorkerPool
from ageofciv.tables.model.errors import Unavailable


def test_a_job_that_overruns_or_crashes_is_explained_and_the_next_one_runs():
    async def run():
        first = await pool.run("ann", os.getpid)
        pool._longest_job = 0.2
        with pytest.raises(Unavailable, match="takes more than"):
            await pool.run("ann", time.sleep, 600)
        wait_for(lambda: not psutil.pid_exists(first))
        pool._longest_job = 60
        with pytest.raises(Unavailable, match="crashed twice"):
            await pool.run("ann", os._exit, 1)
        assert await pool.run("ann", abs, -1) == 1

    pool = WorkerPool(1, niceness=0, longest_job=60)
    try:
        asyncio.run(run())
    finally:
        pool.close()


def test_an_owner_with_many_slow_bots_delays_only_their_own(monkeypatch):
    now, order = 0, []
    monkeypatch.setattr(fair_queue, "time", type("Clock", (), {"monotonic": lambda: now}))

    async def job(queue, owner, seconds):
        nonlocal now
        async with queue.worker(owner):
            await asyncio.sleep(0)
            now += seconds
            order.append(owner)

    async def run():
        queue = fair_queue.FairQueue(1)
        jobs = [job(queue, "hog", 10) for _ in range(20)] + [job(queue, "ann", 1) for _ in range(3)]
        tasks = [asyncio.create_task(each) for each in jobs]
        await asyncio.sleep(0)
        tasks[5].cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    asyncio.run(run())
    assert order == ["hog", "ann", "ann", "ann"] + ["hog"] * 18
