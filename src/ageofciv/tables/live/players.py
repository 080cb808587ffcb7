"""Players' names and ratings."""

from collections.abc import Collection, Iterable
from typing import Any

from ageofciv.tables.db.executor import DatabaseExecutor
from ageofciv.tables.db.players import PlayerRepository
from ageofciv.tables.model.club import Club
from ageofciv.tables.model.profile import Profile
from ageofciv.tables.model.table import Table


class PlayerService:
    def __init__(self, repository: PlayerRepository, executor: DatabaseExecutor) -> None:
        self._repository, self._executor = repository, executor

    async def profile(self, player_id: str) -> Profile:
        return await self._executor.read(self._repository.profile, player_id)

    async def ratings(self, player_ids: Iterable[str | None]) -> dict[str, int | None]:
        return {each: (await self.profile(each)).rating for each in player_ids if each}

    async def rating_changes(
        self, player_id: str, ids: Collection[str]
    ) -> dict[str, tuple[int, int]]:
        return await self._executor.read(self._repository.rating_changes, player_id, ids)

    async def achievements(self, player_id: str) -> dict[str, list[dict[str, Any]]]:
        return await self._executor.read(self._repository.achievements, player_id)

    async def remember_name(self, table: Table, player_id: str) -> None:
        if table.is_shared and (name := next((s.name for s in table.seats_of(player_id)), "")):
            await self._executor.write(self._repository.remember_name, player_id, name)

    async def remember_member(self, club: Club, player_id: str) -> None:
        if member := club.member_for(player_id):
            await self._executor.write(self._repository.remember_name, player_id, member.name)
