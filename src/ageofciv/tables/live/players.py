"""Players' identities, names and ratings."""

from collections.abc import Collection

from cachetools import TTLCache

from ageofciv.tables.db.executor import DatabaseExecutor
from ageofciv.tables.db.players import PlayerRepository
from ageofciv.tables.model.profile import Profile
from ageofciv.tables.model.table import Table


class PlayerService:
    def __init__(self, repository: PlayerRepository, executor: DatabaseExecutor) -> None:
        self._repository, self._executor = repository, executor
        self._ids: TTLCache[str, str] = TTLCache(20_000, 300)

    async def id_for(self, key: str) -> str:
        """The player whose secret has this hash."""
        if (player_id := self._ids.get(key)) is None:
            player_id = self._ids[key] = await self._executor.read(self._repository.id_for, key)
        return player_id

    async def profile(self, player_id: str) -> Profile:
        return await self._executor.read(self._repository.profile, player_id)

    async def rating_changes(
        self, player_id: str, ids: Collection[str]
    ) -> dict[str, tuple[int, int]]:
        return await self._executor.read(self._repository.rating_changes, player_id, ids)

    async def remember_name(self, table: Table, player_id: str) -> None:
        if table.is_shared and (name := next((s.name for s in table.seats_of(player_id)), "")):
            await self._executor.write(self._repository.remember_name, player_id, name)

    async def new_link(self, player_id: str) -> str:
        return await self._executor.write(self._repository.new_link, player_id)

    async def follow_link(self, secret: str, player_id: str) -> str:
        """Returns the device's new secret."""
        fresh = await self._executor.write(self._repository.follow_link, secret, player_id)
        for key in [key for key, known in self._ids.items() if known == player_id]:
            self._ids.pop(key, None)
        return fresh
