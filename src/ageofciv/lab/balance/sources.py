"""Credit an ability's points to a source, such as arms or wonders, from the ability alone."""

from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.schema import ActionSpec, CardSpec
from ageofciv.cards.verbs import AbilitySpec
from ageofciv.cards.verbs.conditions import Conditional
from ageofciv.cards.verbs.kinds.exchange import Exchange
from ageofciv.cards.verbs.kinds.free_action import FreeAction
from ageofciv.cards.verbs.kinds.slot import Slot
from ageofciv.cards.verbs.kinds.trigger import Trigger
from ageofciv.cards.verbs.rewards import Option, Reward

SOURCES = ("by_arms", "by_technology", "by_wonders", "by_culture", "by_other")
ARMS, TECHNOLOGY, WONDERS, CULTURE, OTHER = range(len(SOURCES))
_OF_ARMS = {"shield", "weaker_rival", "stronger_rival", "war_won", "war_lost"}
_OF_TECHNOLOGY = {"tech", "full_column", "research"}
_OF_WONDERS = {"wonder", "build"}


def source_of(card: CardSpec, ability: AbilitySpec) -> int:
    """Return the index in `SOURCES` of the first source that fits the ability."""
    tests = ability.condition if isinstance(ability, Conditional) else ()
    counts = [getattr(ability, "per", None), *(test.most or test.of for test in tests)]
    when = ability.when if isinstance(ability, Trigger) else None
    themes = {when, *(thing for count in counts if count for thing in count.of)}
    if themes & _OF_ARMS or (isinstance(card, ActionSpec) and card.war):
        return ARMS
    themes.add(ability.target if isinstance(ability, Reward) else None)
    if themes & _OF_TECHNOLOGY:
        return TECHNOLOGY
    if themes & _OF_WONDERS or card.section == "wonder":
        return WONDERS
    if card.section in ("tech", "innovation") and not isinstance(ability, Slot):
        return TECHNOLOGY
    return (
        CULTURE
        if isinstance(ability, Slot | Exchange | FreeAction | Option) or when == "place"
        else OTHER
    )


@per_pack
def sources_of(pack: Pack) -> list[int]:
    """List the source of every ability, by the engine's number for that ability."""
    specs = pack.layout.ability_specs
    return [source_of(pack.card_with(index), spec) for index, spec in enumerate(specs)]
