"""The rows of a compiled pack. They never change, so C may copy them where Python shares them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Card:
    kind: int = 0
    panel: int = 0  # its abilities; a civilization's main; a special technology's bottom
    second_panel: int = 0  # a civilization's legacy; a special technology's middle
    workers: int = 0
    price: int = 0
    perils: int = 0
    row: int = 0
    spaces: int = 0  # as bits: a technology's space; a special technology's whole column
    unlocks: int = 0  # as bits: the spaces that its arrows reach


@dataclass(frozen=True, slots=True)
class Panel:
    """One list of abilities, which is held or covered as a whole. Statics are summed here."""

    card: int = 0
    first_slot: int = 0
    slots_end: int = 0
    first_trigger: int = 0
    triggers_end: int = 0
    moments: int = 0
    shields: int = 0
    research_discount: int = 0
    build_discount: int = 0
    immunities: int = 0


@dataclass(frozen=True, slots=True)
class Ability:
    """A slot or a trigger."""

    panel: int = 0
    moment: int = 0
    move: int = 0  # the placement on this slot, less its target
    is_red: int = 0
    workers: int = 0
    price: int = 0
    takes: int = 0  # the kind of card that is its target
    gain_coins: int = 0
    gain_points: int = 0
    gain_workers: int = 0
    per: int = 0
    every: int = 1
