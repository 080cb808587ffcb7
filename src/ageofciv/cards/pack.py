"""A checked, compiled pack."""

import gc
import hashlib
import json
import threading
from collections.abc import Callable
from functools import lru_cache, partial, update_wrapper
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache
from pydantic_core import to_json

from ageofciv.cards.compiling import Layout
from ageofciv.cards.formats import format_of
from ageofciv.cards.schema import CardSpec, PackSpec
from ageofciv.engine import CardArrays

T = TypeVar("T")
P = ParamSpec("P")
CACHE_BYTES = 40_000_000
LARGE_BYTES = 6_000_000  # a pack past this takes long enough to build to hold up other work


class Pack:
    """A set of cards, from `load_pack`. It never changes. Only `id` is public."""

    def __init__(self, spec: PackSpec) -> None:
        data = spec.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        data["format"] = self.format = format_of(data)
        self.id = spec.id
        self.spec = spec.model_copy(update={"format": self.format})
        self.layout = layout = Layout(spec)
        self.arrays = CardArrays(
            layout.cards,
            layout.ability_lists,
            layout.abilities,
            layout.effects.rows,
            layout.tests.rows,
            layout.counts.rows,
            layout.columns,
            spec.starting_coins,
            self.format > 1,
        )
        self.numbers = self.layout.numbers
        self._cards = spec.cards
        self.json = json.dumps(data, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        self.digest = _digest_of(self.json)
        self.size = size_of(len(self.json))
        self.is_large = self.size > LARGE_BYTES
        self.caches: dict[object, Callable[..., Any]] = {}  # see `per_pack`
        self.cache_entries = 512  # in each: more would outgrow `size`

    def card(self, number: int) -> CardSpec:
        """The card that the engine knows by this number."""
        return self._cards[number - 1]

    def find(self, card_id: str) -> CardSpec:
        return self.card(self.numbers[card_id])

    def card_with(self, ability: int) -> CardSpec:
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
    """A cache that is kept on the pack, and so is freed with it. A global one would keep it alive."""

    def cached(pack: Pack, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        if function not in pack.caches:
            pack.caches[function] = lru_cache(maxsize=pack.cache_entries)(partial(function, pack))
        return pack.caches[function](*arguments, **keywords)  # type: ignore[no-any-return]

    return update_wrapper(cached, function, updated=())


def size_of(json_length: int) -> int:
    """About how many bytes the pack takes in memory, with what `per_pack` keeps for it."""
    return min(1_500_000 + 40 * json_length, CACHE_BYTES)


def _digest_of(canonical_json: str) -> str:
    return hashlib.sha256(canonical_json.encode()).hexdigest()


_alive = WeakValueDictionary[str, Pack]()
_recent = LRUCache[str, Pack](CACHE_BYTES, getsizeof=lambda pack: pack.size)
_lock = threading.Lock()


def cached_pack(digest: str) -> Pack | None:
    return _alive.get(digest)


def pack_in_use(data: object) -> Pack | None:
    """The cached pack whose own `json` this data was read from."""
    try:
        return cached_pack(hashlib.sha256(to_json(data)).hexdigest())
    except ValueError:  # it is no JSON, and loading it says why
        return None


def large_pack_bytes() -> int:
    with _lock:
        return sum(pack.size for pack in _alive.values() if pack.is_large)


def cache_pack(pack: Pack) -> Pack:
    """Returns the one copy of these cards that all their games share."""
    with _lock:
        is_new = pack.digest not in _alive
        pack = _recent[pack.digest] = _alive.setdefault(pack.digest, pack)
    if is_new and pack.is_large:
        gc.collect()  # the pack that it displaced is in a cycle with its caches
    return pack


def restore_pack(canonical_json: str) -> Pack:
    """A pack from its own `json`, which has been checked before."""
    known = cached_pack(_digest_of(canonical_json))
    return cache_pack(known or Pack(PackSpec.model_validate(json.loads(canonical_json))))
