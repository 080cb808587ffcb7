"""This is the card language. Its kinds of ability are in `kinds`, and its gains in `gains`.

A verb's module holds its fields, checks, compilation, words and traits. The schema, the editor's
form, random abilities and the manual's tables are made from the modules that are found here.
"""

from functools import lru_cache, reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import (
    AfterValidator,
    ConfigDict,
    Discriminator,
    SerializerFunctionWrapHandler,
    Tag,
    TypeAdapter,
    WrapSerializer,
)

from ageofciv.cards.verbs import kinds
from ageofciv.cards.verbs.base import Ability, found_in

KINDS: dict[str, type[Ability]] = {
    kind.key: kind for kind in sorted(found_in(kinds, Ability), key=lambda kind: kind.order)
}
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


def _tag_of(ability: object) -> str | None:
    if isinstance(ability, Ability):
        return TAG + ability.key
    keys = [key for key in KINDS if key in ability] if isinstance(ability, dict) else []
    return TAG + keys[0] if len(keys) == 1 else None


@lru_cache(maxsize=2048)
def _shared(ability: Ability) -> Ability:
    """Return one object for all equal abilities, since cards and versions of a pack repeat them."""
    return ability


def _in_reading_order(ability: Ability, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
    data = dump(ability)
    first = {key: value for key, value in data.items() if key not in LAST_KEYS}
    return first | {key: data[key] for key in LAST_KEYS if key in data}


if TYPE_CHECKING:
    AbilitySpec = Ability
else:
    AbilitySpec = Annotated[
        reduce(or_, (Annotated[kind, Tag(TAG + key)] for key, kind in KINDS.items())),
        Discriminator(_tag_of),
        AfterValidator(_shared),
        WrapSerializer(_in_reading_order),
    ]
ABILITY = TypeAdapter[Ability](AbilitySpec, config=ConfigDict(defer_build=True))
