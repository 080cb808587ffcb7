"""Give programs the `hard` bot's judgement of a position. `analyse` and `Analysis` are public."""

import math
import os
from dataclasses import dataclass

from ageofciv import engine
from ageofciv.analysis.chances import chances_of
from ageofciv.analysis.plans import Analyst, Outlook
from ageofciv.bots.builds import Search
from ageofciv.bots.network import ONE_POINT
from ageofciv.bots.search import ROOT
from ageofciv.bots.searcher import (
    MAX_ITERATIONS,
    MAX_ITERATIONS_A_SECOND,
    check_budget,
    ranked_moves,
)
from ageofciv.bots.weights import load_weights
from ageofciv.cards.faults import quote
from ageofciv.engine.constants import PASS
from ageofciv.game.game import Game
from ageofciv.game.notation import Move, notation_for
from ageofciv.game.setup import integer

USUAL_ITERATIONS = 6000 if engine.compiled else 12
MAX_PLANS = 20
# The first search gets this share of the seconds, if the rest are needed for plans.
ROOT_SHARE = 0.6


@dataclass(frozen=True)
class MoveValue:
    move: Move
    value: float  # This is the mover's expected final lead over their best rival, in points.
    visits: int
    chances: tuple[float, ...]
    points: tuple[float, ...]


@dataclass(frozen=True)
class TurnPlan:
    moves: tuple[Move, ...]
    chances: tuple[float, ...]
    points: tuple[float, ...]


@dataclass(frozen=True)
class Analysis:
    """The judgement of a position.

    `chances` and the expected final `points` are by seat. The best move and the best plan come
    first.
    """

    chances: tuple[float, ...]
    points: tuple[float, ...]
    moves: tuple[MoveValue, ...]
    plans: tuple[TurnPlan, ...]
    is_exact: bool  # This is true if the search followed every line to the end of the game.


def analyse(
    game: Game,
    *,
    iterations: int | None = None,
    seconds: float | None = None,
    plans: int = 3,
    weights: "str | os.PathLike[str] | None" = None,
) -> Analysis:
    """Search the game's position, and return each seat's chances and the best moves and plans.

    The search never sees the deck. With no `seconds`, a position always gets the same answer.
    """
    if not isinstance(game, Game):
        raise ValueError(f"game must be a Game, not {quote(game)}")
    check_budget(iterations, seconds)
    if not 0 <= integer("plans", plans) <= MAX_PLANS:
        raise ValueError(f"plans must be from 0 to {MAX_PLANS}, not {quote(plans)}")
    pack, s = game.pack, game.state
    analyst = Analyst(pack, seconds or math.inf, None if weights is None else load_weights(weights))
    if game.is_over:
        return Analysis(*analyst.outlook(s), (), (), True)
    in_time = (
        math.ceil(min(seconds * MAX_ITERATIONS_A_SECOND, MAX_ITERATIONS))
        if seconds
        else USUAL_ITERATIONS
    )
    search = analyst.search(s, int(iterations or in_time), ROOT_SHARE if plans else 1)
    outlook, is_exact = _outlook(s, search.expected(ROOT)), search.is_exact()
    ranked = list(ranked_moves(s, search))
    moves = _move_values(game, search, ranked)
    if not plans:
        return Analysis(*outlook, moves, (), is_exact)
    found = analyst.plans(s, plans) if ranked == [PASS] else analyst.plans_from(s, ranked, plans)
    spell = notation_for(pack).__getitem__
    spelled = [TurnPlan(tuple(map(spell, plan.moves)), *plan.outlook) for plan in found]
    return Analysis(*outlook, moves, tuple(spelled), is_exact)


def _outlook(s: engine.State, expected: list[int]) -> Outlook:
    points = tuple(each / ONE_POINT for each in expected)
    return Outlook(tuple(chances_of(s, points)), points)


def _move_values(game: Game, search: Search, ranked: list[int]) -> tuple[MoveValue, ...]:
    s, notation, values = game.state, notation_for(game.pack), {}
    for (move, _, expected), visits in zip(search.results(), search.visits(), strict=True):
        outlook = _outlook(s, expected)
        values[move] = MoveValue(notation[move], outlook.lead(s.seat), visits, *outlook)
    return tuple(values[move] for move in ranked)
