"""A pack as flat tables, shared by every game that uses it."""

from dataclasses import asdict
from typing import Any, Final

from ageofciv.engine.constants import (
    COMPILED,
    INNOVATION,
    MAX_ABILITIES,
    MAX_CARDS,
    MAX_PANELS,
    PERMANENT,
    TECH,
)
from ageofciv.engine.records import Ability, Card, Panel

SPACE_HASH: Final = 37  # each power of two below 2**36 leaves a different remainder


def as_row(record: Any) -> Any:
    # Cython fills a struct from a dict.
    return asdict(record) if COMPILED else record


class CardTables:
    """Cards come sorted by kind, after a blank card and a blank panel at index 0."""

    def __init__(self, cards: list[Card], panels: list[Panel], abilities: list[Ability]) -> None:
        if len(cards) > MAX_CARDS or len(panels) > MAX_PANELS or len(abilities) > MAX_ABILITIES:
            raise OverflowError("card tables")
        if not COMPILED:
            self.cards = cards[:]
            self.panels = panels[:]
            self.abilities = abilities[:]
        for index in range(len(cards)):
            self.cards[index] = as_row(cards[index])
        for index in range(len(panels)):
            self.panels[index] = as_row(panels[index])
        for index in range(len(abilities)):
            self.abilities[index] = as_row(abilities[index])

        kinds = [card.kind for card in cards]
        self.of_kind = [
            [number for number, its_kind in enumerate(kinds) if its_kind == kind]
            for kind in range(INNOVATION + 1)
        ]
        techs = self.of_kind[TECH]
        self.ability_count = len(abilities)
        self.first_permanent = self.of_kind[PERMANENT][0]
        if not COMPILED:
            self.tech_at = [0] * SPACE_HASH
        for tech in techs:
            self.tech_at[cards[tech].spaces % SPACE_HASH] = tech
        self.all_spaces = (1 << len(techs)) - 1
        self.bottom_row = sum([cards[tech].spaces for tech in techs if cards[tech].row == 1])

    def first_tech_in(self, spaces: int) -> int:
        return self.tech_at[(spaces & ~(spaces - 1)) % SPACE_HASH]
