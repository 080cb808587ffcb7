"""Find each player's puzzles, ahead of time if it can be, with one short job at a time."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import Any

from ageofciv import engine
from ageofciv.analysis.puzzles.finding import Puzzle, from_bots, from_own_game
from ageofciv.cards.pack import Pack
from ageofciv.game.history import turns_of
from ageofciv.server.errors import (
    DamagedTable,
    NotAllowed,
    Refused,
    TableError,
    UnknownPack,
    UnknownTable,
    UnplayedDeal,
)
from ageofciv.server.jobs.fair_queue import Visitor
from ageofciv.server.jobs.worker_pool import TooCostly, WorkerPool
from ageofciv.server.puzzles.db import PuzzleRepository
from ageofciv.server.puzzles.model import ANY_CARDS, Cards, Entry, Progress
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model.review import is_own_turn
from ageofciv.server.tables.model.table import Table
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.server.workshop.live.weights import WeightsService
from ageofciv.text.language import N_

logger = logging.getLogger(__name__)
# One job looks at so many bots' turns, for so many seconds, so that it keeps no hint waiting for long.
JOB_TURNS, JOB_SECONDS = 200, 1.5
GAMES_WAITED_FOR = 4  # A player waits for so many of their games, and the rest are searched later.
MOST_JOBS, MOST_BARREN_JOBS = 8, 2  # on bots' games, for one puzzle
OPENER_JOBS = 3  # before anyone has asked
OPENER = Visitor("opener")  # It is for everyone, so it must not wait behind one visitor's jobs.
MOST_PREPARING = 100  # players. Beyond them, a puzzle is found only when it is asked for.
NONE_FOUND = N_(
    "No puzzle was found on these cards. A puzzle needs a turn in a close game with one plan "
    "that is clearly the best. Choose other cards."
)


class NoPuzzle(Refused):
    pass


class _Step(Enum):
    """This says what one step of the search for a player's puzzles did."""

    NOT_NEEDED = auto()
    OWN_GAME = auto()
    BOTS = auto()
    BARREN = auto()  # No turn of the bots' games even looked like a puzzle.


_Found = tuple[Puzzle | None, bool]  # and whether any turn even looked like a puzzle


