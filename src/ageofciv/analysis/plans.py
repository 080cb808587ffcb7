"""Find the best plans for a turn, and the chances that they leave, without seeing the deck.

The effort is counted in iterations, so a position gives the same answer on every machine. Only a
pack with hundreds of moves in a turn reaches the limit on time.
"""

import time
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from ageofciv import engine
from ageofciv.analysis.chances import chances_of
from ageofciv.bots.budget import EDGES_AN_ITERATION
from ageofciv.bots.builds import Evaluator, Guards, Search
from ageofciv.bots.network import ONE_POINT
from ageofciv.bots.search import ROOT
from ageofciv.bots.searcher import ranked_moves
from ageofciv.bots.weights import Weights, network_for
from ageofciv.cards.pack import Pack
from ageofciv.engine.constants import OVER, PASS
from ageofciv.game.history import is_between_turns, unforeseen
from ageofciv.game.position import winners

FIRST_MOVE_ITERATIONS = 1600 if engine.compiled else 12
LATER_MOVE_ITERATIONS = 150 if engine.compiled else 2
OUTLOOK_ITERATIONS = 750 if engine.compiled else 6
MAX_FIRST_MOVES = 8  # Many lead to the same plan in another order.
MAX_SECONDS = 3.0  # This is processor time, for one hint or one turn of a review.
SEARCH_SHARE = 0.15  # One search may take this share of the time that is left.
BATCH = 16  # The clock is read after this many iterations.
# A point of lead counts as this much chance, so that plans still differ once the result is settled.
POINT_OF_LEAD = 0.005


class Outlook(NamedTuple):
    """Each seat's chance of winning, and its expected final points."""

    chances: tuple[float, ...]
    points: tuple[float, ...]

    def lead(self, seat: int) -> float:
        return self.points[seat] - max(self.points[:seat] + self.points[seat + 1 :])

    def merit(self, seat: int) -> float:
        return self.chances[seat] + POINT_OF_LEAD * self.lead(seat)


def final_outlook(s: engine.State) -> Outlook:
    won = winners(s)
    shares = tuple([(seat in won) / len(won) for seat in range(s.players)])
    return Outlook(shares, tuple(s.points[: s.players]))


class Plan(NamedTuple):
    """The moves for the rest of a turn, and the outlook after them."""

    moves: tuple[int, ...]
    outlook: Outlook


class Analyst:
    def __init__(
        self, pack: Pack, seconds: float = MAX_SECONDS, weights: Weights | None = None
    ) -> None:
        self._evaluator = Evaluator(network_for(pack, weights))
        self._searches: dict[int, Search] = {}
        self._outlooks: dict[int, Outlook] = {}
        self._deadline = time.thread_time() + seconds

    def outlook(self, s: engine.State) -> Outlook:
        """Judge a position. All positions of one game get the same effort and sample the same cards."""
        if s.phase == OVER:
            return final_outlook(s)
        if (key := engine.position_key(s)) not in self._outlooks:
            points = [
                each / ONE_POINT for each in self.search(s, OUTLOOK_ITERATIONS).expected(ROOT)
            ]
            self._outlooks[key] = Outlook(tuple(chances_of(s, points)), tuple(points))
        return self._outlooks[key]

    def weigh(self, s: engine.State, moves: Sequence[int]) -> Plan:
        return Plan(tuple(moves), self.outlook(unforeseen(s, moves)))

    def plans(self, s: engine.State, most: int) -> list[Plan]:
        """Return up to `most` plans, with the best first.

        No two end in the same position, or differ only in the order of their moves.
        """
        if engine.legal_moves(s) == [PASS]:
            later = self.plans(unforeseen(s, [PASS]), most)
            return [Plan((PASS, *plan.moves), plan.outlook) for plan in later]
        return self.plans_from(s, ranked_moves(s, self.search(s, FIRST_MOVE_ITERATIONS)), most)

    def plans_from(self, s: engine.State, ranked: Iterable[int], most: int) -> list[Plan]:
        """Do as `plans` does, given the first moves in ranked order."""
        found: dict[int, list[int]] = {}
        # A ranking holds every legal move, and a short one would bring its last into the plans.
        guards = Guards(self._evaluator, s)
        useful = (move for move in ranked if not guards.buys_in_vain(s, move))
        for first in list(islice(useful, max(MAX_FIRST_MOVES, 2 * most))):
            moves, after = [first], unforeseen(s, [first])
            while not is_between_turns(after):
                moves.append(next(ranked_moves(after, self.search(after, LATER_MOVE_ITERATIONS))))
                engine.apply(after, moves[-1])
            if all(sorted(moves) != sorted(other) for other in found.values()):
                found.setdefault(engine.position_key(after), moves)
            if len(found) == most or time.thread_time() > self._deadline:
                break
        plans = [self.weigh(s, moves) for moves in found.values()]
        return sorted(plans, key=lambda plan: -plan.outlook.merit(s.seat))

    def search(self, s: engine.State, iterations: int, share: float = SEARCH_SHARE) -> Search:
        """Search a position. The result is overwritten by the next search with as many iterations."""
        if iterations not in self._searches:
            # A full tree stops a search, which bounds the work on the wildest pack.
            self._searches[iterations] = Search(self._evaluator, iterations * EDGES_AN_ITERATION)
        search = self._searches[iterations]
        search.begin(s, engine.RandomGenerator(0))
        now = time.thread_time()
        until = now + share * (self._deadline - now)
        done, batch = 0, 1
        while search.run(batch) and (done := done + batch) < iterations:
            if time.thread_time() > until:
                break
            batch = min(BATCH, iterations - done)
        return search
