"""A checked, compiled pack."""

import hashlib
import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ageofciv.cards.compiling import Layout
from ageofciv.cards.schema import CardSpec, PackSpec
from ageofciv.engine import CardArrays


class Pack:
    """A set of cards, from `load_pack`. It never changes. Only `id` is public."""

    def __init__(self, spec: PackSpec) -> None:
        self.id = spec.id
        self.spec = spec
        self.layout = Layout(spec)
        self.arrays = CardArrays(
            self.layout.cards, self.layout.ability_lists, self.layout.abilities
        )
        self.numbers = self.layout.numbers
        self._cards = spec.cards
        data = spec.model_dump(by_alias=True, exclude_defaults=True)
        self.json = json.dumps(data, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        self.digest = hashlib.sha256(self.json.encode()).hexdigest()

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


@lru_cache(maxsize=64)
def restore_pack(canonical_json: str) -> Pack:
    """A pack from its own `json`, which has been checked before."""
    return Pack(PackSpec.model_validate(json.loads(canonical_json)))
