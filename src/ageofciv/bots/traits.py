"""Traits are named amounts that say what abilities do. By them the network judges any card."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from hashlib import blake2b
from typing import Any, NamedTuple

from ageofciv.bots.network import TRAIT_BITS
from ageofciv.cards.compiling import Layout
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.schema import InnovationSpec, TechSpec
from ageofciv.cards.verbs.base import Ability, Trait, size
from ageofciv.cards.verbs.inputs import Input, Menu, Number, Part, Several, given_inputs
from ageofciv.engine import constants as c

Traits = dict[str, float]


def _fields(spec: object, within: str) -> Iterator[Trait]:
    """Yield a trait for each field that is filled in, so that a new verb needs no code here."""
    for key, kind, value in given_inputs(spec):
        yield from _field(kind, value, f"{within}.{key}", key)


def _field(kind: Input, value: Any, name: str, key: str) -> Iterator[Trait]:
    if isinstance(kind, Several):
        for item in value:
            yield from ((each, n / len(value)) for each, n in _field(kind.item, item, name, key))
    elif isinstance(kind, Part):
        yield name, 1
        yield from _fields(value, key)
    elif isinstance(kind, Menu):
        yield f"{name}={value}", 1
    else:
        yield name, size(value) if isinstance(kind, Number) else 1


def _ability(layout: Layout, spec: Ability) -> list[Trait]:
    return [*spec.traits(layout), *_fields(spec, "")]


def _ability_list(
    pack: Pack, number: int, own: Callable[[Ability], list[Trait]]
) -> Iterator[Trait]:
    """Yield the traits of an ability list, and of the legacy or technologies that follow it."""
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
        yield from own(spec)
    for specs in later:
        for spec in specs:
            for name, amount in own(spec):
                yield f"later {name}", amount / len(later)


def _summed(amounts: Iterable[Trait]) -> Traits:
    traits: Traits = defaultdict(float, bias=1)
    for name, amount in amounts:
        traits[name] += amount
    return {name: amount for name, amount in traits.items() if amount}


def traits_of(pack: Pack) -> list[Traits]:
    """List the traits of each ability and then of each ability list, in the engine's order."""
    layout = pack.layout
    own = cache(partial(_ability, layout))
    abilities = [_summed(own(spec)) for spec in layout.ability_specs]
    return [
        *abilities,
        {},
        *[_summed(_ability_list(pack, n, own)) for n in range(1, len(layout.ability_lists))],
    ]


def keys_of(pack: Pack, things: list[Traits]) -> list[int]:
    """Give each of `traits_of(pack)` a key that stays the same when numbers or other cards change."""
    layout = pack.layout
    lists = [*(each.ability_list for each in layout.abilities), *range(len(layout.ability_lists))]
    keys, alike = [], Counter[object]()
    for number, traits in zip(lists, things, strict=True):
        card = layout.ability_lists[number].card
        nth = number - layout.cards[card].ability_list
        shape = (card and pack.card(card).id, nth, *sorted(traits))
        alike[shape] += 1
        keys.append(int.from_bytes(blake2b(repr((shape, alike[shape])).encode()).digest()[:6]))
    return keys


class Description(NamedTuple):
    """The nth thing has `keys[n]`, and the `traits` and `amounts` from `starts[n]` to `starts[n + 1]`."""

    starts: "array[int]"
    traits: "array[int]"
    amounts: "array[int]"
    keys: "array[int]"


@per_pack
def describe(pack: Pack, names: tuple[str, ...]) -> Description:
    """Describe a pack's things by the traits with these names, and leave out any other."""
    known, things = {name: number for number, name in enumerate(names)}, traits_of(pack)
    starts, traits, amounts = array("i", [0]), array("i"), array("i")
    for thing in things:
        for name, amount in thing.items():
            if name in known:
                traits.append(known[name])
                amounts.append(round(amount * (1 << TRAIT_BITS)))
        starts.append(len(traits))
    return Description(starts, traits, amounts, array("q", keys_of(pack, things)))
