"""Find the fewest and smallest changes that make one card even."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ageofciv.cards.pack import Pack
from ageofciv.lab.balance.strength import excess, has_strength, least_excess, middles, strength
from ageofciv.lab.balance.trials import ACTION, CIV, EVENT, LEGACY, card_of, kind_of, subjects_on
from ageofciv.lab.plans import Plan
from ageofciv.lab.rates import Estimate, Mean, critical_z
from ageofciv.lab.tuning.numbers import CardNumber, Edits
from ageofciv.lab.tuning.tester import Batch

MAX_CHANGES = 3  # One piece of advice changes at most this many numbers.
AIM = 0.4  # A change should leave the card within this share of the tolerance.
MIN_GAIN = 1.0  # A gain of fewer points is within the noise of a search.
Points = Callable[[Edits], Plan[float]]  # This measures a subject with some edits.


class Advice(NamedTuple):
    subject: str
    before: Estimate | None  # This is None if no bot used the card.
    after: Estimate | None = None
    edits: Edits = ()


class _Try(NamedTuple):
    number: CardNumber
    value: int
    points: float

    @property
    def size(self) -> float:
        old = self.number.value
        return abs(self.value - old) / max(abs(old), abs(self.value))


@dataclass(frozen=True)
class CardTuner:
    pack: Pack
    numbers: Sequence[CardNumber]
    test: Callable[[Batch], Plan[Mapping[str, Mean]]]
    tolerance: float
    games: int  # Each value that is tried gets this many games, and a verdict twice as many.

    def measure(
        self, subject: str, edits: Edits, middle: float, games: int, deals: str
    ) -> Plan[Estimate | None]:
        if not has_strength(self.pack, subject):
            return None
        means = yield from self.test(Batch(edits, subject, games, deals))
        if kind_of(self.pack, subject) == ACTION:  # The same games measure all the shared cards.
            middle = middles(self.pack, means)[subject]
        return strength(means.get(subject), middle, critical_z(1))

    def is_uneven(self, subject: str, found: Estimate | None) -> bool:
        return bool(found and least_excess(self.pack, subject, found) > self.tolerance)

    def advise_on_card(self, card_id: str) -> Plan[list[Advice]]:
        """Advise on each subject of one card, without a survey of the whole pack."""
        card, middle, made, found = self.pack.find(card_id), 0.0, Edits(), list[Advice]()
        if card.section == EVENT:  # It meets no rival in its own games.
            survey = Batch((), EVENT, 2 * self.games, "middle", is_survey=True)
            middle = middles(self.pack, (yield from self.test(survey)))[card_id]
        for subject in subjects_on(card):
            found.append((yield from self.advise(subject, made, middle)))
            made += found[-1].edits
        return found

    def advise(
        self, subject: str, made: Edits = (), middle: float = 0.0, deals: str = ""
    ) -> Plan[Advice]:
        """Measure a subject with the edits already `made`, and if it is uneven, find edits that help.

        Judging, searching and confirming each use different deals.
        """
        before = yield from self.measure(subject, made, middle, 2 * self.games, f"{deals} judge")
        if not (before and self.is_uneven(subject, before)):
            return Advice(subject, before)

        def points(edits: Edits) -> Plan[float]:
            found = yield from self.measure(
                subject, made + edits, middle, self.games, f"{deals} search"
            )
            # If nobody uses the card any more, the change went too far.
            return found.value if found else -before.value

        edits = yield from self._search(self._numbers_of(subject, made), points, before.value)
        if edits:
            after = yield from self.measure(
                subject, made + edits, middle, 2 * self.games, f"{deals} confirm"
            )
            enough = excess(self.pack, subject, before.value) - MIN_GAIN
            if after and excess(self.pack, subject, after.value) < enough:
                return Advice(subject, before, after, edits)
        return Advice(subject, before)

    def _numbers_of(self, subject: str, made: Edits) -> list[CardNumber]:
        """List the numbers that may change for a subject.

        A civilization's numbers leave out those of its legacy, which must be even by itself.
        """
        card, kind, now = card_of(self.pack, subject).id, kind_of(self.pack, subject), dict(made)
        return [
            each._replace(value=now.get(each.name, each.value))
            for each in self.numbers
            if each.card == card
            if kind not in (CIV, LEGACY) or (each.name.split(".")[1] == LEGACY) == (kind == LEGACY)
        ]

    def _search(self, numbers: list[CardNumber], points: Points, gap: float) -> Plan[Edits]:
        edits: Edits = ()
        while len(edits) < MAX_CHANGES and abs(gap) > (1 + AIM) / 2 * self.tolerance:
            tries = []
            for number in numbers:
                if number.name not in dict(edits):
                    tries.append((yield from self._best_value(number, edits, points, gap)))
            useful = [each for each in tries if abs(each.points) < abs(gap) - MIN_GAIN]
            if not useful:
                break
            best = min(useful, key=lambda each: (self._miss(each.points), each.size))
            edits, gap = (*edits, (best.number.name, best.value)), best.points
        return edits

    def _miss(self, points: float) -> float:
        return max(abs(points) - AIM * self.tolerance, 0)

    def _best_value(
        self, number: CardNumber, edits: Edits, points: Points, gap: float
    ) -> Plan[_Try]:
        """Find the best value for one number.

        Play shows which way is better, so any verb can be tuned.
        """
        sign = 1 if gap > 0 else -1

        def attempt(value: int) -> Plan[_Try]:
            return _Try(number, value, (yield from points((*edits, (number.name, value)))))

        lower = range(min(number.value - 1, number.most), number.least - 1, -1)
        higher = range(max(number.value + 1, number.least), number.most + 1)
        ways = [way for way in (lower, higher) if way]
        if not ways:
            return _Try(number, number.value, gap)
        first, last = (yield from attempt(ways[0][-1])), (yield from attempt(ways[-1][-1]))
        is_first = sign * first.points <= sign * last.points
        way, furthest = (ways[0], first) if is_first else (ways[-1], last)
        if sign * furthest.points > sign * gap - MIN_GAIN:
            return furthest._replace(points=gap)
        # Take the nearest value that reaches the aim, or else that does about as much as the
        # furthest.
        goal = max(AIM * self.tolerance, sign * furthest.points + MIN_GAIN / 4)
        nth, end = 0, len(way) - 1
        while nth < end:
            half = (nth + end) // 2
            is_enough = sign * (yield from attempt(way[half])).points <= goal
            nth, end = (nth, half) if is_enough else (half + 1, end)
        found = yield from attempt(way[nth])
        if sign * found.points >= 0 or not nth:
            return found
        nearer = yield from attempt(way[nth - 1])
        return min(nearer, found, key=lambda each: self._miss(each.points))
