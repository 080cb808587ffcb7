"""Find the fewest and smallest changes that make one card even."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ageofciv.cards.pack import Pack
from ageofciv.lab.balance.strength import excess, least_excess, middles, strength
from ageofciv.lab.balance.trials import ACTION, CIV, LEGACY, card_of, kind_of
from ageofciv.lab.rates import Estimate, critical_z
from ageofciv.lab.tuning.batches import Request, Tester
from ageofciv.lab.tuning.numbers import CardNumber, Edits

MAX_CHANGES = 3  # One piece of advice changes at most this many numbers.
AIM = 0.4  # A change should leave the card within this share of the tolerance.
MIN_GAIN = 1.0  # A gain of fewer points is within the noise of a search.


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
    test: Tester
    tolerance: float
    games: int  # Each value that is tried gets this many games, and a verdict twice as many.

    def measure(
        self, subject: str, edits: Edits, middle: float, games: int, deals: str
    ) -> Estimate | None:
        means = self.test(Request(edits, subject, games, deals))
        if kind_of(self.pack, subject) == ACTION:  # The same games measure all the shared cards.
            middle = middles(self.pack, means)[subject]
        return strength(means.get(subject), middle, critical_z(1))

    def is_uneven(self, subject: str, found: Estimate | None) -> bool:
        return bool(found and least_excess(self.pack, subject, found) > self.tolerance)

    def advise(
        self, subject: str, made: Edits = (), middle: float = 0.0, deals: str = ""
    ) -> Advice:
        """Measure a subject with the edits already `made`, and if it is uneven, find edits that help.

        Judging, searching and confirming each use different deals.
        """
        before = self.measure(subject, made, middle, 2 * self.games, f"{deals} judge")
        if not (before and self.is_uneven(subject, before)):
            return Advice(subject, before)

        def points(edits: Edits) -> float:
            found = self.measure(subject, made + edits, middle, self.games, f"{deals} search")
            # If nobody uses the card any more, the change went too far.
            return found.value if found else -before.value

        edits = self._search(self._numbers_of(subject, made), points, before.value)
        if edits:
            after = self.measure(subject, made + edits, middle, 2 * self.games, f"{deals} confirm")
            if after and excess(self.pack, subject, after.value) < abs(before.value) - MIN_GAIN:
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

    def _search(
        self, numbers: list[CardNumber], points: Callable[[Edits], float], gap: float
    ) -> Edits:
        edits: Edits = ()
        while len(edits) < MAX_CHANGES and abs(gap) > (1 + AIM) / 2 * self.tolerance:
            left = [each for each in numbers if each.name not in dict(edits)]
            tries = [self._best_value(each, edits, points, gap) for each in left]
            useful = [each for each in tries if abs(each.points) < abs(gap) - MIN_GAIN]
            if not useful:
                break
            best = min(useful, key=lambda each: (self._miss(each.points), each.size))
            edits, gap = (*edits, (best.number.name, best.value)), best.points
        return edits

    def _miss(self, points: float) -> float:
        return max(abs(points) - AIM * self.tolerance, 0)

    def _best_value(
        self, number: CardNumber, edits: Edits, points: Callable[[Edits], float], gap: float
    ) -> _Try:
        """Find the best value for one number.

        Play shows which way is better, so any verb can be tuned.
        """
        sign = 1 if gap > 0 else -1

        def attempt(value: int) -> _Try:
            return _Try(number, value, points((*edits, (number.name, value))))

        lower = range(min(number.value - 1, number.most), number.least - 1, -1)
        higher = range(max(number.value + 1, number.least), number.most + 1)
        ways = [way for way in (lower, higher) if way]
        if not ways:
            return _Try(number, number.value, gap)
        way = min(ways, key=lambda way: sign * attempt(way[-1]).points)
        furthest = attempt(way[-1])
        if sign * furthest.points > sign * gap - MIN_GAIN:
            return furthest._replace(points=gap)
        # Take the nearest value that reaches the aim, or else that does about as much as the
        # furthest.
        goal = max(AIM * self.tolerance, sign * furthest.points + MIN_GAIN / 4)
        nth = bisect_left(
            way, True, hi=len(way) - 1, key=lambda v: sign * attempt(v).points <= goal
        )
        if sign * attempt(way[nth]).points >= 0:
            return attempt(way[nth])
        return min(map(attempt, way[max(nth - 1, 0) : nth + 1]), key=lambda t: self._miss(t.points))
