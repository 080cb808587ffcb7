"""What a server asks of a new pack, so that every job on it is short. See docs/limits.md."""

import math
from collections import defaultdict
from collections.abc import Callable
from heapq import nlargest

from ageofciv.cards.faults import Fault, PackError
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.engine.structs import Ability, Effect
from ageofciv.text.language import N_

MAX_KILOBYTES, MAX_ABILITIES, MAX_SHIELD_WORK = 1000, 5000, 1000
ON_EACH_PLACEMENT = 10  # how many times an ability counts if it can apply many times in a turn
# How many cards of a kind one player can hold or use at once.
_HELD = {
    c.CIV: c.MOST_CIVS,
    c.WONDER: c.MAX_WONDERS,
    c.ACTION: c.ACTION_CARDS,
    c.EVENT: 1,
    c.INNOVATION: 1,
}
_OF_SHIELDS = (c.PER_SHIELD, c.PER_WEAKER_RIVAL, c.PER_STRONGER_RIVAL)
_TOO_LONG = N_("its cards take {n} kB as compact JSON, and a server takes up to {limit} kB")
_TOO_MANY = N_("it has {n} abilities, and a server takes up to {limit}")
_TOO_SLOW = N_(
    "one player can hold too many abilities that count shields, together with shields that depend "
    "on a count: the two multiply to {n}, and a server takes up to {limit}"
)


def check_pack(pack: Pack, before: Pack | None = None) -> None:
    """Raise `PackError` if it is past a limit that it was within `before` an edit."""
    limits = (
        (_kilobytes, MAX_KILOBYTES, _TOO_LONG),
        (_abilities, MAX_ABILITIES, _TOO_MANY),
        (shield_work, MAX_SHIELD_WORK, _TOO_SLOW),
    )
    for measure, limit, message in limits:
        if (n := measure(pack)) > limit and not (before and measure(before) > limit):
            raise PackError(pack.id, [Fault(message, {"n": n, "limit": limit})])


def _kilobytes(pack: Pack) -> int:
    return math.ceil(len(pack.json.encode()) / 1000)


def _abilities(pack: Pack) -> int:
    return len(pack.layout.abilities)


def shield_work(pack: Pack) -> int:
    """Estimate the most that counting shields can cost the engine in one move.

    Each count of a player's shields works out all those of their shields that depend on a count
    themselves, so the cost is a product.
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

    def supplied(ability: Ability) -> int:
        is_shields = any(each.operation == c.MORE_SHIELDS for each in effects(ability))
        return len(counts(ability)) * is_shields

    def demanded(ability: Ability) -> int:
        rivals = (each.detail for each in effects(ability) if each.operation in (c.GIVE, c.STEAL))
        asks = sum(map(is_of_shields, counts(ability))) + bool(ability.plunder)
        asks += sum(who in (c.WEAKER_RIVALS, c.STRONGER_RIVALS) for who in rivals)
        is_frequent = (ability.moment | ability.watches) & c.ON_PLACE
        return asks * (ON_EACH_PLACEMENT if is_frequent else 1)

    supply = _most_held(pack, supplied)
    return supply and supply * _most_held(pack, demanded)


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
