"""A compiled pack is made of these rows. They never change, so C may copy what Python shares."""

from typing import NamedTuple

from ageofciv.engine.constants import MAX_AMOUNT, MAX_WORKERS


class Card(NamedTuple):
    kind: int = 0
    ability_list: int = 0  # its abilities; a civilization's main; a special technology's bottom
    second_list: int = 0  # a civilization's legacy; a special technology's middle
    workers: int = 0
    price: int = 0
    perils: int = 0
    row: int = 0
    spaces: int = 0  # as bits: a technology's space; a special technology's whole column
    unlocks: int = 0  # as bits: the spaces that its arrows reach
    region: int = 0  # as a bit


class AbilityList(NamedTuple):
    """A list of abilities is held or covered as a whole. Its flat statics are added up here."""

    card: int = 0
    first_slot: int = 0
    slots_end: int = 0
    first_trigger: int = 0
    triggers_end: int = 0
    timings: int = 0  # as bits
    watches: int = 0  # as bits: the rivals' moments that its abilities answer
    statics: int = 0  # as bits from FIRST_STATIC on: the operations of its statics
    shields: int = 0
    research_discount: int = 0
    build_discount: int = 0
    immunities: int = 0
    opens: int = 0
    each_turn: int = 0  # as bits: its abilities that come back every turn


class Ability(NamedTuple):
    """An ability's timing says whether it is a slot, a trigger or something else."""

    ability_list: int = 0
    bit: int = 0  # which of its ability list's abilities it is
    timing: int = 0
    move: int = 0  # the move that uses this slot or exchange, less any target
    # What it costs
    workers: int = 0
    price: int = 0
    price_in_points: int = 0
    price_in_tokens: int = 0
    # What it gives
    takes: int = 0  # the kind of card that is its target
    waives_price: int = 0
    any_order: int = 0
    gain_coins: int = 0
    gain_points: int = 0
    gain_workers: int = 0
    tribute: int = 0
    plunder: int = 0
    first_effect: int = 0
    effects: int = 0  # how many
    per: int = 0
    every: int = 1
    up_to: int = 0  # the most times that it pays, or 0 for any
    # When it applies
    once: int = 0
    is_optional: int = 0
    first_test: int = 0
    tests: int = 0  # how many
    watches: int = 0  # as a bit: the rivals' moment that it answers
    kinds: int = 0  # as bits: the kinds that a slot is of, or the kind that it waits for
    on_card: int = 0  # the card whose slots it waits for


# This stands in for an occupied slot. Nobody has its workers, or its fee if a card changes those.
CLOSED_SLOT = Ability(workers=MAX_WORKERS + 1, price_in_points=MAX_AMOUNT + 1)


class Effect(NamedTuple):
    """An effect is any gain or static that has no field of its own in the rows above."""

    operation: int = 0
    amount: int = 0  # of the operation's own thing, or else of coins
    points: int = 0
    workers: int = 0
    detail: int = 0  # who it is for, or what it can take


class Test(NamedTuple):
    kind: int = 0
    tally: int = 0  # the count that it tests
    number: int = 0


class Count(NamedTuple):
    things: int = 0  # as bits. Of several, the least counts.
    whose: int = 0
    region: int = 0  # as a bit: only these civilizations count
    spaces: int = 0  # as bits: only these technologies count
