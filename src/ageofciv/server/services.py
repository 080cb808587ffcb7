"""Build a server's services, giving each only what it uses, and run their background tasks."""

import asyncio
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import partial

from ageofciv.bots.weights import Weights
from ageofciv.cards.pack import Pack
from ageofciv.server.alerts.db import AlertRepository
from ageofciv.server.alerts.live.alerts import AlertService, can_push
from ageofciv.server.clubs.db import ClubRepository
from ageofciv.server.clubs.live import ClubService
from ageofciv.server.deals.db.attempts import AttemptRepository
from ageofciv.server.deals.db.deals import DealRepository
from ageofciv.server.deals.live.background import read_earlier_scores, work_out_par
from ageofciv.server.deals.live.deals import DealService
from ageofciv.server.deals.live.standings import StandingService
from ageofciv.server.durations import HOUR
from ageofciv.server.identity.db.devices import DeviceRepository
from ageofciv.server.identity.db.erasures import ErasureRepository
from ageofciv.server.identity.live.devices import DeviceService
from ageofciv.server.identity.live.eraser import Eraser
from ageofciv.server.jobs.worker_pool import FileWorker, MemoryBudget, WorkerPool
from ageofciv.server.operations.live.health import Health
from ageofciv.server.operations.live.monitor import Monitor
from ageofciv.server.players.db.profiles import PlayerRepository
from ageofciv.server.players.live import PlayerService
from ageofciv.server.puzzles.db import PuzzleRepository
from ageofciv.server.puzzles.live.finder import PuzzleFinder
from ageofciv.server.puzzles.live.puzzles import PuzzleService
from ageofciv.server.storage.connection import Database
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.storage.notify import listening
from ageofciv.server.storage.uptime import UptimeClock
from ageofciv.server.tables.db.careers import CareerRepository
from ageofciv.server.tables.db.ladder import LadderRepository
from ageofciv.server.tables.db.solo import SoloRepository
from ageofciv.server.tables.db.table_index import TableIndex
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.tables.live import scheduler
from ageofciv.server.tables.live.analysis_jobs import AnalysisJobs
from ageofciv.server.tables.live.attendance import Attendance
from ageofciv.server.tables.live.bot_turns import BotTurns
from ageofciv.server.tables.live.cache import TableCache
from ageofciv.server.tables.live.careers import Careers
from ageofciv.server.tables.live.ladder import LadderService
from ageofciv.server.tables.live.listings import Listings
from ageofciv.server.tables.live.presence import Presence
from ageofciv.server.tables.live.seats import SeatService
from ageofciv.server.tables.live.solo import SoloService
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.workshop.db.packs import PackRepository
from ageofciv.server.workshop.db.pictures import PictureRepository
from ageofciv.server.workshop.db.trainings import TrainingRepository
from ageofciv.server.workshop.db.weights import WeightsRepository
from ageofciv.server.workshop.live.lab_runs import LabRuns
from ageofciv.server.workshop.live.learning import Learning
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.server.workshop.live.pictures import PictureService
from ageofciv.server.workshop.live.weights import WeightsService
from ageofciv.workers import cores

TICK_SECONDS = 1.0
WORKERS = 2  # for bots, and again for analysis; more would not fit in the budget of memory
FILES_PRIORITY, ANALYSIS_PRIORITY, LEARNING_PRIORITY = 5, 15, 19  # as a niceness
FILE_SECONDS = 30
Services = dict[type, object]  # by class


