"""Provide the packs that a game can start with, and give visitors turns at the work on them."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from ageofciv.bots.weights import rules_digest
from ageofciv.cards.editing.undo import History
from ageofciv.cards.loading import SHIPPED_FILES, shipped_pack
from ageofciv.cards.pack import Pack, cache_pack, cached_pack, restore_pack, size_of, uncache_pack
from ageofciv.server.errors import NotAllowed, Refused
from ageofciv.server.jobs.fair_queue import FairQueue, Visitor
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.workshop.db.packs import MAX_PACKS, PackRepository, columns_of, too_many_packs
from ageofciv.server.workshop.live.pack_memory import PackMemory
from ageofciv.server.workshop.model.pack_limits import check_pack
from ageofciv.server.workshop.model.pack_summary import Origin, PackSummary
from ageofciv.text.language import N_

NO_UNDO, NO_REDO = N_("There is nothing to undo."), N_("There is nothing to redo.")
EDITED_SINCE_QUESTION = N_(
    "Another tab changed this pack or uploaded a file while the question was open. "
    "Upload the file again to replace the pack."
)
EDITED_SINCE_UPLOAD = N_(
    "This pack has changed since that upload. The editor’s undo goes back one edit at a time."
)
T = TypeVar("T")
OF_A_GAME = "game."  # with a table's id, the key of the cards that it plays with


def _hashed(pack: Pack) -> Pack:
    """Hash a pack's rules now, so that its transaction keeps no other writer waiting for that."""
    rules_digest(pack)
    return pack


