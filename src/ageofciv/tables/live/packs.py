"""The packs that a game can start with. Building one is slow, so it happens in a thread."""

import asyncio
import gc
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager, nullcontext
from typing import Any, TypeVar

from cachetools.func import ttl_cache

from ageofciv.cards.loading import SHIPPED_FILES, shipped_pack
from ageofciv.cards.pack import (
    LARGE_BYTES,
    Pack,
    cache_pack,
    cached_pack,
    large_pack_bytes,
    restore_pack,
    size_of,
)
from ageofciv.cards.undo import History
from ageofciv.tables.db.executor import DatabaseExecutor
from ageofciv.tables.db.packs import MOST_PACKS, PackRepository, columns_of, too_many_packs
from ageofciv.tables.live.fair_queue import FairQueue
from ageofciv.tables.model.errors import NotAllowed, Unavailable
from ageofciv.tables.model.pack_summary import Origin, PackSummary
from ageofciv.text.language import N_

T = TypeVar("T")
OF_A_GAME = "game."  # with a table's id, the key of the cards that it plays with
MOST_LARGE_BYTES = 60_000_000  # of the large packs in use at once
_collect_garbage = ttl_cache(ttl=2)(gc.collect)  # seldom, since it stops every table


class PackService:
    """`network` is whose share of the server the work uses. Anyone with a pack's key may read it."""

    def __init__(
        self, repository: PackRepository, executor: DatabaseExecutor, served: Sequence[Pack]
    ) -> None:
        self._repository, self._executor = repository, executor
        self._common = {f"served.{pack.digest[:16]}": cache_pack(pack) for pack in served}
        self._common |= {name: shipped_pack(name) for name in SHIPPED_FILES}
        self.default_key = next(iter(self._common))
        self._queue = FairQueue(1)

    async def offered_to(self, player_id: str) -> list[PackSummary]:
        own = await self._executor.read(self._repository.owned_by, player_id)
        return [*(PackSummary.of(key, pack) for key, pack in self._common.items()), *own]

    async def summary(self, key: str) -> PackSummary:
        if key in self._common or key.startswith(OF_A_GAME):
            return PackSummary.of(key, await self.get(key, key))
        return await self._executor.read(self._repository.summary, key)

    async def owned(self, key: str, player_id: str) -> PackSummary:
        if (summary := await self.summary(key)).owner != player_id:
            raise NotAllowed(
                N_("Only the browser that made this pack can change it. Make a copy to edit.")
            )
        return summary

    async def get(self, key: str, network: str) -> Pack:
        if key in self._common:
            return self._common[key]
        if key.startswith(OF_A_GAME):
            table_id = key.removeprefix(OF_A_GAME)
            digest = await self._executor.read(self._repository.digest_in_game, table_id)
            return await self.in_games(digest, network)
        summary = await self.summary(key)
        return await self._build(
            summary.digest, summary.length, network, self._repository.text, key
        )

    async def in_games(self, digest: str, network: str) -> Pack:
        if pack := cached_pack(digest):
            return pack
        length = await self._executor.read(self._repository.length_in_games, digest)
        return await self._build(digest, length, network, self._repository.text_in_games, digest)

    async def check_room(self, player_id: str) -> None:
        """Before the work of reading an upload. `add` checks again."""
        if len(await self._executor.read(self._repository.owned_by, player_id)) >= MOST_PACKS:
            raise too_many_packs()

    async def add(self, pack: Pack, player_id: str, origin: Origin) -> str:
        return await self._executor.write(self._repository.add, pack, player_id, origin)

    async def change(
        self,
        key: str,
        player_id: str,
        network: str,
        how: Callable[[Pack], Pack],
        origin: Origin | None = None,
    ) -> None:
        """Apply an edit to the latest version, so that two tabs keep each other's cards."""

        def noted(pack: Pack, history: History) -> Pack:
            history.note(pack, new := how(pack))
            return new

        await self._rewrite(key, player_id, network, noted, origin)

    async def undo(self, key: str, player_id: str, network: str, *, is_back: bool) -> None:
        await self._rewrite(key, player_id, network, lambda p, steps: steps.go(p, is_back=is_back))

    async def _rewrite(
        self,
        key: str,
        player_id: str,
        network: str,
        how: Callable[[Pack, History], Pack],
        origin: Origin | None = None,
    ) -> None:
        def rewritten(pack: Pack) -> dict[str, str]:
            history, ids = History.from_json(steps), old.origin.earlier_ids
            new = cache_pack(how(pack, history))
            ids = ids if new.id == pack.id else (*ids[:1], *ids[1:][-20:], old.pack_id)
            return columns_of(
                new, (origin or old.origin).model_copy(update={"earlier_ids": ids}), history
            )

        while True:
            old = await self.owned(key, player_id)
            steps = await self._executor.read(self._repository.history, key)
            pack = await self.get(key, network)
            if (await self.summary(key)).version == old.version:  # so the three belong together
                columns = await self.work(len(pack.json), network, rewritten, pack)
                if await self._executor.write(self._repository.replace, old, columns):
                    return

    async def edited_since(self, pack: Pack, players: Collection[str]) -> PackSummary | None:
        """The pack that a game's cards came from, if one of its players has changed it."""
        if pack in self._common.values():
            return None
        return await self._executor.read(self._repository.edited_from, pack, players)

    async def delete(self, key: str, player_id: str) -> None:
        await self.owned(key, player_id)
        await self._executor.write(self._repository.delete, key)

    async def using(self, key: str, network: str, job: Callable[[Pack], T]) -> T:
        """Run a job on a pack, such as drawing all its cards."""
        pack = await self.get(key, network)
        return await self.work(len(pack.json), network, job, pack)

    async def work(self, length: int, network: str, job: Callable[..., T], *arguments: Any) -> T:
        """Run a job on a pack or a file of this length."""
        async with self._turn(length, network):
            return await asyncio.to_thread(job, *arguments)

    async def unpack(self, network: str, job: Callable[[], T]) -> T:
        """Run a job on a picture or a zip, which can be far larger than its file."""
        return await self.work(LARGE_BYTES, network, job)

    async def _build(
        self, digest: str, length: int, network: str, read: Callable[[str], str], key: str
    ) -> Pack:
        if pack := cached_pack(digest):
            return pack
        async with self._turn(length, network):
            if pack := cached_pack(digest):  # another request built it meanwhile
                return pack
            if size_of(length) > LARGE_BYTES and large_pack_bytes() > MOST_LARGE_BYTES:
                _collect_garbage()
                if large_pack_bytes() > MOST_LARGE_BYTES:
                    raise Unavailable(
                        N_("The server is busy with other large packs. Try again soon.")
                    )
            return await asyncio.to_thread(restore_pack, await self._executor.read(read, key))

    @asynccontextmanager
    async def _turn(self, length: int, network: str) -> AsyncIterator[None]:
        """Large packs go one at a time, which bounds the memory, and small ones never wait."""
        async with self._queue.worker(network) if size_of(length) > LARGE_BYTES else nullcontext():
            yield
