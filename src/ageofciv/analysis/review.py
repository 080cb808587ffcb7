"""Review a game: find the chances after each turn, and the turns that cost most."""

from collections.abc import Sequence
from typing import NamedTuple

from ageofciv import engine
from ageofciv.analysis.plans import Analyst, Outlook, Plan
from ageofciv.bots.weights import Weights
from ageofciv.game.game import Game
from ageofciv.game.history import PlayedTurn

PLANS_TRIED = 3
HINTS = 3
# A turn is a mistake if it cost this much of the chance to win, or so many points of the lead.
# Less is within the search's own error.
MIN_CHANCE, MIN_POINTS = 0.08, 3.0


class Verdict(NamedTuple):
    turn: PlayedTurn
    played: Plan
    best: Plan  # This is the plan that was played, if nothing better was found.

    @property
    def cost(self) -> float:
        seat = self.turn.seat
        return max(self.best.outlook.chances[seat] - self.played.outlook.chances[seat], 0)

    @property
    def points_lost(self) -> float:
        seat = self.turn.seat
        return max(self.best.outlook.lead(seat) - self.played.outlook.lead(seat), 0)

    @property
    def is_mistake(self) -> bool:
        return self.cost >= MIN_CHANCE or self.points_lost >= MIN_POINTS


def position_before(game: Game, turn: PlayedTurn) -> engine.State:
    return game.rewound(turn.start).state


def judge_turn(game: Game, turn: PlayedTurn, weights: Weights | None = None) -> Verdict:
    """Compare a played turn with the best plans. A card that the turn revealed stays face down."""
    s, analyst = position_before(game, turn), Analyst(game.pack, weights=weights)
    played = analyst.weigh(s, turn.moves)
    plans = [played, *analyst.plans(s, PLANS_TRIED)]
    return Verdict(turn, played, max(plans, key=lambda plan: plan.outlook.merit(turn.seat)))


def opening_outlook(game: Game, weights: Weights | None = None) -> Outlook:
    return Analyst(game.pack, weights=weights).outlook(game.setup.lay_out())


def mistakes(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Return the verdicts that are mistakes, with the costliest first."""
    return sorted(
        (verdict for verdict in verdicts if verdict.is_mistake),
        key=lambda v: v.played.outlook.merit(v.turn.seat) - v.best.outlook.merit(v.turn.seat),
    )


def hints(game: Game, weights: Weights | None = None) -> list[Plan]:
    return Analyst(game.pack, weights=weights).plans(game.state, HINTS + 1)[:HINTS]
