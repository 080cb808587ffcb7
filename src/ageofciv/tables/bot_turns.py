"""Play the bots' moves at every table, thinking in worker processes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor

from ageofciv.bots import bot
from ageofciv.game.game import Game, codes_of
from ageofciv.lab.workers import cores, process_pool
from ageofciv.tables.errors import DamagedTable, Stale, UnknownTable
from ageofciv.tables.table import PACES, Table

logger = logging.getLogger(__name__)
RETRY_SECONDS = 2.0
MOST_WORKERS = 4


def think(level: str, seed: int, game: Game) -> str:
    return str(bot(level, seed).choose(game))


class BotTurns:
    def __init__(
        self, load: Callable[[str], Awaitable[Table]], commit: Callable[[Table], Awaitable[None]]
    ) -> None:
        self._load = load
        self._commit = commit
        self._size = min(cores(), MOST_WORKERS)
        self._pool = process_pool(self._size)
        self._running: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()

    def wake(self, table_id: str) -> None:
        """See to it that this table's bots play, if it is their turn."""
        self._woken.add(table_id)
        if table_id not in self._running:
            self._running[table_id] = asyncio.create_task(self._run(table_id))

    async def close(self) -> None:
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._pool.shutdown(cancel_futures=True)

    async def _run(self, table_id: str) -> None:
        try:
            while table_id in self._woken:
                self._woken.remove(table_id)
                try:
                    await self._play_one(await self._load(table_id))
                except (UnknownTable, DamagedTable):
                    pass
                except Stale:
                    self._woken.add(table_id)
                except Exception:
                    logger.exception(
                        "A bot could not move at table %s; it will try again", table_id
                    )
                    await asyncio.sleep(RETRY_SECONDS)
                    self._woken.add(table_id)
        finally:
            del self._running[table_id]

    async def _play_one(self, table: Table) -> None:
        if table.mover is None or table.mover.bot is None:
            return
        # The seed follows from the stored table, so a restart does not change the bot's move.
        seed = table.bot_seed + len(codes_of(table.game))
        pool = self._pool
        try:
            thinking = asyncio.wrap_future(pool.submit(think, table.mover.bot, seed, table.game))
            move, _ = await asyncio.gather(thinking, asyncio.sleep(PACES[table.pace]))
        except BrokenExecutor:
            if pool is self._pool:
                self._pool = process_pool(self._size)
            raise
        await self._commit(table.after(move))
