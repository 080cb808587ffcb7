"""This is the card language. Its kinds of ability are in `kinds`, and its gains in `gains`.

A verb's module holds its fields, checks, compilation, words and traits. The schema, the editor's
form, random abilities and the manual's tables are made from the modules that are found here.
"""

from functools import lru_cache
from typing import Any

from ageofciv.cards.verbs import kinds
from ageofciv.cards.verbs.base import Ability, found_in
from ageofciv.cards.verbs.inputs import Input, read, written

KINDS: dict[str, type[Ability]] = {
    kind.key: kind for kind in sorted(found_in(kinds, Ability), key=lambda kind: kind.order)
}
AbilitySpec = Ability  # This name tells it from the engine's row of the same name.
TAG = "kind:"  # begins the step that pydantic adds to the path of a fault
LAST_KEYS = (
    "gain",
    "one_of",
    "per",
    "every",
    "up_to",
    "free",
    "any_order",
    "if",
    "once",
    "once_a_turn",
)


def tag_of(ability: object) -> str | None:
    if isinstance(ability, Ability):
        return TAG + ability.key
    keys = [key for key in KINDS if key in ability] if isinstance(ability, dict) else []
    return TAG + keys[0] if len(keys) == 1 else None


@lru_cache(maxsize=2048)
def shared(ability: Ability) -> Ability:
    """Return one object for all equal abilities, since cards and versions of a pack repeat them."""
    return ability


class AnyAbility(Input):
    def read(self, data: Any) -> Ability:
        return shared(read(next(kind for key, kind in KINDS.items() if key in data), data))

    def write(self, value: Ability) -> dict[str, Any]:
        """Put the keys in the order in which the ability's sentence has them."""
        data = written(value)
        first = {key: value for key, value in data.items() if key not in LAST_KEYS}
        return first | {key: data[key] for key in LAST_KEYS if key in data}
