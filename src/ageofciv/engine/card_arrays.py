"""The engine reads a pack as flat arrays, which every game on that pack shares."""

from typing import Any, Final

from ageofciv.engine import constants as c
from ageofciv.engine.structs import Ability, AbilityList, Card, Count, Effect, Test

SPACE_HASH: Final = 37  # each power of two below 2**36 leaves a different remainder


def as_row(record: Any) -> Any:
    # Cython fills a struct from a dict.
    return record._asdict() if c.COMPILED else record


class CardArrays:
    """Cards come sorted by kind, after a blank card and a blank ability list at index 0."""

    def __init__(
        self,
        cards: list[Card],
        ability_lists: list[AbilityList],
        abilities: list[Ability],
        effects: list[Effect],
        tests: list[Test],
        counts: list[Count],
        columns: list[int],
        starting_coins: int,
    ) -> None:
        """`columns` holds the spaces of each column of technologies, as bits."""
        if (
            len(cards) > c.MAX_CARDS
            or len(ability_lists) > c.MAX_ABILITY_LISTS
            or len(abilities) > c.MAX_ABILITIES
            or max(len(effects), len(tests), len(counts)) > c.MAX_ROWS
        ):
            raise OverflowError("card arrays")
        if not c.COMPILED:
            self.cards = cards[:]
            self.ability_lists = ability_lists[:]
            self.abilities = abilities[:]
            self.effects, self.tests, self.counts = effects[:], tests[:], counts[:]
            self.columns = columns[:]
        for index in range(len(cards)):
            self.cards[index] = as_row(cards[index])
        for index in range(len(ability_lists)):
            self.ability_lists[index] = as_row(ability_lists[index])
        for index in range(len(abilities)):
            self.abilities[index] = as_row(abilities[index])
        for index in range(len(effects)):
            self.effects[index] = as_row(effects[index])
        for index in range(len(tests)):
            self.tests[index] = as_row(tests[index])
        for index in range(len(counts)):
            self.counts[index] = as_row(counts[index])
        for index in range(len(columns)):
            self.columns[index] = columns[index]
        self.column_count = len(columns)
        self.starting_coins = starting_coins
        self.has_deciding_slots = False
        for slot in abilities:
            for effect in effects[slot.first_effect : slot.first_effect + slot.effects]:
                self.has_deciding_slots |= not slot.timing and effect.operation >= c.FIRST_DECISION

        kinds = [card.kind for card in cards]
        self.of_kind = [
            [number for number, its_kind in enumerate(kinds) if its_kind == kind]
            for kind in range(c.INNOVATION + 1)
        ]
        techs = self.of_kind[c.TECH]
        self.ability_count = len(abilities)
        self.first_permanent = self.of_kind[c.PERMANENT][0]
        if not c.COMPILED:
            self.tech_at = [0] * SPACE_HASH
        for tech in techs:
            self.tech_at[cards[tech].spaces % SPACE_HASH] = tech
        self.all_spaces = (1 << len(techs)) - 1
        self.bottom_row = sum([cards[tech].spaces for tech in techs if cards[tech].row == 1])

    def first_tech_in(self, spaces: int) -> int:
        return self.tech_at[(spaces & ~(spaces - 1)) % SPACE_HASH]