class PackService:
    """This service reads and edits packs. Anyone with a pack's key may read it.

    Work on a pack runs in a thread, because tables need the pack in this process. The limits on
    packs bound each job, and no one visitor can hold both threads.
    """

    def __init__(
        self, repository: PackRepository, executor: DatabaseExecutor, served: Sequence[Pack]
    ) -> None:
        self._repository, self._executor = repository, executor
        self.common = {f"served.{pack.digest[:16]}": cache_pack(pack) for pack in served}
        self.common |= {name: shipped_pack(name) for name in SHIPPED_FILES}
        self.default_key = next(iter(self.common))
        self.memory = PackMemory(set(self.common.values()))
        self._queue = FairQueue(2, each=1)
        self.listeners: list[Callable[[Visitor], None]] = []  # called before each pack is stored

    async def offered_to(self, player_id: str) -> list[PackSummary]:
        own = await self._executor.read(self._repository.owned_by, player_id)
        return [*(PackSummary.of(key, pack) for key, pack in self.common.items()), *own]

    async def summary(self, key: str) -> PackSummary:
        if key in self.common or key.startswith(OF_A_GAME):
            return PackSummary.of(key, await self.get(key, key))
        return await self._executor.read(self._repository.summary, key)

    async def owned(self, key: str, player_id: str) -> PackSummary:
        if (summary := await self.summary(key)).owner != player_id:
            raise NotAllowed(
                N_("Only the browser that made this pack can change it. Make a copy to edit.")
            )
        return summary

    async def get(self, key: str, network: str) -> Pack:
        if key in self.common:
            return self.common[key]
        if key.startswith(OF_A_GAME):
            return await self.in_games(await self._digest_of(key), network)
        summary = await self.summary(key)
        if pack := cached_pack(summary.digest):
            return pack
        async with self._queue.turn(Visitor(network, summary.owner or "")):
            return await self._get_now(key)

    async def in_games(self, digest: str, network: str) -> Pack:
        if pack := cached_pack(digest):
            return pack
        async with self._queue.turn(Visitor(network)):
            return await self._built(digest, self._repository.text_in_games, digest)

    async def text(self, key: str) -> str:
        """Return the pack's JSON, from which a worker process can build it."""
        if key in self.common:
            return self.common[key].json
        if key.startswith(OF_A_GAME):
            digest = await self._digest_of(key)
            return await self._executor.read(self._repository.text_in_games, digest)
        return await self._executor.read(self._repository.text, key)

    async def check_room(self, player_id: str) -> None:
        """Refuse a player who has too many packs, before their upload is read. `add` checks again."""
        if len(await self._executor.read(self._repository.owned_by, player_id)) >= MAX_PACKS:
            raise too_many_packs()

    async def add(self, pack: Pack, owner: Visitor, origin: Origin) -> str:
        self._announce(owner)
        await asyncio.to_thread(_hashed, pack)
        return await self._executor.write(self._repository.add, pack, owner.player, origin)

    async def ready_to_store(self, key: str, network: str) -> Pack:
        return await self.using(key, Visitor(network), _hashed)

    async def change(
        self, key: str, editor: Visitor, how: Callable[[Pack], Pack], origin: Origin | None = None
    ) -> None:
        """Apply an edit to the latest version, so that two tabs keep each other's cards."""

        def noted(pack: Pack, history: History) -> Pack:
            check_pack(new := how(pack), pack)
            history.add(pack, new, is_typed=origin is None)
            return new

        await self._rewrite(key, editor, noted, origin)

    async def offer(
        self, key: str, editor: Visitor, how: Callable[[Pack], Pack], origin: Origin
    ) -> None:
        """Hold an upload until its owner agrees to it with a redo."""

        def held(pack: Pack, history: History) -> Pack:
            check_pack(new := how(pack), pack)
            history.offer(pack, new)
            return pack

        await self._rewrite(key, editor, held, origin)

    async def undo(
        self, key: str, editor: Visitor, *, is_back: bool, upload: tuple[str, str] | None = None
    ) -> None:
        """Undo or redo an edit, or else refuse with the reason.

        If the step is to be a certain `upload`, that holds the digests before and after the step.
        """

        def stepped(pack: Pack, history: History) -> Pack:
            new = history.step(pack, is_back=is_back)
            if upload and pack.digest == upload[1]:
                raise Refused(N_("That has already been done."))
            if upload and (pack.digest, new.digest) != upload:
                raise Refused(EDITED_SINCE_UPLOAD if is_back else EDITED_SINCE_QUESTION)
            if new is pack:
                raise Refused(NO_UNDO if is_back else NO_REDO)
            return new

        await self._rewrite(key, editor, stepped)

    async def _rewrite(
        self,
        key: str,
        editor: Visitor,
        how: Callable[[Pack, History], Pack],
        origin: Origin | None = None,
    ) -> None:
        def rewritten(pack: Pack) -> tuple[Pack, dict[str, str]]:
            history, ids = History.from_json(steps), old.origin.earlier_ids
            new = cache_pack(how(pack, history))
            ids = ids if new.id == pack.id else (*ids[:1], *ids[1:][-20:], old.pack_id)
            return _hashed(new), columns_of(
                new, (origin or old.origin).model_copy(update={"earlier_ids": ids}), history
            )

        self._announce(editor)
        async with self._queue.turn(editor):
            while True:
                old = await self.owned(key, editor.player)
                steps = await self._executor.read(self._repository.history, key)
                pack = await self._get_now(key)
                if (await self.summary(key)).version == old.version:  # so the three belong together
                    new, columns = await asyncio.to_thread(rewritten, pack)
                    if await self._executor.write(self._repository.replace, old, new, columns):
                        if columns["json"] != pack.json and pack not in self.common.values():
                            uncache_pack(pack)  # or one editor's versions would fill the cache
                        return

    async def edited_since(self, pack: Pack, players: Collection[str]) -> PackSummary | None:
        """Return the pack that a game's cards came from, if one of its players has changed it."""
        if pack in self.common.values():
            return None
        return await self._executor.read(self._repository.edited_from, pack, players)

    async def delete(self, key: str, player_id: str) -> None:
        await self.owned(key, player_id)
        await self._executor.write(self._repository.delete, key)

    async def using(self, key: str, visitor: Visitor, job: Callable[[Pack], T]) -> T:
        """Run a job on a pack, such as drawing all its cards. While it waits, it holds no pack."""
        async with self._queue.turn(visitor):
            return await asyncio.to_thread(job, await self._get_now(key))

    async def using_in_games(self, digest: str, visitor: Visitor, job: Callable[[Pack], T]) -> T:
        async with self._queue.turn(visitor):
            pack = await self._built(digest, self._repository.text_in_games, digest)
            return await asyncio.to_thread(job, pack)

    async def work(self, visitor: Visitor, job: Callable[..., T], *arguments: Any) -> T:
        """Run a job on a pack or a game that is in memory already."""
        async with self._queue.turn(visitor):
            return await asyncio.to_thread(job, *arguments)

    def _announce(self, owner: Visitor) -> None:
        for listener in self.listeners:
            listener(owner)

    async def _get_now(self, key: str) -> Pack:
        """Do as `get` does, for a caller who holds a turn."""
        if key in self.common:
            return self.common[key]
        if key.startswith(OF_A_GAME):
            digest = await self._digest_of(key)
            return await self._built(digest, self._repository.text_in_games, digest)
        return await self._built((await self.summary(key)).digest, self._repository.text, key)

    async def _digest_of(self, key: str) -> str:
        table_id = key.removeprefix(OF_A_GAME)
        return await self._executor.read(self._repository.digest_in_game, table_id)

    async def _built(self, digest: str, read: Callable[[str], str], key: str) -> Pack:
        if pack := cached_pack(digest):
            return pack
        text = await self._executor.read(read, key)
        async with self.memory.room_for(size_of(text)):
            return await asyncio.to_thread(restore_pack, text)
