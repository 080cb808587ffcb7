"""Judge the plans for a puzzle's turn. Finding a puzzle and marking an answer use this one search."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ageofciv import engine
from ageofciv.analysis.chances import chances_of, stake
from ageofciv.analysis.plans import Outlook, final_outlook
from ageofciv.analysis.puzzles.turns import ending_key, grabbing_plan
from ageofciv.bots.budget import EDGES_AN_ITERATION
from ageofciv.bots.builds import Evaluator, Search
from ageofciv.bots.network import ONE_POINT
from ageofciv.bots.search import ROOT
from ageofciv.bots.weights import Weights, network_for
from ageofciv.cards.pack import Pack
from ageofciv.engine.constants import OVER
from ageofciv.game.game import Game
from ageofciv.game.history import unforeseen
from ageofciv.game.notation import notation_for

DEEP = 1500  # iterations for one plan and one order of the deck
DECKS = (0, 1, 2)  # the seeds of the orders that are tried
# The margin is this share of the points to come, so it suits any pack's scale, but a point at least.
MARGIN_SHARE, LEAST_MARGIN = 0.035, 1.0
MARGIN_OF_CHANCE = 0.3  # This is a margin too, since a tie-break can decide a game.
AS_GOOD = 0.7  # A plan that loses less than this share of the margin counts as right.


class Judge:
    """A judge serves one turn. It never sees the deck, and always gives the same answer."""

    def __init__(self, pack: Pack, s: engine.State, weights: Weights | None = None) -> None:
        self.start, self.seat = unforeseen(s), s.seat
        self._evaluator = Evaluator(network_for(pack, weights))
        self._searches: dict[int, Search] = {}
        self.at_first_sight = self.glance(self.start)
        self.margin = max(MARGIN_SHARE * stake(s, self.at_first_sight), LEAST_MARGIN)

    def glance(self, s: engine.State) -> list[float]:
        """Return each seat's expected final points, with no search."""
        if s.phase == OVER:
            return list(s.points[: s.players])
        return [self._evaluator.final_points(s, seat) / ONE_POINT for seat in range(s.players)]

    def promise(self, s: engine.State) -> int:
        return self._evaluator.final_points(s, self.seat)

    def search(self, s: engine.State, iterations: int, deck: int = 0) -> Search:
        if iterations not in self._searches:
            self._searches[iterations] = Search(self._evaluator, iterations * EDGES_AN_ITERATION)
        search = self._searches[iterations]
        search.begin(s, engine.RandomGenerator(deck))
        search.run(iterations)
        return search

    def outlook(self, s: engine.State, iterations: int, deck: int = 0) -> Outlook:
        if s.phase == OVER:
            return final_outlook(s)
        points = [each / ONE_POINT for each in self.search(s, iterations, deck).expected(ROOT)]
        return Outlook(tuple(chances_of(s, points)), tuple(points))

    def by_deck(self, after: engine.State) -> list[Outlook]:
        return [self.outlook(after, DEEP, deck) for deck in DECKS]

    def shortfall(self, best: Outlook, other: Outlook) -> float:
        """Measure how much worse the other outlook is, in margins."""
        points = best.lead(self.seat) - other.lead(self.seat)
        chance = best.chances[self.seat] - other.chances[self.seat]
        return max(points / self.margin, chance / MARGIN_OF_CHANCE)


def mean_of(outlooks: Sequence[Outlook]) -> Outlook:
    chances, points = zip(*outlooks, strict=True)
    return Outlook(
        tuple(map(fmean, zip(*chances, strict=True))), tuple(map(fmean, zip(*points, strict=True)))
    )


class Marking(NamedTuple):
    """This is how an answer went. Its outlooks are stored, so the page never changes its mind."""

    is_right: bool
    best: Outlook
    other: Outlook  # of the player's plan or, if they gave up, of `grabbing_plan`


def codes_of(pack: Pack, moves: Sequence[str]) -> list[int]:
    return list(map(notation_for(pack).parse, moves))


def mark(
    game: Game, answer: Sequence[str], played: Sequence[int], weights: Weights | None = None
) -> Marking:
    """Mark the moves that were played for the game's next turn, by the position that they end in.

    The answer is searched again too, so the two are comparable even if the weights have changed.
    """
    s, best_moves = game.state, codes_of(game.pack, answer)
    judge = Judge(game.pack, s, weights)
    best = mean_of(judge.by_deck(unforeseen(s, best_moves)))
    if played and ending_key(s, played) == ending_key(s, best_moves):
        return Marking(True, best, best)
    other = mean_of(judge.by_deck(unforeseen(s, played or grabbing_plan(s))))
    return Marking(bool(played) and judge.shortfall(best, other) < AS_GOOD, best, other)
