"""The engine reads a pack as flat arrays, which every game on that pack shares."""

from typing import Any

from ageofciv.engine import constants as c
from ageofciv.engine.bits import lowest_bit, only_bit
from ageofciv.engine.structs import Ability, AbilityList, Card, Count, Effect, Test

# This stands in for an occupied slot. Nobody has its workers, or its fee if a card changes those.
UNUSABLE = Ability(workers=c.MAX_WORKERS + 1, price_in_points=c.MAX_AMOUNT + 1)


def as_row(record: Any) -> Any:
    # Cython fills a struct from a dict.
    return record._asdict() if c.COMPILED else record


def static_trait(operation: int) -> int:
    return c.TIMINGS + operation - c.FIRST_STATIC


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
            or max([card.price for card in cards]) > c.MAX_PRICE
        ):
            raise OverflowError("card arrays")
        self.ability_count = self.closed_slot = len(abilities)
        abilities = [*abilities, UNUSABLE]
        if not c.COMPILED:
            self.cards = cards[:]
            self.ability_lists = ability_lists[:]
            self.abilities = abilities[:]
            self.effects, self.tests, self.counts = effects[:], tests[:], counts[:]
            self.columns = columns[:]
            self.gives_only_choices = [False] * len(abilities)
            self.has_sure_option = [False] * len(abilities)
            self.is_plain = [False] * len(abilities)
            self.kind_starts, self.kind_sizes = [0] * c.KINDS, [0] * c.KINDS
            self.cheapest = [0] * c.KINDS
            self.permanent_slots = [0] * c.MAX_PERMANENT_SLOTS
            self.techs_for = [0] * (c.MAX_PRICE + 1)
            self.traits = [0] * len(ability_lists)
            self.having = [0] * (len(ability_lists) * c.TRAITS)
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
            self.is_plain[index] = index == self.closed_slot or self.needs_only_payment(index)
        for index in range(len(ability_lists)):
            self.find_traits(index)

        kinds = [card.kind for card in cards]
        self.of_kind = [
            [number for number, its_kind in enumerate(kinds) if its_kind == kind]
            for kind in range(c.KINDS)
        ]
        for kind, numbers in enumerate(self.of_kind):
            self.kind_starts[kind], self.kind_sizes[kind] = min(numbers, default=0), len(numbers)
            if len(numbers) > c.MAX_SECTION:
                raise OverflowError("pile")
            self.cheapest[kind] = min([(cards[n].price, n) for n in numbers], default=(0, 0))[1]
        techs = self.of_kind[c.TECH]
        self.first_permanent = self.of_kind[c.PERMANENT][0]
        self.permanent_slot_count = 0
        for card in self.of_kind[c.PERMANENT][: c.TILE_WIDTH]:
            each = ability_lists[cards[card].ability_list]
            for slot in range(each.first_slot, each.slots_end):
                self.permanent_slots[self.permanent_slot_count] = slot
                self.permanent_slot_count += 1
        for price in range(c.MAX_PRICE + 1):
            self.techs_for[price] = sum([cards[t].spaces for t in techs if cards[t].price <= price])
        self.all_spaces = (1 << len(techs)) - 1
        self.bottom_row = sum([cards[tech].spaces for tech in techs if cards[tech].row == 1])

    def find_traits(self, number: int) -> None:
        ability_list = self.ability_lists[number]
        for index in range(ability_list.first_trigger, ability_list.triggers_end):
            ability, nth = self.abilities[index], index - ability_list.first_trigger
            self.add_trait(number, lowest_bit(ability.timing), nth)
            for row in range(ability.first_effect, ability.first_effect + ability.effects):
                if self.effects[row].operation >= c.FIRST_STATIC and self.effects[row].amount:
                    self.add_trait(number, static_trait(self.effects[row].operation), nth)
        if ability_list.slots_end > ability_list.first_slot:
            self.add_trait(number, c.HAS_SLOT, 0)
        # Nothing looks for these among the lists that a player holds.
        self.traits[number] &= ~(c.ON_GAINED | c.ON_DECLINE | c.ON_STATIC | c.ON_RIVAL)

    def add_trait(self, number: int, trait: int, nth: int) -> None:
        self.traits[number] |= only_bit(trait)
        self.having[number * c.TRAITS + trait] |= 1 << nth

    def abilities_with(self, number: int, trait: int) -> int:
        """Return a list's abilities that have a trait, as bits that count from its first trigger."""
        return self.having[number * c.TRAITS + trait]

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

    def needs_only_payment(self, index: int) -> bool:
        """Return whether a slot can be used by anyone who has its workers and coins."""
        slot = self.abilities[index]
        if slot.takes | slot.once | slot.tests | slot.price_in_points | slot.price_in_tokens:
            return False
        return self.has_sure_option[index] or not self.gives_only_choices[index]

    def first_tech_in(self, spaces: int) -> int:
        return self.kind_starts[c.TECH] + lowest_bit(spaces)
