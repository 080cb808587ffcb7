"""Look up whose device a request comes from, and add and sign out devices."""

import time
from contextlib import suppress

from cachetools import TTLCache

from ageofciv.server.durations import HOUR
from ageofciv.server.errors import NoStorage, NotAllowed
from ageofciv.server.identity.db.devices import DeviceRepository
from ageofciv.server.identity.model import Device
from ageofciv.server.storage.executor import DatabaseExecutor

CACHE_SECONDS = 300


class DeviceService:
    def __init__(self, repository: DeviceRepository, executor: DatabaseExecutor) -> None:
        self._repository, self._executor = repository, executor
        self._owners: TTLCache[str, str] = TTLCache(20_000, CACHE_SECONDS)

    async def owner(self, device: Device) -> str:
        """Look up the player's id, which is empty for a device that was signed out."""
        player_id, seen_at = await self._executor.read(self._repository.owner, device.key)
        self._owners[device.key] = player_id
        if player_id and seen_at is not None and seen_at < time.time() - HOUR:
            with suppress(NoStorage, NotAllowed):  # a full disk can still be read
                await self.note(device)
        return player_id

    async def recent_owner(self, device: Device) -> str:
        """Answer from memory, which can be a second behind another server."""
        player_id = self._owners.get(device.key)
        return await self.owner(device) if player_id is None else player_id

    def has_moved(self, key: str, player_id: str) -> bool:
        """Tell whether the device is no longer this player's, without blocking."""
        return self._owners.get(key, player_id) != player_id

    async def refresh(self) -> None:
        """Learn of the links and sign-outs on other servers. This runs every second."""
        since = time.time() - CACHE_SECONDS
        self._owners.update(await self._executor.read(self._repository.moved_since, since))

    async def note(self, device: Device) -> None:
        await self._executor.write(self._repository.note, device)

    async def of(self, player_id: str) -> list[Device]:
        return await self._executor.read(self._repository.of, player_id)

    async def sign_out(self, player_id: str, key: str) -> None:
        await self._executor.write(self._repository.sign_out, player_id, key)
        await self.refresh()

    async def new_link(self, player_id: str, device: Device) -> str:
        return await self._executor.write(self._repository.new_link, player_id, device)

    async def follow_link(self, secret: str, device: Device) -> None:
        await self._executor.write(self._repository.follow_link, secret, device)
        await self.refresh()

    async def code_date(self, player_id: str) -> float | None:
        return await self._executor.read(self._repository.code_date, player_id)

    async def set_code(
        self, player_id: str, code: str, device: Device, replaces: float | None
    ) -> None:
        await self._executor.write(self._repository.set_code, player_id, code, device, replaces)

    async def recover(self, code: str, device: Device) -> None:
        await self._executor.write(self._repository.recover, code, device)
        await self.refresh()
