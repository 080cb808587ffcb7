"""Play the bots' moves at every table, thinking in worker processes."""

import asyncio
import logging
from collections import Counter

from cachetools import LRUCache

from ageofciv.bots import table_move
from ageofciv.bots.levels import FULL_STRENGTH
from ageofciv.server.errors import DamagedTable, TableError, UnknownTable
from ageofciv.server.jobs.fair_queue import Visitor
from ageofciv.server.jobs.worker_pool import TooCostly, WorkerPool
from ageofciv.server.keys import for_log
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model.table import PACES, Table
from ageofciv.server.workshop.live.weights import WeightsService

logger = logging.getLogger(__name__)
RETRY_SECONDS = 2.0
MOVES_AT_PACE, QUICKENING = 8, 0.7


def pause_before(pace: str, moves_in_turn: int) -> float:
    """Return the pause before a bot's move.

    A long turn speeds up, so that its pauses add up to eleven at most.
    """
    return PACES[pace] * QUICKENING ** max(moves_in_turn + 1 - MOVES_AT_PACE, 0)


class BotTurns:
    def __init__(self, tables: TableService, workers: WorkerPool, weights: WeightsService) -> None:
        self._tables, self._workers, self._weights = tables, workers, weights
        self._owners = LRUCache[str, str](20_000)
        self._running: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()
        tables.listeners.append(self._on_change)

    @property
    def waiting(self) -> int:
        return len(self._workers.queue)

    def set_owner(self, host: str, network: str) -> None:
        """Note the host's network, whose hosts share one turn at the workers, since a new identity is free."""
        self._owners[host] = network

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

    def _on_change(self, table: Table) -> None:
        if table.waiting_for == "bot":
            self.wake(table.id)

    async def _run(self, table_id: str) -> None:
        played = Counter[tuple[int, int] | None]()  # moves, by turn
        try:
            while table_id in self._woken:
                self._woken.remove(table_id)
                try:
                    await self._play_one(await self._tables.latest(table_id), played)
                except (UnknownTable, DamagedTable):
                    pass
                except Exception as error:
                    if not isinstance(error, TableError):
                        logger.exception("A bot failed at table %s", for_log(table_id))
                    await asyncio.sleep(RETRY_SECONDS)
                    self._woken.add(table_id)
        finally:
            del self._running[table_id]

    async def _play_one(self, table: Table, played: Counter[tuple[int, int] | None]) -> None:
        if table.waiting_for != "bot":
            return
        pace = "instant" if table.is_conceded else table.pace
        pause = asyncio.sleep(pause_before(pace, played[table.turn]))
        move, _ = await asyncio.gather(self._think(table), pause)
        played[table.turn] += 1

        def play(latest: Table) -> Table:
            # Another server may have played it, or the player may have come back.
            is_same = latest.position_version == table.position_version
            return latest.after(move) if is_same and latest.waiting_for == "bot" else latest

        await self._tables.change(table.id, play)

    async def _think(self, table: Table) -> str:
        if move := table.scripted_move:
            return move
        # The seed follows from the stored table, so a retry or another server plays alike.
        seed = table.bot_seed + table.game.move_count
        level = str(table.mover and table.mover.level)
        is_searching = level in FULL_STRENGTH
        # A host's quick bots do not queue behind their searching ones.
        visitor = Visitor(self._owners.get(table.host, table.host), f"{table.host} {is_searching}")
        async with self._workers.queue.turn(visitor):
            weights = await self._weights.of_game(table.weights, table.pack)
            kept = table.bots.levels.get(level) if table.bots and table.mode.is_attempt else None
            try:
                return await self._workers.run_now(
                    table_move, level, seed, table.game, weights, kept
                )
            except TableError as error:  # the same job would fail again, and hold up others
                if kept and not isinstance(error, TooCostly):
                    raise  # A shared deal waits for a busy server, since its bots must play alike.
                logger.warning("A bot at table %s moved at random: %s", for_log(table.id), error)
                return table_move("random", seed, table.game)
