"""Read and remember players' names and ratings."""

from collections.abc import Collection, Iterable
from typing import Any

from ageofciv.server.players.db.profiles import PlayerRepository
from ageofciv.server.players.model import Profile, SoloHistory, SoloStep
from ageofciv.server.storage.executor import DatabaseExecutor


class PlayerService:
    def __init__(self, repository: PlayerRepository, executor: DatabaseExecutor) -> None:
        self._repository, self._executor = repository, executor

    async def profile(self, player_id: str) -> Profile:
        return await self._executor.read(self._repository.profile, player_id)

    async def ratings(self, player_ids: Iterable[str | None]) -> dict[str, int | None]:
        ids = [each for each in player_ids if each]
        return await self._executor.read(self._repository.ratings_of, ids)

    async def rating_changes(
        self, player_id: str, ids: Collection[str]
    ) -> dict[str, tuple[int, int]]:
        return await self._executor.read(self._repository.rating_changes, player_id, ids)

    async def solo_history(self, player_id: str) -> SoloHistory | None:
        return await self._executor.read(self._repository.solo_history, player_id)

    async def solo_steps(self, player_id: str, ids: Collection[str]) -> list[SoloStep]:
        """List the player's rated games against bots at these tables, the oldest first."""
        return await self._executor.read(self._repository.solo_steps, player_id, ids)

    async def achievements(self, player_id: str) -> dict[str, list[dict[str, Any]]]:
        return await self._executor.read(self._repository.achievements, player_id)

    async def remember_name(self, player_id: str, name: str) -> None:
        """Keep the name for the player's next table or club. An empty one changes nothing."""
        if name:
            await self._executor.write(self._repository.remember_name, player_id, name)
