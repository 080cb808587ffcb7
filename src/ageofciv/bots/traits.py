"""What abilities and cards do, as named amounts: all that the network knows of a pack."""

from collections import defaultdict
from collections.abc import Iterator

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import InnovationSpec, TechSpec
from ageofciv.cards.verbs.base import size
from ageofciv.engine import constants as c

Traits = dict[str, float]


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
    yield "card price", size(getattr(priced, "coins", 0))
    yield "card row", getattr(priced, "row", 0) / 2
    yield "card workers", row.workers / 2
    yield "card war", bool(row.perils & c.WAR)
    yield "card plague", bool(row.perils & c.PLAGUE)
    for spec in card.ability_lists[nth]:
        yield from spec.traits(layout)
    for specs in later:
        for spec in specs:
            for name, amount in spec.traits(layout):
                yield f"later {name}", amount / len(later)


def _summed(amounts: Iterator[tuple[str, float]]) -> Traits:
    traits: Traits = defaultdict(float, bias=1)
    for name, amount in amounts:
        traits[name] += amount
    return {name: amount for name, amount in traits.items() if amount}


def traits_of(pack: Pack) -> list[Traits]:
    """For each ability and then each ability list, as the engine numbers them."""
    layout = pack.layout
    abilities = [_summed(spec.traits(layout)) for spec in layout.ability_specs]
    return [
        *abilities,
        {},
        *[_summed(_ability_list(pack, n)) for n in range(1, len(layout.ability_lists))],
    ]
