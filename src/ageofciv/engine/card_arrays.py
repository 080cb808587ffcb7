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
            self.gives_only_choices = [False] * len(abilities)
            self.has_sure_option = [False] * len(abilities)
            self.kind_starts, self.kind_sizes = [0] * c.KINDS, [0] * c.KINDS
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
        for index in range(len(abilities)):
            self.gives_only_choices[index] = self.is_all_decisions(index)
        for index in range(len(abilities)):
            self.has_sure_option[index] = self.offers_sure_option(index)

        kinds = [card.kind for card in cards]
        self.of_kind = [
            [number for number, its_kind in enumerate(kinds) if its_kind == kind]
            for kind in range(c.KINDS)
        ]
        for kind, numbers in enumerate(self.of_kind):
            self.kind_starts[kind], self.kind_sizes[kind] = min(numbers, default=0), len(numbers)
            if len(numbers) > c.MAX_SECTION:
                raise OverflowError("pile")
        techs = self.of_kind[c.TECH]
        self.ability_count = len(abilities)
        self.first_permanent = self.of_kind[c.PERMANENT][0]
        if not c.COMPILED:
            self.tech_at = [0] * SPACE_HASH
        for tech in techs:
            self.tech_at[cards[tech].spaces % SPACE_HASH] = tech
        self.all_spaces = (1 << len(techs)) - 1
        self.bottom_row = sum([cards[tech].spaces for tech in techs if cards[tech].row == 1])

    def is_all_decisions(self, index: int) -> bool:
        """Return whether an ability gives nothing but decisions."""
        ability = self.abilities[index]
        amounts = ability.gain_coins | ability.gain_points | ability.gain_workers
        if amounts | ability.tribute | ability.plunder:
            return False
        for row in range(ability.first_effect, ability.first_effect + ability.effects):
            if self.effects[row].operation < c.FIRST_DECISION:
                return False
        return ability.effects | ability.takes != 0

    def offers_sure_option(self, index: int) -> bool:
        """Return whether an ability has an option that gives something, at no cost and on no condition."""
        ability = self.abilities[index]
        offer = self.effects[ability.first_effect]
        if ability.effects == 1 and not ability.takes and offer.operation == c.OFFER_OPTIONS:
            for number in range(offer.amount, offer.amount + offer.detail):
                option = self.abilities[number]
                cost = (
                    option.workers | option.price | option.price_in_points | option.price_in_tokens
                )
                if not cost | option.once | option.tests and not self.gives_only_choices[number]:
                    return True
        return False

    def first_tech_in(self, spaces: int) -> int:
        return self.tech_at[(spaces & ~(spaces - 1)) % SPACE_HASH]
