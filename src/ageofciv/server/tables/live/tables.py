"""Read and change tables. A change is stored first, and only then does anyone hear of it."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ageofciv.server.errors import DamagedTable, NotAllowed, Stale, TableError
from ageofciv.server.keys import for_log
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.storage.uptime import UptimeClock
from ageofciv.server.tables.db.group_commit import GroupCommit
from ageofciv.server.tables.db.rows import table_from
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.tables.live.cache import TableCache
from ageofciv.server.tables.model.bot_version import BotVersion
from ageofciv.server.tables.model.ladder import given_up
from ageofciv.server.tables.model.receipts import move_receipt, with_receipt
from ageofciv.server.tables.model.stake import Stake
from ageofciv.server.tables.model.table import Table
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.server.workshop.live.weights import WeightsService
from ageofciv.server.workshop.model.learning import SHIPPED
from ageofciv.text.language import N_

logger = logging.getLogger(__name__)
Change = Callable[[Table], Table]


class TableService:
    def __init__(
        self,
        repository: TableRepository,
        executor: DatabaseExecutor,
        cache: TableCache,
        packs: PackService,
        weights: WeightsService,
        clock: UptimeClock,
        max_unfinished: int,
    ) -> None:
        self._repository, self._executor, self._cache = repository, executor, cache
        self._packs, self._clock, self._max_unfinished = packs, clock, max_unfinished
        self._weights = weights
        self._commits = GroupCommit(repository, executor)
        self.listeners: list[Callable[[Table], None]] = []  # called with each stored change
        self.damaged: set[str] = set()  # which background work leaves alone
        self.moves_stored = 0

    @property
    def now(self) -> float:
        """Return the time on the uptime clock, which turns go by."""
        return self._clock.now

    def seconds_left(self, deadline: float | None, length: float) -> float | None:
        """Count down a wait of this length. The server that began it may have been a little ahead."""
        return None if deadline is None else round(min(max(deadline - self.now, 0), length), 1)

    async def load(self, table_id: str) -> Table:
        """Read a table from the database, so that it holds whatever any server has acknowledged."""
        if known := self._cache.get(table_id):
            if not (rows := await self._executor.read(self._repository.rows_if_changed, known)):
                return known
        else:
            rows = await self._executor.read(self._repository.rows, table_id)
        try:
            table = table_from(rows, await self._packs.in_games(rows[0].pack, rows[0].host))
        except (DamagedTable, ValueError) as error:  # the second is of its pack
            self.damaged.add(table_id)
            raise DamagedTable from error
        self.damaged.discard(table_id)
        self._cache.put(table)
        return table

    async def visit(self, table_id: str, player_id: str) -> Table:
        """Load a table, and note that the player is at it."""
        self._cache.visit(table_id, player_id)
        return await self.load(table_id)

    def in_memory(self, table_id: str) -> Table | None:
        return self._cache.get(table_id)

    async def latest(self, table_id: str) -> Table:
        """Return a table from memory if it is there, where it may briefly lag behind another server."""
        return self._cache.get(table_id) or await self.load(table_id)

    async def add(self, table: Table) -> Table:
        table = await self._with_weights(table)
        table = replace(table, turn_began=self.now, updated_at=time.time())
        stored = await self._executor.write(self._repository.add, table, self._max_unfinished)
        if not stored:
            return await self.load(table.id)  # two players offered the same rematch at once
        logger.info("Table %s was set", for_log(table.id))
        self._announce(stored)
        return stored

    async def change(self, table_id: str, how: Change) -> Table:
        """Apply a change to the newest table, and store it by compare-and-swap."""
        table = self._cache.get(table_id)
        while True:
            is_fresh = table is None
            table = table or await self.load(table_id)
            try:
                changed = how(table)
            except TableError:
                if is_fresh:
                    raise
                changed = table
            if changed is not table:
                with suppress(Stale):
                    return await self._commit(changed, table)
            elif is_fresh:
                return table
            table = None  # a refusal or a lost race may be due to an old copy, so look again

    async def command(self, table_id: str, player_id: str, how: Change) -> Table:
        """Apply a change that a player at the table has asked for."""
        self._cache.visit(table_id, player_id)
        return await self.change(table_id, how)

    async def play(
        self,
        table_id: str,
        player_id: str,
        version: int,
        request: str | None,
        move: str | None = None,
    ) -> Table:
        """Play a move, or with no `move` undo one.

        `version` is that of the position which the player saw.
        """
        receipt = request and move_receipt(player_id, request)

        def how(table: Table) -> Table:
            if receipt in table.requests:
                return table
            if version != table.position_version:
                raise Stale
            table.check_turn(player_id)
            table = table.undone() if move is None else table.after(move)
            return table.but(requests=with_receipt(table.requests, receipt)) if receipt else table

        return await self.command(table_id, player_id, how)

    async def delete(self, table_id: str, player_id: str) -> None:
        try:
            table = await self.load(table_id)
        except DamagedTable:
            table = None
        if table and table.host == player_id and not table.may_delete(player_id):
            raise NotAllowed(N_("This game is the other players’ too, so it cannot be deleted."))
        if table and table.host == player_id and table.stake == Stake.STAKED:
            table = await self.change(table_id, given_up)
        version = table and table.row_version
        await self._executor.write(self._repository.delete, table_id, player_id, version)
        self._cache.forget(table_id)

    async def _with_weights(self, table: Table) -> Table:
        """Give a game that begins now the strongest weights that there are, which it then keeps."""
        if not table.has_begun or table.mode.is_attempt:
            return table
        weights = SHIPPED if table.mode.has_fixed_bots else await self._weights.best_for(table.pack)
        if not (table.is_against_bots and table.mode.can_be_beaten):
            return replace(table, weights=weights)
        network = await self._weights.digest_of(weights, table.pack)
        bots = BotVersion.present(network, (seat.bot for seat in table.seats))
        return replace(table, weights=weights, bots=bots)

    async def _commit(self, changed: Table, before: Table) -> Table:
        if not before.has_begun:
            changed = await self._with_weights(changed)
        if changed.turn != before.turn:
            changed = changed.but(turn_began=self.now)
        with self._cache.saving(before.id):
            saved = await self._commits.save(changed, before)
            self.moves_stored += saved.position_version != before.position_version
            self._announce(saved)
        return saved

    def _announce(self, table: Table) -> None:
        self._cache.put(table)
        for listener in self.listeners:
            listener(table)
