"""Build a server's services, giving each only what it uses, and run their background tasks."""

import asyncio
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import partial

from ageofciv.bots.weights import Weights
from ageofciv.cards.pack import Pack
from ageofciv.tables.db.alerts import AlertRepository
from ageofciv.tables.db.clubs import ClubRepository
from ageofciv.tables.db.connection import Database
from ageofciv.tables.db.devices import DeviceRepository
from ageofciv.tables.db.executor import DatabaseExecutor
from ageofciv.tables.db.notify import listening
from ageofciv.tables.db.packs import PackRepository
from ageofciv.tables.db.pictures import PictureRepository
from ageofciv.tables.db.players import PlayerRepository
from ageofciv.tables.db.solo import SoloRepository
from ageofciv.tables.db.table_index import TableIndex
from ageofciv.tables.db.tables import TableRepository
from ageofciv.tables.db.uptime import UptimeClock
from ageofciv.tables.live import scheduler
from ageofciv.tables.live.advice_jobs import AdviceJobs
from ageofciv.tables.live.alerts import AlertService, can_push
from ageofciv.tables.live.analysis_jobs import AnalysisJobs
from ageofciv.tables.live.attendance import Attendance
from ageofciv.tables.live.balance_jobs import BalanceJobs
from ageofciv.tables.live.bot_turns import BotTurns
from ageofciv.tables.live.cache import TableCache
from ageofciv.tables.live.clubs import ClubService
from ageofciv.tables.live.devices import DeviceService
from ageofciv.tables.live.eraser import Eraser
from ageofciv.tables.live.health import Health
from ageofciv.tables.live.listings import Listings
from ageofciv.tables.live.monitor import Monitor
from ageofciv.tables.live.packs import PackService
from ageofciv.tables.live.pictures import PictureService
from ageofciv.tables.live.players import PlayerService
from ageofciv.tables.live.presence import Presence
from ageofciv.tables.live.seats import SeatService
from ageofciv.tables.live.solo import SoloService
from ageofciv.tables.live.tables import TableService
from ageofciv.tables.live.worker_pool import FileWorker, MemoryBudget, WorkerPool
from ageofciv.tables.model.table import HOUR
from ageofciv.workers import cores

TICK_SECONDS = 1.0
WORKERS = 2  # for bots, and again for analysis; more would not fit in the budget of memory
FILES_PRIORITY, LOWEST_PRIORITY = 5, 15  # as a niceness
FILE_SECONDS = 30
Services = dict[type, object]  # by class


@asynccontextmanager
async def running_services(
    database: Database,
    served: Sequence[Pack],
    most_unfinished: int,
    weights: Mapping[Pack, Weights] | None = None,
    served_pictures: Mapping[str, bytes] | None = None,
    push_services: Collection[str] = (),
    push_contact: str = "",
) -> AsyncIterator[Services]:
    executor, clock = DatabaseExecutor(database), UptimeClock(database)
    repository, index = TableRepository(database), TableIndex(database)
    cache = TableCache(presence := Presence())
    packs = PackService(PackRepository(database), executor, served)
    pictures = PictureService(PictureRepository(database), executor, served_pictures or {})
    players = PlayerService(PlayerRepository(database), executor)
    devices = DeviceService(DeviceRepository(database), executor)
    tables = TableService(repository, executor, cache, packs, clock, most_unfinished)
    listings = Listings(index, executor, tables)
    alerts = AlertService(
        AlertRepository(database), executor, tables, presence, push_services, push_contact
    )
    # People's moves come first, then bots' turns. Other work has its own workers, and delays neither.
    size, budget = min(cores(), WORKERS), MemoryBudget()
    bots = BotTurns(tables, WorkerPool(budget, size, niceness=5, longest_job=10), weights or {})
    files = FileWorker(budget, 1, niceness=FILES_PRIORITY, longest_job=FILE_SECONDS)
    analysis_workers = WorkerPool(budget, size, niceness=LOWEST_PRIORITY, longest_job=30)
    balance = BalanceJobs(analysis_workers)
    packs.memory.holders += [cache.release, listings.release, balance.release]
    services = (
        *(cache, presence, packs, pictures, players, devices, tables, listings, alerts, bots),
        ClubService(ClubRepository(database), executor, tables, index, packs, players),
        Eraser(PlayerRepository(database), executor, tables),
        SeatService(tables, players),
        SoloService(SoloRepository(database), executor, tables),
        AnalysisJobs(analysis_workers),
        Monitor(Health(database, clock, executor), executor, cache, tables, bots, alerts),
        AdviceJobs(analysis_workers, packs),
        *(files, balance),
    )

    await executor.read(clock.read)
    await pictures.store_served()
    adopt = partial(scheduler.adopt_bot_turns, index, executor, tables, bots)
    await adopt(0)  # all of the last run's
    periodic = [
        scheduler.repeat(TICK_SECONDS, cache.sweep),
        scheduler.repeat(TICK_SECONDS, budget.sweep),
        scheduler.repeat(TICK_SECONDS, Attendance(index, executor, cache, presence, tables).check),
        scheduler.repeat(
            TICK_SECONDS, partial(scheduler.run_clocks, clock, index, executor, cache, tables)
        ),
        scheduler.repeat(TICK_SECONDS, partial(adopt, scheduler.ORPHAN_SECONDS)),
        scheduler.repeat(HOUR, partial(scheduler.clean_up, index, executor, repository)),
        scheduler.repeat(TICK_SECONDS, devices.refresh),
        scheduler.repeat(HOUR, pictures.clean_up),
        scheduler.repeat(HOUR, alerts.clean_up),
    ]
    if can_push():
        periodic.append(scheduler.repeat(TICK_SECONDS, alerts.sweep))
    tasks = list(map(asyncio.create_task, periodic))
    loop = asyncio.get_running_loop()
    try:
        with listening(
            database, lambda *notice: loop.call_soon_threadsafe(cache.invalidate, *notice)
        ):
            yield {type(service): service for service in services}
    finally:
        for task in tasks:
            task.cancel()
        alerts.close()
        await bots.close()
        budget.close()
        executor.close()
        database.dispose()
