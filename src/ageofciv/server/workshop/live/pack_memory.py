"""Keep all the packs that a server has built within one budget of memory."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager

from ageofciv.cards.pack import Pack, packs_in_memory, uncache_pack
from ageofciv.server.errors import Unavailable
from ageofciv.text.language import N_

PACK_BYTES = 70_000_000
# A pack needs this many times its size. Building takes more than keeping, and what is left over
# afterwards is room for smaller packs.
HEADROOM = 1.5
TRIES, PAUSE_SECONDS = 20, 0.1


class PackMemory:
    def __init__(self, common: Collection[Pack]) -> None:
        """The `common` packs stay for good, and do not count."""
        self._common, self._building = common, 0
        self.holders: list[Callable[[Pack], None]] = []  # each lets go of a pack when it is called

    @asynccontextmanager
    async def room_for(self, size: int) -> AsyncIterator[None]:
        """Reserve memory for building a pack. If requests are using all the room, wait a little."""
        for _ in range(TRIES):
            if self._make_room(HEADROOM * size):
                break
            await asyncio.sleep(PAUSE_SECONDS)
        else:
            raise Unavailable(N_("The server is busy with other large packs. Try again soon."))
        self._building += size
        try:
            yield
        finally:
            self._building -= size

    def _make_room(self, needed: float) -> bool:
        """Release packs until there is room.

        The largest go first, so that they cannot displace everyone else's.
        """
        packs = sorted(self._counted(), key=lambda pack: pack.size)
        while self._building + sum(pack.size for pack in self._counted()) + needed > PACK_BYTES:
            if not packs:
                return False
            self._release(packs.pop())
        return True

    def _counted(self) -> list[Pack]:
        return [pack for pack in packs_in_memory() if pack not in self._common]

    def _release(self, pack: Pack) -> None:
        for let_go in self.holders:
            let_go(pack)
        uncache_pack(pack)