class PuzzleFinder:
    def __init__(
        self,
        repository: PuzzleRepository,
        executor: DatabaseExecutor,
        workers: WorkerPool,
        tables: TableService,
        packs: PackService,
        weights: WeightsService,
        check_sight: Callable[[str, str], Awaitable[None]],
    ) -> None:
        """`check_sight` refuses a table to a player who may not see its deal yet."""
        self._repository, self._executor, self._workers = repository, executor, workers
        self._tables, self._packs, self._weights = tables, packs, weights
        self._check_sight = check_sight
        # By player, who has at most one of each
        self._steps: dict[str, tuple[Cards, asyncio.Task[_Step]]] = {}
        self._preparing: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()  # players whose puzzles have changed since the last look
        # Every newcomer gets the same first puzzle on the server's cards, so only one waits for it.
        self._opener: tuple[tuple[str, str], asyncio.Task[_Found]] | None = None

    async def open_next(self, visitor: Visitor, key: str | None) -> Entry:
        """Open the player's next puzzle, searching if none is ready. No `key` means the same cards."""
        cards = await (self._last_cards(visitor) if key is None else self._cards(key))
        done = list[_Step]()
        while True:
            is_waiting = done.count(_Step.OWN_GAME) < GAMES_WAITED_FOR and bool(
                await self._unsearched_game(visitor.player, cards)
            )
            asked = visitor.player, cards, time.time(), not is_waiting
            if entry := await self._executor.write(self._repository.open_next, *asked):
                return entry
            if _is_enough(done):
                raise NoPuzzle(NONE_FOUND)
            done.append(await self._step(visitor, cards, is_urgent=not is_waiting))

    def prepare(self, visitor: Visitor) -> None:
        """Have the player's next puzzle found in the background."""
        player = visitor.player
        if player not in self._preparing and len(self._preparing) < MOST_PREPARING:
            self._preparing[player] = asyncio.create_task(self._prepare(visitor))
        if player in self._preparing:
            self._woken.add(player)

    async def prepare_from_new_games(self, visitor: Visitor) -> None:
        """Start only if a game has yet to be searched, since bots' games can be searched for ever."""
        if await self._unsearched_game(visitor.player, await self._last_cards(visitor)):
            self.prepare(visitor)

    async def prepare_first(self, visitor: Visitor) -> None:
        """Begin on the puzzle that someone who has had none would get."""
        if not engine.compiled:  # The plain engine is too slow to search on the off chance.
            return
        if await self._unsearched_game(visitor.player, await self._cards(ANY_CARDS)):
            self.prepare(visitor)
        elif not self._opener:
            pack = await self._packs.get(self._packs.default_key, visitor.network)
            self._opener_on(pack, await self._weights.best_for(pack), OPENER_JOBS)

    async def close(self) -> None:
        tasks: list[asyncio.Task[Any]] = [*self._preparing.values()]
        tasks += [each[1] for each in (*self._steps.values(), self._opener) if each]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _progress(self, player_id: str) -> Progress:
        return await self._executor.read(self._repository.progress, player_id)

    async def _cards(self, key: str) -> Cards:
        return Cards(key, (await self._packs.summary(key or self._packs.default_key)).digest)

    async def _last_cards(self, visitor: Visitor) -> Cards:
        if latest := (await self._progress(visitor.player)).latest:
            with suppress(UnknownPack):
                return await self._cards(latest.chosen)
        return await self._cards(ANY_CARDS)

    async def _prepare(self, visitor: Visitor) -> None:
        try:
            while visitor.player in self._woken:
                self._woken.remove(visitor.player)
                cards, done = await self._last_cards(visitor), list[_Step]()
                while _Step.NOT_NEEDED not in done and not _is_enough(done):
                    done.append(await self._step(visitor, cards, is_urgent=False))
        except TableError:
            pass  # The player hears of it if it happens again when they ask.
        except Exception:
            logger.exception("Finding a puzzle failed")
        finally:
            del self._preparing[visitor.player]
            self._woken.discard(visitor.player)

    async def _step(self, visitor: Visitor, cards: Cards, *, is_urgent: bool) -> _Step:
        """Take one step, or join the one that is under way, so a player has one job at a time."""
        player = visitor.player
        while (running := self._steps.get(player)) and running[0] != cards:
            await asyncio.wait([running[1]])
        if not running:
            task = asyncio.create_task(self._search(visitor, cards, is_urgent))
            task.add_done_callback(partial(self._end_step, player))
            running = self._steps[player] = cards, task
        return await asyncio.shield(running[1])

    def _end_step(self, player_id: str, task: asyncio.Task[_Step]) -> None:
        del self._steps[player_id]
        if not task.cancelled():
            task.exception()  # Whoever waited for it may have gone.

    async def _search(self, visitor: Visitor, cards: Cards, is_urgent: bool) -> _Step:
        progress = await self._progress(visitor.player)
        if not progress.latest and progress.next(cards, 0, with_bots=False):
            return _Step.NOT_NEEDED  # One is enough for someone who may never ask.
        if not is_urgent and (table := await self._unsearched_game(visitor.player, cards)):
            await self._search_own(table, visitor)
            return _Step.OWN_GAME
        if progress.is_stocked(cards):
            return _Step.NOT_NEEDED
        key = cards.key or self._packs.default_key
        pack = await self._packs.get(key, visitor.network)
        weights_id = await self._weights.best_for(pack)
        if key == self._packs.default_key and not progress.entries:
            puzzle, looked_likely = await asyncio.shield(self._opener_on(pack, weights_id))
        else:
            puzzle, looked_likely = await self._from_bots(
                pack, weights_id, progress.coming_level, visitor
            )
        if puzzle:
            await self._add(visitor, [puzzle], weights_id)
        return _Step.BOTS if looked_likely else _Step.BARREN

    def _opener_on(self, pack: Pack, weights_id: str, jobs: int = 1) -> asyncio.Task[_Found]:
        """Return the search for newcomers' first puzzle. One that found none is made again."""

        async def search() -> _Found:
            for _ in range(jobs):
                puzzle, looked_likely = await self._from_bots(pack, weights_id, 1, OPENER)
                if puzzle or not looked_likely:
                    break
            return puzzle, looked_likely

        if self._opener and self._opener[0] == (pack.digest, weights_id):
            task = self._opener[1]
            if not task.done() or (not task.exception() and task.result()[0]):
                return task
        task = asyncio.create_task(search())
        task.add_done_callback(lambda task: task.cancelled() or task.exception())  # None may wait.
        self._opener = (pack.digest, weights_id), task
        return task

    async def _from_bots(self, pack: Pack, weights_id: str, level: int, visitor: Visitor) -> _Found:
        async with self._workers.queue.turn(visitor):
            asked = pack, level, secrets.randbits(62), JOB_TURNS, JOB_SECONDS
            weights = await self._weights.load(weights_id)
            try:
                return await self._workers.run_now(from_bots, *asked, weights)
            except TooCostly:
                raise NoPuzzle(NONE_FOUND) from None

    async def _unsearched_game(self, player_id: str, cards: Cards) -> Table | None:
        """Return the player's newest game that has not been searched, and that they may see."""
        digest = None if cards.key == ANY_CARDS else cards.digest
        for each in await self._executor.read(self._repository.unsearched_games, player_id, digest):
            with suppress(UnknownTable, DamagedTable, NotAllowed, UnplayedDeal):
                table = await self._tables.load(each)
                table.check_replay()
                await self._check_sight(table.id, player_id)
                return table
        return None

    async def _search_own(self, table: Table, visitor: Visitor) -> None:
        found, weights_id = list[Puzzle](), await self._weights.best_for(table.pack)
        turns = [
            turn
            for turn in turns_of(table.game)
            if table.seats[turn.seat].holder == visitor.player and is_own_turn(table, turn)
        ]
        if turns and table.mode.has_review:
            with suppress(TooCostly):
                async with self._workers.queue.turn(visitor):
                    weights = await self._weights.load(weights_id)
                    asked = table.game, turns, secrets.randbits(62), weights
                    found = await self._workers.run_now(from_own_game, *asked)
        await self._add(visitor, found, weights_id, table)

    async def _add(
        self, visitor: Visitor, found: list[Puzzle], weights_id: str, source: Table | None = None
    ) -> None:
        added = visitor.player, found, weights_id, time.time(), source
        await self._executor.write(self._repository.add, *added)


def _is_enough(done: list[_Step]) -> bool:
    """Tell whether to stop looking."""
    others = len(done) - done.count(_Step.OWN_GAME)
    return others >= MOST_JOBS or done.count(_Step.BARREN) >= MOST_BARREN_JOBS
