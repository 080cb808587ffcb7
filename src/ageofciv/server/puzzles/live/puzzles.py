"""Set puzzles on tables, and mark the answers."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ageofciv import engine
from ageofciv.analysis.puzzles.judging import Marking, mark
from ageofciv.game.history import is_between_turns
from ageofciv.server.errors import (
    DamagedTable,
    NotAllowed,
    Refused,
    UnknownTable,
)
from ageofciv.server.jobs.fair_queue import Visitor
from ageofciv.server.jobs.worker_pool import WorkerPool
from ageofciv.server.puzzles.db import Contents, PuzzleRepository
from ageofciv.server.puzzles.live.finder import NONE_FOUND, NoPuzzle, PuzzleFinder
from ageofciv.server.puzzles.model import Entry, Progress, Status
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.live.solo import SoloService
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model.create import puzzle_table
from ageofciv.server.tables.model.modes import PuzzleTask
from ageofciv.server.tables.model.table import Table
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.server.workshop.live.weights import WeightsService
from ageofciv.text.language import N_

logger = logging.getLogger(__name__)
MOST_DISCARDED = 8  # damaged puzzles, for one request


class Answer(NamedTuple):
    source: str  # the id of the player's game that it comes from, unless that is gone
    best: list[str]
    marking: Marking
    progress: Progress


def plan_at(table: Table) -> Sequence[int]:
    """Return the moves of the player's answer, or none if they gave up before the turn's end."""
    game = table.game
    return game.codes[table.mode.inherited_moves :] if is_between_turns(game.state) else []


class PuzzleService:
    def __init__(
        self,
        repository: PuzzleRepository,
        executor: DatabaseExecutor,
        workers: WorkerPool,
        tables: TableService,
        solo: SoloService,
        packs: PackService,
        weights: WeightsService,
        finder: PuzzleFinder,
    ) -> None:
        self._repository, self._executor, self._workers = repository, executor, workers
        self._tables, self._solo, self._packs, self._weights = tables, solo, packs, weights
        self._finder = finder

    async def progress(self, player_id: str) -> Progress:
        return await self._executor.read(self._repository.progress, player_id)

    async def next_table(self, visitor: Visitor, key: str | None) -> str:
        """Set the player's next puzzle, and return its table's id. No `key` means the same cards."""
        if not engine.compiled:
            raise NoPuzzle(N_("Puzzles need the compiled engine, which this server lacks."))
        await self._mark_finished(visitor)
        for _ in range(MOST_DISCARDED):
            entry = await self._finder.open_next(visitor, key)
            if table := await self._table_for(entry, visitor):
                break
            key = entry.chosen
        else:
            raise NoPuzzle(NONE_FOUND)
        await self._solo.add_throwaway(table, self._tables.add)
        self._finder.prepare(visitor)
        return table.id

    async def answer(self, table: Table, visitor: Visitor) -> Answer:
        """Tell the player how their turn at a puzzle's table went, and what was best."""
        if table.host != visitor.player or not table.mode.puzzle:
            raise NotAllowed(N_("This is not one of your puzzles."))
        if table.is_running:
            raise NotAllowed(N_("The answer waits until you have played the turn."))
        await self._mark_finished(visitor)
        progress = await self.progress(visitor.player)
        entry = next((each for each in progress.entries if each.table_id == table.id), None)
        contents = await self._contents(entry) if entry else None
        if not (entry and contents and contents.marking):
            raise Refused(N_("This puzzle has come back since, so its answer is hidden again."))
        self._finder.prepare(visitor)  # The level may have changed.
        source = ""
        with suppress(UnknownTable, DamagedTable):
            source = (await self._tables.load(entry.source)).id
        return Answer(source, contents.answer, contents.marking, progress)

    async def _contents(self, entry: Entry) -> Contents | None:
        return await self._executor.read(self._repository.contents, entry.id)

    async def _table_for(self, entry: Entry, visitor: Visitor) -> Table | None:
        """Make the table. A puzzle that is damaged is discarded, so that it holds up no other."""
        contents = await self._contents(entry)
        if not (contents and contents.position and entry.pack):
            return None
        try:
            game = contents.game(await self._packs.in_games(entry.pack, visitor.network))
        except (ValueError, TypeError, KeyError) as error:
            logger.warning("A puzzle cannot be set, and was discarded: %s", error)
            await self._executor.write(self._repository.discard, entry.id)
            return None
        origin = "again" if entry.misses else "own" if entry.source else "bots"
        task = PuzzleTask(game.move_count, entry.level, origin)
        return replace(puzzle_table(entry.table_id, visitor.player, game, task), deal=contents.deal)

    async def _mark_finished(self, visitor: Visitor) -> None:
        """Mark the turns that have been played, even if their page never asked how they went."""
        for entry in (await self.progress(visitor.player)).having(Status.OPEN):
            with suppress(UnknownTable, DamagedTable):
                table = await self._tables.load(entry.table_id)
                contents = await self._contents(entry)
                if contents and not table.is_running:
                    marking = await self._marking(table, contents, visitor)
                    noted = visitor.player, table.id, marking, time.time()
                    await self._executor.write(self._repository.note_answer, *noted)

    async def _marking(self, table: Table, contents: Contents, visitor: Visitor) -> Marking:
        before = table.game.rewound(table.mode.inherited_moves)
        async with self._workers.queue.turn(visitor):
            weights = await self._weights.load(contents.weights)
            return await self._workers.run_now(
                mark, before, contents.answer, plan_at(table), weights
            )
