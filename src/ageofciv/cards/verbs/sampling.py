"""Tests and training both draw their random abilities here, from the verbs' own inputs."""

from typing import Any

from ageofciv.cards.validation import validated
from ageofciv.cards.verbs import KINDS
from ageofciv.cards.verbs.base import COMMON, Ability, Place
from ageofciv.cards.verbs.inputs import SampleContext, inputs_of, sample


def random_ability(context: SampleContext, place: Place) -> dict[str, Any]:
    """Draw an ability that is valid in this place. Kinds with a gain come thrice as often."""
    kinds = [kind for kind in KINDS.values() if kind.is_for_all or place.section not in COMMON]
    weights = [context.weight(each.key) * (3 if "gain" in inputs_of(each) else 1) for each in kinds]
    [kind] = context.rng.choices(kinds, weights)
    while True:
        data = sample(kind, context)
        if "gain" in inputs_of(kind) and "one_of" not in data:
            data["gain"] = inputs_of(kind)["gain"].input.sample(context)
        ability = validated(Ability, data)
        if not (ability.is_empty or any(ability.faults(place))):
            return data
