"""Learn packs in the background, one at a time, with visitors taking turns."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress

from cachetools import LRUCache

from ageofciv import engine
from ageofciv.cards.loading import BUILT_IN, SHIPPED_FILES
from ageofciv.lab.training.trainer import DEFAULT_GENERATIONS
from ageofciv.server.errors import NoStorage, TableError, Unavailable, UnknownPack
from ageofciv.server.jobs.fair_queue import Visitor
from ageofciv.server.jobs.worker_pool import WorkerPool
from ageofciv.server.keys import hashed, is_id
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.workshop.db.trainings import MAX_TRIES, OPERATOR, TrainingRepository
from ageofciv.server.workshop.live.packs import OF_A_GAME, PackService
from ageofciv.server.workshop.live.training_steps import Saved, train_further, weights_of
from ageofciv.server.workshop.live.weights import WeightsService
from ageofciv.server.workshop.model.learning import Lease, Stage, Status

logger = logging.getLogger(__name__)
GENERATIONS = DEFAULT_GENERATIONS
WORTH_KEEPING = 4  # generations of a training that an edit cuts short
STEP_TRIES = 3  # More urgent work can take a step's memory or its time.


class Learning:
    def __init__(
        self,
        repository: TrainingRepository,
        executor: DatabaseExecutor,
        workers: WorkerPool,
        packs: PackService,
        weights: WeightsService,
        *,
        is_on: bool,
    ) -> None:
        self._repository, self._executor, self._workers = repository, executor, workers
        self._packs, self._weights, self.is_on = packs, weights, is_on and bool(engine.compiled)
        self._addresses = LRUCache[str, str](20_000)  # each owner's network
        self._waiting: dict[str, asyncio.Task[None]] = {}  # by owner
        self.learned = self.failures = 0
        # A served pack's training goes by the pack's id, so that it outlasts edits to the file.
        self._keys, alike = {name: name for name in SHIPPED_FILES}, Counter[str]()
        for key, pack in packs.common.items():
            if key not in SHIPPED_FILES:
                alike[pack.id] += 1
                self._keys[key] = f"served.{hashed(f'{pack.id} {alike[pack.id]}')[:16]}"
        self._common = {
            self._keys[key]: pack for key, pack in packs.common.items() if pack not in weights.given
        }
        packs.listeners.append(self._note_owner)

    async def status(self, key: str, network: str) -> Status | None:
        """Say how far the bots are with a pack, and queue it if it is not queued yet.

        That is so for a shipped pack, and for one whose weights have had to make room.
        """
        if key.startswith(OF_A_GAME):
            return None
        if (common := self._packs.common.get(key)) in self._weights.given:
            return Status(Stage.GIVEN)
        if not (common or is_id(key)):
            raise UnknownPack
        own_key, digest = self._keys.get(key, key), common and common.digest
        if not (status := await self._executor.read(self._repository.status, own_key, digest)):
            pack = await self._packs.ready_to_store(key, network)
            with suppress(NoStorage):  # A full disk should not keep a page from opening.
                await self._executor.write(self._repository.queue, own_key, pack, bool(common))
            status = await self._executor.read(self._repository.status, own_key, digest)
        status = status or Status(Stage.WAITING)
        if status.stage in (Stage.WAITING, Stage.NO_ROOM) and not self.is_on:
            return Status(Stage.OFF if engine.compiled else Stage.NO_COMPILER)
        return status

    async def ask_for(self, key: str, network: str) -> None:
        """See to it that a pack that is being played is queued, for the sake of its later games."""
        if self.is_on and key != BUILT_IN:
            with suppress(TableError):
                await self.status(key, network)

    async def offer_served(self) -> None:
        served = {key: pack for key, pack in self._common.items() if key not in SHIPPED_FILES}
        await self._executor.write(self._repository.offer, served)

    async def look_for_work(self) -> None:
        """Put each owner of a pack that is due into the queue, once."""
        for owner in await self._executor.read(self._repository.waiting_owners, self._common):
            if owner not in self._waiting:
                self._waiting[owner] = asyncio.create_task(self._take_turn(owner))

    async def close(self) -> None:
        tasks = list(self._waiting.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _note_owner(self, owner: Visitor) -> None:
        """Note an owner's network, whose players share one turn, since a new identity is free."""
        self._addresses[owner.player] = owner.network

    async def _take_turn(self, owner: str) -> None:
        try:
            async with self._workers.queue.turn(Visitor(self._addresses.get(owner, owner), owner)):
                lease = await self._executor.write(self._repository.lease, owner, self._common)
                if lease:
                    await self._attempt(lease, is_common=owner == OPERATOR)
        except TableError:
            pass  # Storage is down, which the executor has logged, and the lease will run out.
        finally:
            del self._waiting[owner]

    async def _attempt(self, lease: Lease, *, is_common: bool) -> None:
        try:
            text = (
                self._common[lease.pack].json if is_common else await self._packs.text(lease.pack)
            )
            await self._train(lease, text)
        except (asyncio.CancelledError, NoStorage, UnknownPack):
            with suppress(NoStorage):
                await self._executor.write(self._repository.give_back, lease)
            raise
        except Exception as error:
            self.failures += 1
            message = "Try %d of %d to learn the cards %s failed: %s"
            details = lease.tries, MAX_TRIES, lease.digest[:6], error
            logger.warning(message, *details, exc_info=not isinstance(error, TableError))
            await self._executor.write(self._repository.fail, lease)

    async def _train(self, lease: Lease, text: str) -> None:
        start, saved, failures = await self._weights.load(lease.start), Saved(), 0
        while saved.done < GENERATIONS:
            percent = 100 * saved.done // GENERATIONS
            # The first renewal also proves that the text is of the version that was leased.
            if not await self._executor.write(self._repository.renew, lease, percent):
                if saved.done >= WORTH_KEEPING:
                    result = await self._workers.run_now(weights_of, saved, GENERATIONS)
                    await self._executor.write(self._repository.hand_on, lease, *result)
                return
            try:
                saved = await self._workers.run_now(train_further, text, start, GENERATIONS, saved)
                failures = 0
            except Unavailable:
                if (failures := failures + 1) == STEP_TRIES:
                    raise
        result = await self._workers.run_now(weights_of, saved, GENERATIONS)
        await self._executor.write(self._repository.finish, lease, *result)
        self.learned += 1
        logger.info("The bots have learned the cards %s", lease.digest[:6])
