"""Add up a player's finished games."""

import time
from contextlib import suppress
from dataclasses import replace

from ageofciv.server.errors import DamagedTable, NoStorage, Unavailable, UnknownTable
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.db.careers import CareerRepository, career_text
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model.career import Career, career_game_of

REPLAYED_AT_ONCE = 150  # games, in one request


class Careers:
    def __init__(
        self, repository: CareerRepository, executor: DatabaseExecutor, tables: TableService
    ) -> None:
        self._repository, self._executor, self._tables = repository, executor, tables

    async def of(self, player_id: str) -> Career:
        """Games that ended under an older release are replayed once, some with each call."""
        career, missing, new_sum = await self._executor.read(
            self._repository.read, player_id, time.time()
        )
        missing = [each for each in missing if each not in self._tables.damaged]
        games, found = [], []
        for table_id in missing[:REPLAYED_AT_ONCE]:
            with suppress(UnknownTable, DamagedTable, Unavailable):
                table = await self._tables.load(table_id)
                if game := career_game_of(table, player_id):
                    games.append(game)
                if (text := career_text(table, player_id)) is not None:
                    found.append((table_id, table.row_version, text))
        with suppress(NoStorage):  # the page can be shown even if the disk is full
            if found:
                await self._executor.write(self._repository.fill_in, player_id, found)
            elif new_sum:
                await self._executor.write(self._repository.store, player_id, new_sum)
        return replace(career.plus(games), is_complete=len(missing) <= REPLAYED_AT_ONCE)
