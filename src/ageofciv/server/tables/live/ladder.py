"""Deal games for the ladder, and count those that their players have left."""

import time
from contextlib import suppress
from functools import partial

from ageofciv.cards.pack import Pack
from ageofciv.server.durations import DAY
from ageofciv.server.errors import DamagedTable, Unavailable, UnknownTable
from ageofciv.server.players.live import PlayerService
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.db.ladder import LadderRepository
from ageofciv.server.tables.live.seats import AddTable
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model import absences, create
from ageofciv.server.tables.model.ladder import given_up
from ageofciv.server.tables.model.stake import IDLE_DAYS
from ageofciv.server.tables.model.table import DEFAULT_PACE, Table
from ageofciv.solo.ladder import level_for


class LadderService:
    def __init__(
        self,
        repository: LadderRepository,
        executor: DatabaseExecutor,
        tables: TableService,
        players: PlayerService,
    ) -> None:
        self._repository, self._executor = repository, executor
        self._tables, self._players = tables, players

    async def at_stake(self, player_id: str) -> Table | None:
        """Return the player's unfinished rated game."""
        while table_id := await self._executor.read(self._repository.at_stake, player_id):
            try:
                with suppress(UnknownTable):
                    return await self._tables.load(table_id)
            except DamagedTable:
                await self._executor.write(self._repository.release, table_id)
        return None

    async def resign(self, table_id: str, player_id: str) -> None:
        """Resign the game, unless it has ended meanwhile."""
        with suppress(UnknownTable):
            await self._tables.change(table_id, partial(absences.withdraw, player_id=player_id))

    async def deal(self, player_id: str, pack: Pack, add: AddTable) -> Table:
        """Deal a game against the level that suits the player, unless such a one waits untouched."""
        level = level_for((await self._players.profile(player_id)).solo_rating)
        untouched, pace = await self._executor.read(self._repository.last_dealt, player_id)
        if untouched:
            with suppress(UnknownTable, DamagedTable):
                table = await self._tables.load(untouched)
                if table.pack.digest == pack.digest and table.mode.name == level:
                    return table
        return await add(create.ladder_table(player_id, level, pack, pace or DEFAULT_PACE))

    async def count_idle_games(self) -> None:
        since = time.time() - IDLE_DAYS * DAY
        for table_id in await self._executor.read(self._repository.idle, since):
            try:
                with suppress(UnknownTable, Unavailable):
                    await self._tables.change(
                        table_id, lambda t: given_up(t) if t.updated_at < since else t
                    )
            except DamagedTable:
                await self._executor.write(self._repository.release, table_id)
