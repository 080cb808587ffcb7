"""Do the work that no request starts. Every server tries all of it, and compare-and-swap picks one."""

import asyncio
import logging
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from ageofciv.server.durations import DAY
from ageofciv.server.errors import DamagedTable, Stale, TableError, Unavailable, UnknownTable
from ageofciv.server.keys import for_log
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.storage.uptime import UptimeClock
from ageofciv.server.tables.db.table_index import TableIndex
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.tables.live.bot_turns import BotTurns
from ageofciv.server.tables.live.cache import TableCache
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model import absences
from ageofciv.server.tables.model.seat import Away
from ageofciv.server.tables.model.table import Table

logger = logging.getLogger(__name__)
ORPHAN_SECONDS = 5  # a bot's turn this old has lost its server
RECOVERY_SECONDS = 5  # clocks stay stopped this long after a storage failure
ABANDONED_SECONDS = 30 * DAY
BATCH = 100


async def repeat(seconds: float, job: Callable[[], Awaitable[None] | None]) -> None:
    """Run a job again and again. Each job has a task of its own, so that a slow one delays no other."""
    while True:
        began = time.monotonic()
        try:
            if running := job():
                await running
        except TableError:
            pass  # storage is down, which the executor has logged
        except Exception:
            logger.exception("A scheduled task failed, and will run again")
        await asyncio.sleep(seconds - (time.monotonic() - began))


async def run_clocks(
    clock: UptimeClock,
    index: TableIndex,
    executor: DatabaseExecutor,
    cache: TableCache,
    tables: TableService,
) -> None:
    # A full disk can take a tick and still refuse a move.
    if executor.seconds_since_failure < RECOVERY_SECONDS:
        return
    if not cache.entries and not await executor.read(index.timed_out, sys.float_info.max, 1):
        await executor.read(clock.read)  # an idle server writes nothing
        clock.note_check()
        return
    now = await executor.write(clock.tick)

    def time_out(table: Table) -> Table:
        if table.mover is None or table.deadline is None or table.deadline > now:
            return table
        logger.info("A clock ran out at table %s", for_log(table.id))
        return absences.send_away(table, [table.mover], Away.CLOCK)

    for table_id in await executor.read(index.timed_out, now, BATCH, list(tables.damaged)):
        with suppress(DamagedTable, UnknownTable, Unavailable):
            await tables.change(table_id, time_out)
    clock.note_check()


async def adopt_bot_turns(
    index: TableIndex, executor: DatabaseExecutor, tables: TableService, bots: BotTurns, age: float
) -> None:
    for table_id in await executor.read(index.awaiting_bots, time.time() - age):
        if table_id not in tables.damaged:
            bots.wake(table_id)


async def clean_up(
    index: TableIndex, executor: DatabaseExecutor, repository: TableRepository
) -> None:
    """Delete abandoned tables and unused packs, which nobody could miss."""
    while found := await executor.read(index.abandoned, time.time() - ABANDONED_SECONDS, BATCH):
        for table_id, row_version in found:
            with suppress(UnknownTable, Stale):
                await executor.write(repository.delete, table_id, None, row_version)
    if repository.may_have_unused_packs:  # finding them means looking at every stored pack
        repository.may_have_unused_packs = False
        try:
            await executor.write(repository.delete_unused_packs)
        except TableError:
            repository.may_have_unused_packs = True
            raise
