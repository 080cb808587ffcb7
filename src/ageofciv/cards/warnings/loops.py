"""A loop is a set of abilities that keep each other going until the engine ends the turn.

The search starts from each free action and each ability that recalls or borrows, since every loop
has one. It makes up for whatever that lacks with the pack's best suppliers, and so on for those.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ageofciv.cards.faults import Fault, KeyPath, fault, quote
from ageofciv.cards.verbs.kinds.free_action import FreeAction
from ageofciv.cards.verbs.rewards import NO_PAYMENT, Reward
from ageofciv.cards.warnings.repetitions import AMOUNTS, Repetition, repetitions_in, supply_of
from ageofciv.cards.warnings.survey import Printed, Survey, gains_of

MAX_SUPPLIERS = 3  # in one loop
SHORTLIST = 12  # of the suppliers of one thing, on the same card and on all cards
MAX_TRIES = 20_000  # of combinations, so that no pack makes the search slow


def find_loops(survey: Survey, working: Sequence[Printed]) -> Iterator[Fault]:
    """Yield a warning for each ability that drives a loop, naming the shortest that was found."""
    search = _Search(survey, list(repetitions_in(survey, working)))
    warned: set[KeyPath] = set()
    for suppliers in range(MAX_SUPPLIERS + 1):
        for start in search.starts:
            path = start.parts[0].path
            if path not in warned and (loop := search.close(start, start, suppliers)):
                warned.add(path)
                yield _warning(loop)


class _Search:
    def __init__(self, survey: Survey, repetitions: list[Repetition]) -> None:
        self._tries_left = MAX_TRIES
        self._can_hold_mains = survey.annexes_mains or ("copy", "main") in survey.gains
        # By the thing, and by the card's id or None for any card
        self._suppliers = defaultdict[tuple[str, str | None], list[Repetition]](list)
        self._shortlists: dict[tuple[str, str | None], list[Repetition]] = {}
        for each in repetitions:
            # One that is endless alone has its own warning, and would implicate all that it pays for.
            for thing in () if each.is_endless else each.spares:
                self._suppliers[thing, None].append(each)
                self._suppliers[thing, each.parts[0].card.id].append(each)
        needed = {supply_of(thing) for each in repetitions for thing in each.needs}
        self.starts = [
            each
            for each in repetitions
            if _drives(each.parts[0]) and (each.is_endless or needed.intersection(each.spares))
        ]
        self.starts.sort(key=lambda each: -max(_rate(each, thing) for thing in AMOUNTS))

    def close(self, start: Repetition, so_far: Repetition, suppliers: int) -> Repetition | None:
        """Find a loop that needs `start`, by adding at most so many suppliers to `so_far`."""
        if not (lacks := so_far.lacks):
            is_needed = so_far is start or {*map(supply_of, so_far.needs)} & {*start.spares}
            return so_far if is_needed and so_far.is_endless else None
        if not suppliers or self._tries_left <= 0:
            return None
        # Few abilities supply a placement, a recall or a token, so those are made up for first.
        thing = max(lacks, key=lambda thing: thing not in AMOUNTS)
        near = self._shortlist(supply_of(thing), so_far.parts[-1].card.id)
        for other in dict.fromkeys((*near, *self._shortlist(supply_of(thing), None))):
            self._tries_left -= 1
            both = so_far.supplied_by(other, thing)
            if (loop := self.close(start, both, suppliers - 1)) and self._can_meet(loop):
                return loop
        return None

    def _shortlist(self, thing: str, card_id: str | None) -> list[Repetition]:
        """List a thing's best suppliers. Of those that lack the same things, only the best stay."""
        if (thing, card_id) not in self._shortlists:
            alike = defaultdict[object, list[Repetition]](list)
            for each in self._suppliers[thing, card_id]:
                alike[
                    *map(supply_of, each.lacks), each.ceilings, self._place_of(each.parts[0])
                ].append(each)
            best = dict.fromkeys(
                max(group, key=lambda each: (_rate(each, wanted), _rate(each, thing)))
                for group in alike.values()
                for wanted in (thing, *AMOUNTS)
            )
            by_merit = sorted(best, key=lambda each: (len(each.lacks), -_rate(each, thing)))
            self._shortlists[thing, card_id] = by_merit[:SHORTLIST]
        return self._shortlists[thing, card_id]

    def _place_of(self, printed: Printed) -> str | None:
        """Name the place that an ability's card takes, if a player has one such card at a time."""
        if printed.is_main:
            return None if self._can_hold_mains else "leader"
        return printed.card.section if printed.card.section in ("event", "innovation") else None

    def _can_meet(self, loop: Repetition) -> bool:
        """Return whether one player can use all of a loop's parts in one turn."""
        holders: dict[str, str] = {}
        for part in loop.parts:
            is_a_rivals = "borrow rival" in loop.needs and part.slot_names
            place = None if is_a_rivals else self._place_of(part)
            if place and holders.setdefault(place, part.card.id) != part.card.id:
                return False
        return bool(loop.rounds)


def _drives(printed: Printed) -> bool:
    keys = {key for key, _ in gains_of(printed.rewards)}
    return isinstance(printed.ability, FreeAction) or not keys.isdisjoint(("recall", "borrow"))


def _rate(repetition: Repetition, thing: str) -> float:
    """Return how much of a thing a repetition gives for all that it lacks."""
    return repetition.net.get(thing, 0) / (sum(repetition.lacks.values()) or 0.5)


def _warning(loop: Repetition) -> Fault:
    start, path = loop.parts[0], loop.parts[0].path
    others = " + ".join(dict.fromkeys(_label(part) for part in loop.parts if part.path != path))
    recalls = any(thing.startswith("recall") for thing in loop.needs)
    if others and recalls:
        return fault(
            "with {others}, the same workers can be placed dozens of times in a turn",
            path,
            others=others,
        )
    if others:
        return fault(
            "with {others}, this can pay for itself dozens of times in a turn", path, others=others
        )
    if recalls:
        return fault(
            "this takes back its own workers, so it can be used dozens of times in a turn", path
        )
    if any(thing.startswith("borrow") for thing in loop.needs):
        return fault("this can borrow itself, so it can be used dozens of times in a turn", path)
    terms = (start.ability, *start.rewards)
    if any(isinstance(each, Reward) and each.cost != NO_PAYMENT for each in terms):
        return fault("this can pay for itself, so it can be used dozens of times in a turn", path)
    return fault("this costs nothing, so it can be used dozens of times in a turn", path)


def _label(printed: Printed) -> str:
    section, _, name, nth = printed.path
    return f"{section} {quote(printed.card.id)} {name}[{nth + 1}]"
