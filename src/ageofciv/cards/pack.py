"""Define the checked, compiled `Pack`, and share one copy of each among its games."""

import hashlib
import json
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial, update_wrapper
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from ageofciv.cards.compiling import Layout
from ageofciv.cards.formats import format_of
from ageofciv.cards.schema import CardSpec, PackSpec
from ageofciv.cards.verbs.inputs import written
from ageofciv.engine import CardArrays
from ageofciv.engine.structs import CLOSED_SLOT

T = TypeVar("T")
P = ParamSpec("P")
CACHE_BYTES = 40_000_000


class Pack:
    """An immutable set of cards, as `load_pack` returns it. Only `id` is public."""

    def __init__(self, spec: PackSpec) -> None:
        data = written(spec)
        data["format"] = self.format = format_of(data)
        self.id = spec.id
        self.spec = replace(spec, format=self.format)
        self.layout = layout = Layout(spec)
        self.arrays = CardArrays(
            layout.cards,
            layout.ability_lists,
            [*layout.abilities, CLOSED_SLOT],
            layout.effects.rows,
            layout.tests.rows,
            layout.counts.rows,
            layout.columns,
            spec.starting_coins,
        )
        self.numbers = self.layout.numbers
        self._cards = spec.cards
        self.ids = ("", *(card.id for card in self._cards))  # by the engine's numbers
        self.json = json.dumps(data, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        self.digest = _digest_of(self.json)
        self.size = size_of(self.json)
        self.caches: dict[object, Callable[..., Any]] = {}  # `per_pack` fills this.
        self.cache_entries = 512  # Larger caches would outgrow `size`.

    def card(self, number: int) -> CardSpec:
        """Return the card that the engine knows by this number."""
        return self._cards[number - 1]

    def find(self, card_id: str) -> CardSpec:
        return self.card(self.numbers[card_id])

    def card_with(self, ability: int) -> CardSpec:
        """Return the card that has the ability with this number."""
        return self.card(
            self.layout.ability_lists[self.layout.abilities[ability].ability_list].card
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pack) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __reduce__(self) -> tuple[Callable[[str], Any], tuple[str]]:
        return restore_pack, (self.json,)

    def __repr__(self) -> str:
        return f"<Pack {self.id!r}: {len(self._cards)} cards>"


def per_pack(function: Callable[Concatenate[Pack, P], T]) -> Callable[Concatenate[Pack, P], T]:
    """Cache a function's results on its pack, since a global cache would keep the pack alive."""

    def cached(pack: Pack, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        if not (cache := pack.caches.get(function)):
            cache = pack.caches[function] = lru_cache(pack.cache_entries)(partial(function, pack))
        return cache(*arguments, **keywords)  # type: ignore[arg-type]

    return update_wrapper(cached, function, updated=())


def size_of(pack_json: str) -> int:
    """Estimate how many bytes a pack takes in memory, with what `per_pack` keeps for it."""
    return min(1_700_000 + 8 * len(pack_json) + 600 * pack_json.count("{"), CACHE_BYTES)


def _digest_of(canonical_json: str) -> str:
    return hashlib.sha256(canonical_json.encode()).hexdigest()


class _RecentPacks(LRUCache[str, Pack]):
    def popitem(self) -> tuple[str, Pack]:
        digest, pack = super().popitem()
        pack.caches.clear()  # They refer to the pack, and a cycle is freed late.
        return digest, pack


_alive = WeakValueDictionary[str, Pack]()
_recent = _RecentPacks(CACHE_BYTES, getsizeof=lambda pack: pack.size)
_lock = threading.Lock()


def cached_pack(digest: str) -> Pack | None:
    return _alive.get(digest)


def pack_in_use(data: object) -> Pack | None:
    """Return the cached pack whose `json` this data was parsed from, if there is one."""
    from pydantic_core import to_json  # A game on the built-in cards does not wait for this.

    try:
        return cached_pack(hashlib.sha256(to_json(data)).hexdigest())
    except ValueError:  # The data is not JSON, and loading it will say why.
        return None


def packs_in_memory() -> list[Pack]:
    with _lock:
        return list(_alive.values())


def uncached_bytes() -> int:
    """Add up the sizes of the packs that have left the cache but are still in memory."""
    with _lock:
        return sum(pack.size for digest, pack in _alive.items() if digest not in _recent)


def cache_pack(pack: Pack) -> Pack:
    """Return the one copy of these cards that all their games share."""
    with _lock:
        pack = _recent[pack.digest] = _alive.setdefault(pack.digest, pack)
    return pack


def uncache_pack(pack: Pack) -> None:
    """Let the pack be freed as soon as no game uses it."""
    with _lock:
        _recent.pop(pack.digest, None)
    pack.caches.clear()


def restore_pack(canonical_json: str) -> Pack:
    """Rebuild a pack from its own `json`, without checking the rules between its cards again."""
    if known := cached_pack(_digest_of(canonical_json)):
        return cache_pack(known)
    from ageofciv.cards.validation import validated

    return cache_pack(Pack(validated(PackSpec, json.loads(canonical_json))))
