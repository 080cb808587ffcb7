"""Cards' own pictures. Anyone who has a picture's id may see it."""

from collections.abc import Mapping

from ageofciv.cards.pack import Pack
from ageofciv.tables.db.executor import DatabaseExecutor
from ageofciv.tables.db.pictures import OPERATOR, PictureRepository


class PictureService:
    def __init__(
        self, repository: PictureRepository, executor: DatabaseExecutor, served: Mapping[str, bytes]
    ) -> None:
        self._repository, self._executor, self._served = repository, executor, served

    async def get(self, picture_id: str) -> bytes | None:
        found = await self._executor.read(self._repository.get, [picture_id])
        return found.get(picture_id)

    async def of(self, pack: Pack) -> dict[str, bytes]:
        ids = {card.picture for card in pack.spec.cards if card.picture}
        return await self._executor.read(self._repository.get, ids) if ids else {}

    async def add(self, pictures: Mapping[str, bytes], player_id: str) -> None:
        if pictures:
            await self._executor.write(self._repository.add, pictures, player_id)

    async def store_served(self) -> None:
        """So that their games keep them after the pack is no longer served."""
        await self.add(self._served, OPERATOR)

    async def clean_up(self) -> None:
        await self.store_served()
        await self._executor.read(self._repository.delete_unused)  # mostly a long read
