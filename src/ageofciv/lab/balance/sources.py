"""Which road to victory an ability's points belong to. It follows from the ability alone."""

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import AbilitySpec, ActionSpec, CardSpec

SOURCES = ("by_arms", "by_technology", "by_culture", "by_other")
ARMS, TECHNOLOGY, CULTURE, OTHER = range(len(SOURCES))
_OF_ARMS = {"shield", "weaker_rival", "war_won", "war_lost"}
_OF_TECHNOLOGY = {"tech", "wonder", "research", "build"}


def source_of(card: CardSpec, ability: AbilitySpec) -> int:
    """The first that fits. Technology includes wonders."""
    test = ability.condition
    themes = {ability.per, ability.when, test and (test.most or test.of)}
    if themes & _OF_ARMS or (isinstance(card, ActionSpec) and card.war):
        return ARMS
    if themes & _OF_TECHNOLOGY or (ability.gain and (ability.gain.tech or ability.gain.wonder)):
        return TECHNOLOGY
    if ability.slot:
        return CULTURE
    if card.section in ("tech", "wonder", "innovation"):
        return TECHNOLOGY
    return CULTURE if ability.exchange or ability.when == "place" else OTHER


def sources_of(pack: Pack) -> list[int]:
    """By the engine's number for each ability."""
    specs = pack.layout.ability_specs
    return [source_of(pack.card_with(index), spec) for index, spec in enumerate(specs)]