@asynccontextmanager
async def running_services(
    database: Database,
    served: Sequence[Pack],
    max_unfinished: int,
    given_weights: Mapping[Pack, Weights] | None = None,
    served_pictures: Mapping[str, bytes] | None = None,
    push_services: Collection[str] = (),
    push_contact: str = "",
    max_weights: int = 0,
) -> AsyncIterator[Services]:
    """Run the services. They learn packs if they may store any weights."""
    executor, clock = DatabaseExecutor(database), UptimeClock(database)
    repository, index = TableRepository(database), TableIndex(database)
    cache = TableCache(presence := Presence())
    packs = PackService(PackRepository(database), executor, served)
    pictures = PictureService(PictureRepository(database), executor, served_pictures or {})
    weights = WeightsService(WeightsRepository(database), executor, given_weights or {})
    players = PlayerService(PlayerRepository(database), executor)
    devices = DeviceService(DeviceRepository(database), executor)
    tables = TableService(repository, executor, cache, packs, weights, clock, max_unfinished)
    listings = Listings(index, executor, tables)
    clubs = ClubService(ClubRepository(database), executor, tables, index, packs, players, weights)
    ladder = LadderService(LadderRepository(database), executor, tables, players)
    alerts = AlertService(
        AlertRepository(database), executor, tables, clubs, presence, push_services, push_contact
    )
    # People's moves come first, then bots' turns. Other work has its own workers, and delays neither.
    size, budget = min(cores(), WORKERS), MemoryBudget()
    bots = BotTurns(tables, WorkerPool(budget, size, niceness=5, max_job_seconds=10), weights)
    files = FileWorker(budget, 1, niceness=FILES_PRIORITY, max_job_seconds=FILE_SECONDS)
    analysis_workers = WorkerPool(budget, size, niceness=ANALYSIS_PRIORITY, max_job_seconds=30)
    learner = WorkerPool(budget, 1, niceness=LEARNING_PRIORITY, max_job_seconds=30)
    trainings = TrainingRepository(database, max_weights)
    learning = Learning(trainings, executor, learner, packs, weights, is_on=max_weights > 0)
    lab, analysis = LabRuns(analysis_workers, packs), AnalysisJobs(analysis_workers, weights)
    deals, attempts = DealRepository(database), AttemptRepository(database)
    shared_deals = DealService(deals, attempts, executor, tables, packs, weights)
    solo = SoloService(SoloRepository(database), executor, tables)
    for_puzzles = PuzzleRepository(database, repository), executor, analysis_workers, tables
    finder = PuzzleFinder(*for_puzzles, packs, weights, shared_deals.check_sight)
    puzzles = PuzzleService(*for_puzzles, solo, packs, weights, finder)
    packs.memory.holders += [cache.release, listings.release, lab.release]
    services = (
        *(cache, presence, packs, pictures, players, devices, tables, listings, alerts, bots),
        clubs,
        Eraser(ErasureRepository(database), executor.write, tables.change),
        SeatService(tables, players),
        *(ladder, Careers(CareerRepository(database), executor, tables)),
        shared_deals,
        StandingService(deals, attempts, executor),
        *(solo, puzzles, finder),
        analysis,
        Monitor(Health(database, clock, executor), executor, cache, tables, bots, alerts, learning),
        *(files, lab, weights, learning),
    )

    await executor.read(clock.read)
    await pictures.store_served()
    await weights.store_given()
    await learning.offer_served()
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
        scheduler.repeat(HOUR, ladder.count_idle_games),
        scheduler.repeat(TICK_SECONDS, devices.refresh),
        scheduler.repeat(TICK_SECONDS, clubs.run_seasons),
        scheduler.repeat(
            TICK_SECONDS, partial(work_out_par, deals, executor, analysis_workers, packs, weights)
        ),
        scheduler.repeat(TICK_SECONDS, partial(read_earlier_scores, attempts, executor, tables)),
        scheduler.repeat(HOUR, pictures.clean_up),
        scheduler.repeat(HOUR, alerts.clean_up),
        scheduler.repeat(HOUR, weights.clean_up),
        scheduler.repeat(HOUR, learning.offer_served),
    ]
    if learning.is_on:
        periodic.append(scheduler.repeat(TICK_SECONDS, learning.look_for_work))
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
        await finder.close()
        await analysis.close()
        await learning.close()
        budget.close()
        executor.close()
        database.dispose()
