"""Play the bots' moves at every table, thinking in worker processes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from cachetools import LRUCache

from ageofciv.bots import timed_bot
from ageofciv.game.game import Game, codes_of
from ageofciv.tables.errors import DamagedTable, NoStorage, UnknownTable
from ageofciv.tables.keys import for_log
from ageofciv.tables.table import PACES, Table
from ageofciv.tables.thinkers import Thinkers

logger = logging.getLogger(__name__)
RETRY_SECONDS = 2.0
THINKING_SECONDS = 0.9  # for a whole turn, which leaves room for overruns within a second

Change = Callable[[Table], Table]


def think(level: str, seed: int, game: Game) -> str:
    return str(timed_bot(level, seed, THINKING_SECONDS).choose(game))


class BotTurns:
    def __init__(
        self,
        load: Callable[[str], Awaitable[Table]],
        change: Callable[[str, Change], Awaitable[Table]],
        thinkers: Thinkers,
    ) -> None:
        self._load = load
        self._change = change
        self._thinkers = thinkers
        # By host. A new identity is free, so those at one address get one share between them.
        self.networks = LRUCache[str, str](20_000)
        self._running: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()
        self.damaged: set[str] = set()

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

    async def _run(self, table_id: str) -> None:
        try:
            while table_id in self._woken:
                self._woken.remove(table_id)
                try:
                    await self._play_one(await self._load(table_id))
                except UnknownTable:
                    pass
                except DamagedTable:
                    self.damaged.add(table_id)
                except Exception as error:
                    if not isinstance(error, NoStorage):
                        logger.exception("A bot failed at table %s", for_log(table_id))
                    await asyncio.sleep(RETRY_SECONDS)
                    self._woken.add(table_id)
        finally:
            del self._running[table_id]

    async def _play_one(self, table: Table) -> None:
        if table.waiting_for != "bot":
            return
        move, _ = await asyncio.gather(self._think(table), asyncio.sleep(PACES[table.pace]))

        def play(latest: Table) -> Table:
            # Another server may have played it, or the player may have come back.
            is_due = latest.version == table.version and latest.waiting_for == "bot"
            return latest.after(move) if is_due else latest

        await self._change(table.id, play)

    async def _think(self, table: Table) -> str:
        if lesson := table.lesson:
            return lesson.move
        # The seed follows from the stored table, so any server, at any time, finds the same move.
        seed = table.bot_seed + len(codes_of(table.game))
        level = table.mover and table.mover.level
        owner = self.networks.get(table.host, table.host)
        return await self._thinkers.run(owner, think, str(level), seed, table.game)
