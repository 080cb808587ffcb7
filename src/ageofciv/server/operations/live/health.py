"""Check whether this server can store a move and keep the turn clocks."""

import asyncio
import math
import time

from ageofciv.server.errors import NoStorage, Unavailable
from ageofciv.server.storage.connection import Database
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.storage.health import has_room
from ageofciv.server.storage.uptime import UptimeClock
from ageofciv.server.tables.live.scheduler import RECOVERY_SECONDS
from ageofciv.text.language import N_

PROBE_SECONDS = 1  # anyone may ask, and each probe writes
STALLED_SECONDS = 15


class Health:
    def __init__(self, database: Database, clock: UptimeClock, executor: DatabaseExecutor) -> None:
        self._database, self._clock, self._executor = database, clock, executor
        self._probing = asyncio.Lock()
        self._probed_at, self._has_room = -math.inf, True

    async def check(self) -> None:
        """Raise an error that says what is wrong, if anything is."""
        async with self._probing:
            if self._executor.seconds_since_failure < RECOVERY_SECONDS:
                raise NoStorage  # the clocks stand still for as long
            if time.monotonic() - self._probed_at > PROBE_SECONDS:
                self._has_room = await self._executor.read(has_room, self._database)
                if self._has_room:
                    await self._executor.write(self._clock.tick)
                self._probed_at = time.monotonic()
        if not self._has_room:
            raise Unavailable(N_("The database’s disk is full, or nearly so."))
        if self._clock.seconds_since_check > STALLED_SECONDS:
            raise Unavailable(N_("The turn clocks are not running. The server’s log says why."))
