"""A line is a deal and one player's plan for it, as good as the planner could make them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.engine.moves import card_of, make_move, target_of
from ageofciv.game.setup import Setup
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.hunt import planner as p
from ageofciv.lab.hunt.builds import Planner

PILE_KINDS = (c.CIV, c.ACTION, c.WONDER, c.EVENT, c.INNOVATION)
PILE_PLACES = list(pairwise((0, p.ACTIONS_AT, p.WONDERS_AT, p.EVENTS_AT, p.TILES_AT, p.STEPS_AT)))
EVENTS = PILE_KINDS.index(c.EVENT)
EFFORT = 2_500_000 if engine.compiled else 10_000  # These moves take a quarter of a second.


class Aim(StrEnum):
    SCORE = "score"
    TURN = "turn"


# A new search may lose this much in one change, which lets it leave the first road that it finds.
HEAT = {Aim.SCORE: 12 * p.PLAN_POINT, Aim.TURN: 5 * p.PLAN_POINT}


class Line(NamedTuple):
    plan: list[int]
    reach: int  # This is the score or the longest turn, against rivals who stay out of the way.
    cards: list[int]  # The plan plays these, or has them as events.


@dataclass(frozen=True)
class Search:
    """A search finds a line that uses all the `wanted` cards, and none of the `banned`."""

    experiment: Experiment
    aim: Aim
    seed: int
    wonders_left: list[int]  # at the Dawn of each round of an ordinary game
    wanted: tuple[int, ...] = ()
    banned: tuple[int, ...] = ()
    keeps_leader: bool = False  # Otherwise a search drifts to the cards that are good in any game.

    def planner(self) -> Planner:
        rng = engine.RandomGenerator(self.seed)
        cards = (list(self.wanted), list(self.banned))
        planner = Planner(rng, self.aim == Aim.TURN, *cards, self.wonders_left)
        planner.may_rise_again = not self.keeps_leader
        return planner

    def anew(self, effort: int = EFFORT) -> Line:
        """Search from a random deal in which the wanted cards are on offer."""
        pack, piles = self.experiment.pack, self.experiment.dealt(self.seed).piles
        kinds = {card: pack.card(card).kind for card in self.wanted}
        plan = plan_for(
            on_top([card for card in kinds if kinds[card] == kind], pile)
            for kind, pile in zip(PILE_KINDS, piles, strict=True)
        )
        if c.CIV in kinds.values():
            plan[p.STEPS_AT] = make_move(c.RISE, plan[0], 0)
        return self.further(plan, effort, HEAT[self.aim])

    def further(self, plan: list[int], effort: int, heat: int, may_redeal: bool = True) -> Line:
        planner, plan = self.planner(), self._without_banned_events(plan)
        planner.begin(setup_for(self.experiment, plan).lay_out(), plan, may_redeal)
        planner.improve(effort, heat)
        moves = [move for turn in planner.turns() for move in turn]
        plan, reach = planner.plan(), planner.longest if self.aim == Aim.TURN else planner.points
        cards = [target_of(move) or card_of(move) for move in moves] + piles_of(plan)[EVENTS]
        used = [card for card in dict.fromkeys(cards) if card != c.NO_CARD]
        return Line(plan, reach if planner.worth >= 0 else 0, used)

    def without(self, card: int, line: Line, attempt: int) -> int:
        """Return what a line reaches without a card. Another deal could bring another exploit."""
        banned, seed = (*self.banned, card), self.seed + attempt
        search = replace(self, seed=seed, wanted=(), banned=banned, keeps_leader=False)
        heat = HEAT[self.aim] * (1 + attempt) // 2
        return search.further(line.plan, EFFORT * (1 + attempt) // 2, heat, False).reach

    def _without_banned_events(self, plan: list[int]) -> list[int]:
        dealt = piles_of(plan)[EVENTS]
        others = self.experiment.pack.arrays.of_kind[c.EVENT]
        spare = [card for card in others if card not in (*dealt, *self.banned)]
        events = [spare.pop() if card in self.banned and spare else card for card in dealt]
        return plan[: p.EVENTS_AT] + events + plan[p.EVENTS_AT + len(events) :]


def on_top(cards: Sequence[int], pile: Sequence[int]) -> list[int]:
    """Put these cards on top of a pile, which keeps its size."""
    return [*cards, *(card for card in pile if card not in cards)][: len(pile)]


def plan_for(piles: Iterable[list[int]]) -> list[int]:
    """Make a plan with this deal and no steps yet."""
    plan = [c.NO_CARD] * p.PLAN_SIZE
    for (first, end), pile in zip(PILE_PLACES, piles, strict=True):
        for place, card in zip(range(first, end), pile, strict=False):
            plan[place] = card
    return plan


def piles_of(plan: list[int]) -> list[list[int]]:
    return [[card for card in plan[first:end] if card != c.NO_CARD] for first, end in PILE_PLACES]


def setup_for(experiment: Experiment, plan: list[int]) -> Setup:
    return experiment.dealt(0)._replace(piles=piles_of(plan))
