"""What abilities and cards do, as named amounts: all that the network knows of a pack."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict

from ageofciv.cards.compiling import Layout
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import AbilitySpec, InnovationSpec, TechSpec
from ageofciv.engine import constants as c

Traits = dict[str, float]
LARGEST_AMOUNT = 10  # the network has seen nothing larger, and would go wild on it
_GAINS = ("coins", "points", "workers", "tribute", "plunder")


def _size(amount: float) -> float:
    return max(-LARGEST_AMOUNT, min(amount, LARGEST_AMOUNT)) / 2


def _ability(spec: AbilitySpec, layout: Layout) -> Iterator[tuple[str, float]]:
    if spec.shields is not None:
        yield "shields", _size(spec.shields)
    elif spec.discount:
        yield f"discount {spec.discount}", _size(spec.coins or 0)
    elif spec.immune or spec.open:
        yield f"static {spec.immune or spec.open}", 1
    else:
        kind = spec.when or ("exchange" if spec.exchange else "slot" if spec.slot else "spares")
        yield f"is {kind}", 1
        yield from _costs(spec)
        yield from _gains(spec, kind)
        yield from _limits(spec, layout)


def _costs(spec: AbilitySpec) -> Iterator[tuple[str, float]]:
    if spec.slot:
        yield f"{spec.slot} workers", spec.workers or 1
        yield "slot price", _size(spec.coins or 0)
    elif spec.exchange:
        for noun in ("coins", "points", "workers"):
            yield f"pays {noun}", _size(getattr(spec.exchange, noun))


def _gains(spec: AbilitySpec, kind: str) -> Iterator[tuple[str, float]]:
    if not spec.gain:
        return
    for noun in _GAINS:
        amount = _size(getattr(spec.gain, noun) / (spec.every or 1))
        if spec.per:
            yield f"{kind} {noun} counted", amount
            yield f"{noun} per {spec.per}", amount
        else:
            yield f"{kind} {noun}", amount
            yield noun, amount
    if spec.per:
        yield f"per {spec.per}", 1
    if spec.gain.tech or spec.gain.wonder:
        target = "tech" if spec.gain.tech else "wonder"
        yield f"takes {target}", 1
        yield f"free {target}", spec.free
        yield "any order", spec.any_order


def _limits(spec: AbilitySpec, layout: Layout) -> Iterator[tuple[str, float]]:
    yield "once", spec.once
    if spec.kind:
        yield f"on {spec.kind}", 1
    if spec.action:
        card = layout.cards[layout.numbers[spec.action]]
        ability_list = layout.ability_lists[card.ability_list]
        yield "on one permanent" if card.kind == c.PERMANENT else "on one action", 1
        for slot in layout.abilities[ability_list.first_slot : ability_list.slots_end]:
            yield f"on a slot that takes {slot.takes}", 1
    if test := spec.condition:
        yield "if", 1
        for name, value in asdict(test).items():
            if isinstance(value, str):
                yield f"if {name} {value}", 1
            elif value is not None:
                yield f"if {name}", 1
                yield f"if {name} number", _size(value)


def _ability_list(pack: Pack, number: int) -> Iterator[tuple[str, float]]:
    """A card's list of abilities, with what comes after it: a legacy, or the next technologies."""
    layout = pack.layout
    card = pack.card(layout.ability_lists[number].card)
    row = layout.cards[layout.ability_lists[number].card]
    nth = number - row.ability_list
    later = card.ability_lists[nth + 1 :]
    priced = layout.covered(card)[nth] if isinstance(card, InnovationSpec) else card
    if isinstance(card, TechSpec):
        later = [tech.abilities for tech in pack.spec.tech if card.id in tech.arrows]
    yield f"card {card.section}", 1
    yield "card price", _size(getattr(priced, "coins", 0))
    yield "card row", getattr(priced, "row", 0) / 2
    yield "card workers", row.workers / 2
    yield "card war", bool(row.perils & c.WAR)
    yield "card plague", bool(row.perils & c.PLAGUE)
    for spec in card.ability_lists[nth]:
        yield from _ability(spec, layout)
    for specs in later:
        for spec in specs:
            for name, amount in _ability(spec, layout):
                yield f"later {name}", amount / len(later)


def _summed(amounts: Iterator[tuple[str, float]]) -> Traits:
    traits: Traits = defaultdict(float, bias=1)
    for name, amount in amounts:
        traits[name] += amount
    return {name: amount for name, amount in traits.items() if amount}


def traits_of(pack: Pack) -> list[Traits]:
    """For each ability and then each ability list, as the engine numbers them."""
    layout = pack.layout
    abilities = [_summed(_ability(spec, layout)) for spec in layout.ability_specs]
    return [
        *abilities,
        {},
        *[_summed(_ability_list(pack, n)) for n in range(1, len(layout.ability_lists))],
    ]
