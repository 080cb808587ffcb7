"""Two cards look promising together if each turns the other's gain into more of its own."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from ageofciv.cards.compiling import Layout
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.engine import constants as c
from ageofciv.engine.structs import Ability

LOOP, NAMED, CHAIN = 3, 2, 1  # This is how promising each link between two cards is.
_GAINS = {
    c.ADD_SHIELDS: c.PER_SHIELD,
    c.MORE_SHIELDS: c.PER_SHIELD,
    c.RECALL: c.PER_WORKER,
    c.RESEARCH: c.PER_TECH,
    c.BUILD: c.PER_WONDER,
    c.RESEARCH_DISCOUNT: c.PER_COIN,
    c.BUILD_DISCOUNT: c.PER_COIN,
}


def promise(pack: Pack, first: int, second: int) -> int:
    """Return how closely two cards are linked, or 0 if they are not."""
    flows, named = _links(pack)
    if any((made, fed) in flows[second] for fed, made in flows[first]):
        return LOOP
    if {(first, second), (second, first)} & named:
        return NAMED
    pairs = product(flows[first], flows[second])
    return CHAIN * any(ours[1] == theirs[0] or theirs[1] == ours[0] for ours, theirs in pairs)


@per_pack
def _links(pack: Pack) -> tuple[dict[int, set[tuple[int, int]]], set[tuple[int, int]]]:
    """Return what each card turns into what, and the pairs in which a card names the other."""
    layout, flows, named = pack.layout, defaultdict[int, set[tuple[int, int]]](set), set()
    for ability in layout.abilities:
        card = layout.ability_lists[ability.ability_list].card
        flows[card] |= set(product(_grows_with(layout, ability), _gains(layout, ability)))
        named.add((card, ability.on_card))
    return flows, named


def _grows_with(layout: Layout, ability: Ability) -> Iterator[int]:
    if ability.per >= c.THINGS:
        things = layout.counts.rows[ability.per - c.THINGS].things
        yield from (thing for thing in range(c.THINGS) if things >> thing & 1)
    elif ability.per:
        yield ability.per
    if ability.timing == c.ON_USE:
        costs = {
            c.PER_COIN: ability.price,
            c.PER_POINT: ability.price_in_points,
            c.PER_WORKER: ability.workers,
        }
        yield from (thing for thing, cost in costs.items() if cost)
    moments = {c.ON_PLACE: c.PER_WORKER, c.ON_RESEARCH: c.PER_TECH, c.ON_BUILD: c.PER_WONDER}
    yield from (thing for moment, thing in moments.items() if ability.timing & moment)


def _gains(layout: Layout, ability: Ability) -> Iterator[int]:
    amounts = {
        c.PER_COIN: ability.gain_coins,
        c.PER_POINT: ability.gain_points,
        c.PER_WORKER: ability.gain_workers,
    }
    yield from (thing for thing, amount in amounts.items() if amount > 0)
    effects = layout.effects.rows[ability.first_effect : ability.first_effect + ability.effects]
    yield from (_GAINS[each.operation] for each in effects if each.operation in _GAINS)
