"""Decide whether a turn is a puzzle. Cheap searches reject most, before a deep one confirms."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice

from ageofciv.analysis.plans import Outlook
from ageofciv.analysis.puzzles.difficulty import difficulty_of
from ageofciv.analysis.puzzles.judging import AS_GOOD, Judge, mean_of
from ageofciv.analysis.puzzles.turns import (
    Idea,
    Moves,
    Unsuitable,
    ending_key,
    endings,
    greedy_plans,
    idea_of,
)
from ageofciv.game.history import unforeseen

# A game is open if the best plan has at least the first chance, and any rival at most the second.
LEAST_CHANCE, MOST_CHANCE = 0.2, 0.8
LEAST_COST = 0.06  # of the chance to win, which any rival must lose
LEAST_PLANS = 8  # With fewer, guessing would do.
NARROW, WIDE = 60, 1000  # lines of one length that are followed, at first and then to confirm
# Each sieve searches so many plans for so many iterations, and then needs this share of the margin.
QUICK_SIEVES, SIEVES = ((8, 30, 0.7), (8, 150, 1.0)), ((30, 100, 0.6), (8, 500, 0.9))
PLANS_AN_IDEA, RIVALS_SEARCHED, ALIKE_SEARCHED = 3, 3, 12
LEAST_ON_ANY_DECK = 0.5  # margins, by which the best plan leads on each order of the deck


class Candidate:
    """This is a turn that may be a puzzle. Its rivals are the plans with another idea than the best.

    With `has_variants`, a plan that differs from the best in just one card is no rival, as long as
    all the good plans still have a card in common.
    """

    def __init__(self, judge: Judge, width: int, *, has_variants: bool) -> None:
        self._judge, self._has_variants = judge, has_variants
        self._endings = endings(judge.start, width, judge.promise)
        self._ideas = {key: idea_of(moves) for key, (moves, _) in self._endings.items()}
        self._outlooks: dict[int, Outlook] = {}
        self._ranked = sorted(self._endings, key=self._lead_at_a_glance, reverse=True)

    @property
    def answer(self) -> Moves:
        return self._endings[self._ranked[0]][0]

    def _lead_at_a_glance(self, key: int) -> float:
        return Outlook((), tuple(self._judge.glance(self._endings[key][1]))).lead(self._judge.seat)

    def _shortlist(self, keys: Iterable[int], most: int, of_an_idea: int) -> list[int]:
        """List the first plans, with few of each idea, so that they crowd out no other idea."""
        listed, counts = list[int](), Counter[Idea]()
        for key in keys:
            counts[self._ideas[key]] += 1
            if counts[self._ideas[key]] <= of_an_idea:
                listed.append(key)
                if len(listed) == most:
                    break
        return listed

    def _search(self, keys: Iterable[int], iterations: int) -> dict[int, Outlook]:
        return {key: self._judge.outlook(self._endings[key][1], iterations) for key in keys}

    def _rank(self, outlooks: dict[int, Outlook]) -> None:
        self._outlooks |= outlooks
        ahead = sorted(outlooks, key=lambda key: -outlooks[key].merit(self._judge.seat))
        self._ranked = [*ahead, *(key for key in self._ranked if key not in outlooks)]

    def _is_rival(self, key: int) -> bool:
        best, idea = self._ideas[self._ranked[0]], self._ideas[key]
        is_variant = bool(best & idea) and len(best - idea) <= 1 and len(idea - best) <= 1
        return idea != best and not (is_variant and self._has_variants)

    def _rivals(self) -> list[int]:
        return self._shortlist(filter(self._is_rival, self._ranked), RIVALS_SEARCHED, 1)

    def _shortfall(self, key: int) -> float:
        return self._judge.shortfall(self._outlooks[self._ranked[0]], self._outlooks[key])

    def _stands_out(self, rival: int, margins: float) -> bool:
        """Tell whether the best plan leads this one by enough, in a game that is still open."""
        best, other = (
            self._outlooks[k].chances[self._judge.seat] for k in (self._ranked[0], rival)
        )
        is_open = best >= LEAST_CHANCE and other <= min(MOST_CHANCE, best - LEAST_COST)
        return is_open and self._shortfall(rival) >= margins

    def sift(self, sieves: Sequence[tuple[int, int, float]]) -> bool:
        if len(self._endings) < LEAST_PLANS:
            return False
        for most, iterations, margins in sieves:
            found = self._search(self._shortlist(self._ranked, most, PLANS_AN_IDEA), iterations)
            self._rank(found)
            while unsearched := [key for key in self._rivals() if key not in found]:
                found |= self._search(unsearched, iterations)
                self._rank(found)
            rivals = self._rivals()
            if not (rivals and all(self._stands_out(key, margins) for key in rivals)):
                return False
        good = {self._ideas[key] for key in found if self._shortfall(key) < AS_GOOD}
        is_one_plan = len(good) == 1 or bool(frozenset.intersection(*good))
        return is_one_plan and self._ranked[0] not in self._greedy

    @cached_property
    def _greedy(self) -> dict[int, Moves]:
        start = self._judge.start
        return {ending_key(start, moves): moves for moves in greedy_plans(start, self._endings)}

    def confirm(self) -> bool:
        """Search the best plan, its rivals and the greedy plans deeply, on several decks."""
        judge, best = self._judge, self._ranked[0]
        own = judge.by_deck(self._endings[best][1])
        self._outlooks[best] = mean_of(own)
        for key, moves in ({k: self._endings[k][0] for k in self._rivals()} | self._greedy).items():
            theirs = judge.by_deck(unforeseen(judge.start, moves))
            self._outlooks[key] = mean_of(theirs)
            is_steady = min(map(judge.shortfall, own, theirs)) >= LEAST_ON_ANY_DECK
            if not (is_steady and self._stands_out(key, 1)):
                return False
        return True

    def difficulty(self) -> float:
        alike = islice((key for key in self._ranked if not self._is_rival(key)), ALIKE_SEARCHED)
        outlooks = self._search(alike, SIEVES[0][1])
        best, judge = outlooks[self._ranked[0]], self._judge
        right = {key for key, each in outlooks.items() if judge.shortfall(best, each) < AS_GOOD}
        return difficulty_of(judge, right)

    def cost_of(self, moves: Sequence[int]) -> float:
        """Return what these moves lose, or 0 if they are as good as the best."""
        judge, best = self._judge, self._outlooks[self._ranked[0]]
        played = mean_of(judge.by_deck(unforeseen(judge.start, moves)))
        is_wrong = judge.shortfall(best, played) >= AS_GOOD
        return best.merit(judge.seat) - played.merit(judge.seat) if is_wrong else 0


def likely(judge: Judge) -> Candidate | None:
    """Take a quick look at the judge's turn, and return it if it may well be a puzzle."""
    with suppress(Unsuitable):
        if (turn := Candidate(judge, NARROW, has_variants=False)).sift(QUICK_SIEVES):
            return turn
    return None


def confirmed(judge: Judge, *, has_variants: bool = False) -> Candidate | None:
    """Return the judge's turn if it is a puzzle."""
    with suppress(Unsuitable):
        if (turn := Candidate(judge, WIDE, has_variants=has_variants)).sift(
            SIEVES
        ) and turn.confirm():
            return turn
    return None
