"""A server puts these limits on a new pack, so that every job on it is short. See docs/hosting.md."""

import math
from collections import defaultdict
from collections.abc import Callable
from heapq import nlargest

from ageofciv.cards.faults import Fault, PackError
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.engine.structs import Ability, Effect
from ageofciv.text.language import N_

MAX_KILOBYTES, MAX_ABILITIES, MAX_COUNTING = 1000, 5000, 1000
# The weights of an ability that applies to each of a player's placements, or to everyone's
OFTEN, VERY_OFTEN = 10, 30
# How many cards of a kind one player can hold or use at once.
_HELD = {
    c.CIV: c.MAX_CIVS,
    c.WONDER: c.MAX_WONDERS,
    c.ACTION: c.ACTION_CARDS,
    c.EVENT: 1,
    c.INNOVATION: 1,
}
_OF_SHIELDS = (c.PER_SHIELD, c.PER_WEAKER_RIVAL, c.PER_STRONGER_RIVAL)
_TOO_LONG = N_("its cards take {n} kB as compact JSON, and a server takes up to {limit} kB")
_TOO_MANY = N_("it has {n} abilities, and a server takes up to {limit}")
_TOO_SLOW = N_(
    "one player can hold so many abilities with counts and conditions that moves would be slow: "
    "their work of counting is {n}, and a server takes up to {limit}"
)


def check_pack(pack: Pack, before: Pack | None = None) -> None:
    """Raise `PackError` if it is past a limit that it was within `before` an edit."""
    limits = (
        (_kilobytes, MAX_KILOBYTES, _TOO_LONG),
        (_abilities, MAX_ABILITIES, _TOO_MANY),
        (counting_work, MAX_COUNTING, _TOO_SLOW),
    )
    for measure, limit, message in limits:
        if (n := measure(pack)) > limit and not (before and measure(before) > limit):
            raise PackError(pack.id, [Fault(message, {"n": n, "limit": limit})])


def _kilobytes(pack: Pack) -> int:
    return math.ceil(len(pack.json.encode()) / 1000)


def _abilities(pack: Pack) -> int:
    return len(pack.layout.abilities)


def counting_work(pack: Pack) -> int:
    """Estimate the most that one player's counts and conditions can cost the engine in a move.

    Each count of a player's shields works out all those of their shields that depend on a count
    themselves, so that part is a product.
    """
    layout = pack.layout

    def effects(ability: Ability) -> list[Effect]:
        return layout.effects.rows[ability.first_effect : ability.first_effect + ability.effects]

    def counts(ability: Ability) -> list[int]:
        tests = layout.tests.rows[ability.first_test : ability.first_test + ability.tests]
        return [test.tally for test in tests] + [ability.per] * (ability.per != c.FLAT)

    def is_of_shields(count: int) -> bool:
        things = layout.counts.rows[count - c.THINGS].things if count >= c.THINGS else 1 << count
        return any(things >> thing & 1 for thing in _OF_SHIELDS)

    def is_shields(ability: Ability) -> bool:
        return any(each.operation == c.MORE_SHIELDS for each in effects(ability))

    def weight(ability: Ability) -> int:
        if ability.watches & c.ON_PLACE:
            return VERY_OFTEN
        is_often = ability.timing & (c.ON_PLACE | c.ON_STATIC | c.ON_RED_SLOT)
        return OFTEN if is_often and not is_shields(ability) else 1

    def asks_for_shields(ability: Ability) -> int:
        rivals = (each.detail for each in effects(ability) if each.operation in (c.GIVE, c.STEAL))
        asks = sum(map(is_of_shields, counts(ability))) + bool(ability.plunder)
        return asks + sum(who in (c.WEAKER_RIVALS, c.STRONGER_RIVALS) for who in rivals)

    repeated = _most_held(pack, lambda each: len(counts(each)) * weight(each) * (weight(each) > 1))
    in_shields = _most_held(pack, lambda each: len(counts(each)) * is_shields(each))
    return repeated + in_shields * _most_held(pack, lambda a: asks_for_shields(a) * weight(a))


def _most_held(pack: Pack, weigh: Callable[[Ability], int]) -> int:
    layout = pack.layout
    weights = defaultdict[int, defaultdict[int, int]](lambda: defaultdict(int))  # by kind and card
    for ability in layout.abilities:
        card = layout.ability_lists[ability.ability_list].card
        weights[layout.cards[card].kind][card] += weigh(ability)
    return sum(
        sum(nlargest(_HELD.get(kind, len(cards)), cards.values()))
        for kind, cards in weights.items()
    )
