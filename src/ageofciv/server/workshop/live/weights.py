"""Find the weights that a game begins with, and load them by their id."""

import asyncio
import logging
from collections.abc import Mapping

from cachetools import LRUCache

from ageofciv.bots.weights import Weights, shipped_weights, weights_for, weights_from_bytes
from ageofciv.cards.loading import BUILT_IN
from ageofciv.cards.pack import Pack
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.networks import with_learned
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.workshop.db.weights import WeightsRepository
from ageofciv.server.workshop.model.learning import SHIPPED

logger = logging.getLogger(__name__)
CACHE_BYTES = 16_000_000


def size_of(weights: Weights | None) -> int:
    """Estimate the memory of weights, which hold their numbers both as arrays and as bytes."""
    return 2 * len(weights.unpacked) if weights else 0


class WeightsService:
    def __init__(
        self,
        repository: WeightsRepository,
        executor: DatabaseExecutor,
        given: Mapping[Pack, Weights],
    ) -> None:
        """The weights that the operator has `given` for a pack come before any others."""
        self._repository, self._executor, self.given = repository, executor, given
        self._recent = LRUCache[str, Weights](CACHE_BYTES, size_of)
        self._loading = asyncio.Lock()

    async def best_for(self, pack: Pack) -> str:
        """Return the id of the strongest weights that the server has for a pack now."""
        if given := self.given.get(pack):
            return given.digest
        return await self._executor.read(self._repository.best_for, pack)

    async def load(self, weights_id: str) -> Weights | None:
        """Load weights. None stands for the shipped ones, which also replace any that are gone."""
        if weights_id == SHIPPED:
            return None
        if weights_id == BUILT_IN:
            return shipped_weights(BUILT_IN)
        given = (each for each in self.given.values() if each.digest == weights_id)
        if known := next(given, None) or self._recent.get(weights_id):
            return known
        async with self._loading:  # so that few are unpacked at once, and none twice
            return self._recent.get(weights_id) or await self._read(weights_id)

    async def of_game(self, weights_id: str, pack: Pack) -> Weights | None:
        """Load a game's weights. One from an older release has no id, and follows the operator's."""
        return await self.load(weights_id) if weights_id else self.given.get(pack)

    async def digest_of(self, weights_id: str, pack: Pack) -> str:
        """Hash the weights that an id stands for now. An upgrade can change the shipped ones."""
        if weights_id not in (SHIPPED, BUILT_IN):
            return weights_id
        return (await self._in_use(weights_id, pack)).digest

    async def keep(self, weights_id: str, pack: Pack) -> str:
        """Store the weights that a game with this id would play with, and return their digest."""
        weights = await self._in_use(weights_id, pack)
        if not await self._executor.write(self._repository.hold, weights.digest):
            data = await asyncio.to_thread(weights.to_bytes)
            await self._executor.write(self._repository.offer, weights, data)
        return weights.digest

    async def equip(self, run: Experiment, weights_id: str) -> Experiment:
        """Let a run of the lab play with these weights, and note what they have learned."""
        weights = await self.load(weights_id)
        is_given = weights in self.given.values()
        return await asyncio.to_thread(with_learned, run, weights, is_given=is_given)

    async def store_given(self) -> None:
        for weights in self.given.values():
            data = await asyncio.to_thread(weights.to_bytes)
            await self._executor.write(self._repository.offer, weights, data)

    async def clean_up(self) -> None:
        await self.store_given()
        await self._executor.write(self._repository.delete_unneeded)

    async def _in_use(self, weights_id: str, pack: Pack) -> Weights:
        return await self.of_game(weights_id, pack) or await asyncio.to_thread(_shipped_for, pack)

    async def _read(self, weights_id: str) -> Weights | None:
        if (data := await self._executor.read(self._repository.data, weights_id)) is None:
            return None
        try:
            weights = self._recent[weights_id] = await asyncio.to_thread(_unpacked, data)
        except ValueError as error:
            logger.warning("Stored weights were dropped, and will be learned again: %s", error)
            await self._executor.write(self._repository.delete, weights_id)
            return None
        return weights


def _shipped_for(pack: Pack) -> Weights:
    hash(weights := weights_for(pack))
    return weights


def _unpacked(data: bytes) -> Weights:
    weights = weights_from_bytes(data)
    hash(weights)  # This fills its caches, which would otherwise hold up the event loop.
    return weights
