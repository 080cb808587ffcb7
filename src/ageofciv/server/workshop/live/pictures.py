"""Store and serve cards' own pictures. Anyone who has a picture's id may see it."""

import asyncio
from collections.abc import Mapping
from pathlib import Path

from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.workshop.db.pictures import NAMED, OPERATOR, PictureRepository

AT_ONCE = 8  # so that few are in memory, and storing them holds up no move for long


def _batches(ids: list[str]) -> list[list[str]]:
    return [ids[first : first + AT_ONCE] for first in range(0, len(ids), AT_ONCE)]


class PictureService:
    def __init__(
        self, repository: PictureRepository, executor: DatabaseExecutor, served: Mapping[str, bytes]
    ) -> None:
        self._repository, self._executor, self._served = repository, executor, served

    async def get(self, picture_id: str) -> bytes | None:
        found = await self._executor.read(self._repository.get, [picture_id])
        return found.get(picture_id)

    async def copy_to(self, folder: Path, pack_json: str) -> None:
        """Write the pictures that a pack names as files, named by their ids."""

        def copy(ids: list[str]) -> None:
            for picture_id, webp in self._repository.get(ids).items():
                (folder / picture_id).write_bytes(webp)

        for ids in _batches(sorted(set(NAMED.findall(pack_json)))):
            await self._executor.read(copy, ids)

    async def add_from(self, folder: Path, player_id: str) -> None:
        """Store a folder of pictures that are named by their ids."""

        def add(ids: list[str]) -> None:
            self._repository.add({each: (folder / each).read_bytes() for each in ids}, player_id)

        def check_room() -> list[str]:
            sizes = {file.name: file.stat().st_size for file in folder.iterdir()}
            self._repository.check_room(sizes, player_id)
            return list(sizes)

        for ids in _batches(await self._executor.read(check_room)):
            await self._executor.write(add, ids)

    async def store_served(self) -> None:
        """Store the pictures of the operator's packs, so that games keep them if a pack is withdrawn."""
        if self._served:
            await self._executor.write(self._repository.add, self._served, OPERATOR)

    async def clean_up(self) -> None:
        await self.store_served()
        # It may read every pack, which the executor would not wait for.
        await asyncio.to_thread(self._repository.delete_unused)
