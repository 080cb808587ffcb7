"""A repetition is a way to use abilities again and again in a turn, with what it takes and gives.

Besides coins, points, workers and a card's tokens, three more things pass between abilities. A
placement uses up a `recall` of its colour, since it can be repeated only when its workers are back.
It gives a `placed`, which each `place` trigger uses up for itself alone. A borrowed slot uses up a
`borrow`.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ageofciv.cards.verbs.conditions import Conditional
from ageofciv.cards.verbs.kinds.change_slots import ChangeSlots
from ageofciv.cards.verbs.kinds.free_action import FreeAction
from ageofciv.cards.verbs.kinds.slot import Slot
from ageofciv.cards.verbs.kinds.trigger import Trigger
from ageofciv.cards.verbs.rewards import Option, Reward
from ageofciv.cards.warnings.survey import Printed, Survey, gains_of
from ageofciv.engine import constants as c

AMOUNTS = ("coin", "point", "worker", "token")
_BORROWED_AS = {"action": "action", "civ": "rival", "wonder": "rival"}
_LOW_CEILING = c.MAX_EXTRAS // 2  # a condition that allows more does not stop dozens of uses


def supply_of(thing: str) -> str:
    """Name what makes up for a lack of a thing. One placement serves every trigger for it."""
    return thing.partition(":")[0]


@dataclass(slots=True, eq=False)
class Repetition:
    """A repetition is one use of an ability, or of several in a fixed proportion."""

    parts: tuple[Printed, ...]
    net: dict[str, int]  # what it gives, less what it takes
    needs: frozenset[str]  # what must not run out. A mere loss stops nothing.
    ceilings: frozenset[str]  # what must not pile up, because of a condition
    rounds: frozenset[int]
    lacks: dict[str, int] = field(init=False)

    def __post_init__(self) -> None:
        balances = ((thing, self.balance(thing)) for thing in sorted(self.needs))
        self.lacks = {thing: -balance for thing, balance in balances if balance < 0}

    def balance(self, thing: str) -> int:
        shared = supply_of(thing)
        return self.net.get(thing, 0) + (self.net.get(shared, 0) if shared != thing else 0)

    @property
    def spares(self) -> list[str]:
        return [thing for thing, amount in self.net.items() if amount > 0]

    @property
    def is_endless(self) -> bool:
        return not self.lacks and all(self.net.get(thing, 0) <= 0 for thing in self.ceilings)

    def supplied_by(self, other: "Repetition", thing: str) -> "Repetition":
        """Combine two repetitions, in the proportion in which `other` makes up for a lack."""
        own, theirs = other.net[supply_of(thing)], self.lacks[thing]
        net = {key: amount * own for key, amount in self.net.items()}
        for key, amount in other.net.items():
            net[key] = net.get(key, 0) + amount * theirs
        needs, ceilings = self.needs | other.needs, self.ceilings | other.ceilings
        return Repetition(
            self.parts + other.parts, net, needs, ceilings, self.rounds & other.rounds
        )


def repetitions_in(survey: Survey, working: Sequence[Printed]) -> Iterator[Repetition]:
    repeatable = [each for each in working if _is_repeatable(each)]
    gains = gains_of(reward for each in repeatable for reward in each.rewards)
    borrowed = {where for key, where in gains if key == "borrow"}
    can_recall = any(key == "recall" for key, _ in gains)
    watched = {each.named_slots for each in repeatable if each.when}
    discounts = _best_discounts(survey, working)
    for printed in repeatable:
        slot = printed.ability
        if not isinstance(slot, Slot):
            takes = {f"placed {printed.named_slots}: {printed.path}": 1} if printed.when else {}
            yield from _uses(survey, printed, takes)
            continue
        ways = [
            {f"borrow {where}": 1}
            for where in ("occupied", _BORROWED_AS.get(printed.card.section))
            if where in borrowed
        ]
        if can_recall and not slot.target:  # it needs a new target each time, and those run out
            placed = {f"placed {name}": -1 for name in printed.slot_names if name in watched}
            ways.append({f"recall {slot.slot}": 1, **placed})
        offers = [discounts[name] for name in printed.slot_names if name in discounts]
        off, discount = max(offers, key=lambda offer: offer[0], default=(0, printed))
        for takes in ways:
            yield from _uses(survey, printed, takes | {"coin": slot.coins or 0})
            if off and slot.coins:
                for use in _uses(survey, printed, takes | {"coin": max(slot.coins - off, 0)}):
                    use.parts += (discount,)
                    yield use


def _is_repeatable(printed: Printed) -> bool:
    a = printed.ability
    is_own_placement = isinstance(a, Trigger) and a.moment.has_slot and a.by != "rival"
    is_limited = getattr(a, "once", False) or getattr(a, "once_a_turn", False)
    return (is_own_placement or isinstance(a, Slot | FreeAction)) and not is_limited


def _best_discounts(survey: Survey, working: Sequence[Printed]) -> dict[str, tuple[int, Printed]]:
    """Find the most coins that one ability takes off the slots of each name."""
    best: dict[str, tuple[int, Printed]] = {}
    for printed in working:
        if isinstance(a := printed.ability, ChangeSlots):
            off = -a.change_slots.coins * _most_times(survey, printed, a)
            if off > best.get(printed.named_slots, (0,))[0]:
                best[printed.named_slots] = off, printed
    return best


def _most_times(survey: Survey, printed: Printed, a: Reward | ChangeSlots) -> int:
    if not a.per:
        return 1
    players = {"rivals": c.MAX_PLAYERS - 1, "everyone": c.MAX_PLAYERS}.get(a.per.whose, 1)
    most = players * min(survey.most_for(printed, thing) for thing in a.per.of)
    return min(most // (a.every or 1), a.up_to or most)


def _uses(survey: Survey, printed: Printed, takes: Mapping[str, int]) -> Iterator[Repetition]:
    """Yield a repetition for each of an ability's options, and each colour that it can recall."""
    a, rounds = printed.ability, frozenset(survey.rounds(printed))
    assert isinstance(a, Reward)
    names = {thing: thing for thing in AMOUNTS} | {"token": f"token {printed.card.id}"}
    for reward in printed.rewards:
        gains = {verb.key: value for verb, value in reward.gains.items()}
        is_lasting = any(verb.is_counted for verb, _ in reward.gains.items())
        reopens_itself = isinstance(a, Slot) and gains.get("reopen") in ("any", a.slot)
        if not (is_lasting or reopens_itself or gains.keys() & {"recall", "borrow"}):
            continue  # its choices run out, and then it is a dead end (R16)
        terms = (a, reward) if isinstance(reward, Option) else (a,)
        costs = [each.fee if isinstance(each, Slot) else each.cost for each in terms]
        times = _most_times(survey, printed, reward)
        net = {thing: -amount for thing, amount in takes.items()}
        for thing, name in names.items():
            net[name] = net.get(name, 0) - sum(getattr(cost, f"{thing}s") for cost in costs)
        floors, ceilings = _bounds(terms, names)
        needs = frozenset(thing for thing, amount in net.items() if amount < 0) | floors
        for thing, name in names.items():
            net[name] += gains.get(f"{thing}s", 0) * times
        if "borrow rival" in takes:  # a borrower has no tokens on a rival's card
            net[names["token"]] = -(names["token"] in needs)
        if where := gains.get("borrow"):
            net[f"borrow {where}"] = net.get(f"borrow {where}", 0) + 1
        recall = gains.get("recall")
        for colour in ("white", "red") if recall == "any" else (recall,):
            back = {f"recall {colour}": net.get(f"recall {colour}", 0) + 1} if colour else {}
            total = {thing: amount for thing, amount in (net | back).items() if amount}
            yield Repetition((printed,), total, needs, ceilings, rounds)


def _bounds(
    terms: Sequence[Conditional], names: Mapping[str, str]
) -> tuple[frozenset[str], frozenset[str]]:
    """Return the amounts that conditions keep from running out, and those that they keep low."""
    floors, ceilings = set(), set()
    for test in (test for each in terms for test in each.condition):
        if test.count and (name := names.get(test.count.plain or "")):
            if test.most or test.at_least:
                floors.add(name)
            elif test.fewest or (test.at_most is not None and test.at_most < _LOW_CEILING):
                ceilings.add(name)
    return frozenset(floors), frozenset(ceilings)
