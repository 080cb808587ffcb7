"""The engine reads a pack as flat arrays, which every game on that pack shares."""

from typing import Any

from ageofciv.engine import constants as c
from ageofciv.engine.bits import lowest_bit, only_bit
from ageofciv.engine.structs import Ability, AbilityList, Card, Count, Effect, Test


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
        """`abilities` ends with CLOSED_SLOT. `columns` holds each column's spaces, as bits."""
        if (
            len(cards) > c.MAX_CARDS
            or len(ability_lists) > c.MAX_ABILITY_LISTS
            or len(abilities) > c.MAX_ABILITIES + 1
            or max(len(effects), len(tests), len(counts)) > c.MAX_ROWS
            or max([card.price for card in cards]) > c.MAX_PRICE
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
        self.ability_count = self.closed_slot = len(abilities) - 1
        self.index_cards(len(cards))
        self.index_abilities(len(ability_lists))

    def index_cards(self, count: int) -> None:
        if not c.COMPILED:
            self.kind_starts, self.kind_sizes = [0] * c.KINDS, [0] * c.KINDS
            self.techs_for = [0] * (c.MAX_PRICE + 1)  # by coins, as bits: the spaces that they buy
        self.of_kind: list[list[int]] = [[] for _ in range(c.KINDS)]
        for number in range(count):
            self.of_kind[self.cards[number].kind].append(number)
        for kind, numbers in enumerate(self.of_kind):
            if len(numbers) > c.MAX_SECTION:
                raise OverflowError("pile")
            self.kind_starts[kind], self.kind_sizes[kind] = min(numbers, default=0), len(numbers)
        self.first_permanent = self.of_kind[c.PERMANENT][0]
        prices = [(self.cards[wonder].price, wonder) for wonder in self.of_kind[c.WONDER]]
        self.cheapest_wonder = min(prices)[1]
        self.all_spaces = self.bottom_row = 0
        for number in self.of_kind[c.TECH]:
            tech = self.cards[number]
            self.all_spaces |= tech.spaces
            self.bottom_row |= tech.spaces if tech.row == 1 else 0
            for coins in range(tech.price, c.MAX_PRICE + 1):
                self.techs_for[coins] |= tech.spaces

    def index_abilities(self, lists: int) -> None:
        count = self.closed_slot + 1
        if not c.COMPILED:
            self.gives_only_choices, self.has_sure_option = [False] * count, [False] * count
            self.is_plain = [False] * count
            self.permanent_slots = [0] * c.MAX_PERMANENT_SLOTS
            self.traits, self.having = [0] * lists, [0] * (lists * c.TRAITS)
        for index in range(count):
            self.gives_only_choices[index] = self.is_all_decisions(index)
        for index in range(count):
            self.has_sure_option[index] = self.offers_sure_option(index)
            self.is_plain[index] = index == self.closed_slot or self.needs_only_payment(index)
        for number in range(lists):
            self.find_traits(number)
        self.permanent_slot_count = 0
        for card in range(self.first_permanent, self.first_permanent + c.TILE_WIDTH):
            ability_list = self.ability_lists[self.cards[card].ability_list]
            for slot in range(ability_list.first_slot, ability_list.slots_end):
                self.permanent_slots[self.permanent_slot_count] = slot
                self.permanent_slot_count += 1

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
                is_free = not option.workers | option.price and self.is_unconditional(number)
                if is_free and not self.gives_only_choices[number]:
                    return True
        return False

    def needs_only_payment(self, index: int) -> bool:
        """Return whether a slot can be used by anyone who has its workers and coins."""
        gives_something = self.has_sure_option[index] or not self.gives_only_choices[index]
        return gives_something and not self.abilities[index].takes and self.is_unconditional(index)

    def is_unconditional(self, index: int) -> bool:
        """Return whether an ability has no condition, no limit on its uses and no fee."""
        ability = self.abilities[index]
        return not ability.once | ability.tests | ability.price_in_points | ability.price_in_tokens

    def first_tech_in(self, spaces: int) -> int:
        return self.kind_starts[c.TECH] + lowest_bit(spaces)
