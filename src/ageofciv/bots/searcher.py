"""A searcher decides how long to search for each move, and plays the best that it finds."""

import math
import threading
import time
from array import array
from collections.abc import Iterator

from ageofciv import engine
from ageofciv.bots.budget import EDGES_AN_ITERATION, SMALL_TREE
from ageofciv.bots.builds import (
    Chooser,
    Evaluator,
    Guards,
    Network,
    Ranking,
    Search,
    edges_for,
    iterations_for,
    share_of_turn,
)
from ageofciv.bots.chooser import PLAIN_SEARCH
from ageofciv.bots.guards import NO_MOVE
from ageofciv.bots.players import Player
from ageofciv.bots.weights import Weights, network_for, weights_for
from ageofciv.cards.faults import quote
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.game.game import Game
from ageofciv.game.setup import integer

MAX_ITERATIONS = 2_000_000
MAX_ITERATIONS_A_SECOND = 400_000  # more than any machine manages; it sizes a timed search's tree
MAX_EDGES = MAX_ITERATIONS * EDGES_AN_ITERATION
STRETCH = 64  # iterations, after which Python can see a signal or run another thread


def check_budget(iterations: object, seconds: object) -> None:
    if iterations is not None and not 1 <= integer("iterations", iterations) <= MAX_ITERATIONS:
        raise ValueError(f"iterations must be from 1 to {MAX_ITERATIONS}, not {quote(iterations)}")
    if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
        raise ValueError(f"seconds must be a number above 0, not {quote(seconds)}")


class Searcher(Player):
    """A searcher has `iterations` and `seconds` for each turn, and stops when either runs out.

    The search for one move also stops when its tree has `most_edges`. With an `error`, even of 0,
    it keeps to the guards of the weaker levels, and counts the last turn out.
    """

    def __init__(
        self,
        name: str,
        seed: int | None,
        iterations: int,
        seconds: float = math.inf,
        weights: Weights | None = None,
        most_edges: int = MAX_EDGES,
        error: int = PLAIN_SEARCH,
    ) -> None:
        super().__init__(name, seed)
        self._iterations = iterations
        self._seconds = seconds
        self._weights = weights
        self._most_edges = most_edges
        self._error = error

    @property
    def iterations(self) -> int:
        return self._iterations

    @property
    def is_timed(self) -> bool:
        return self._seconds != math.inf

    def own_chooser(self, sample: Game) -> Chooser:
        """Make a chooser of this level that shares nothing, so that it can run without the GIL."""
        network = (self._weights or weights_for(sample.pack)).fitted_to(sample.pack)
        most = iterations_for(share_of_turn(sample.state, array("i"), 0), self._iterations)
        return self._at_level(_new_chooser(network, sample.pack, edges_for(most, self._most_edges)))

    def _at_level(self, chooser: Chooser) -> Chooser:
        chooser.set_level(self._iterations, self._error, self._most_edges)
        return chooser

    def _choose(self, game: Game, rng: engine.RandomGenerator) -> int:
        s, history = game.state, array("i", game.codes)
        chooser = self._at_level(_kept_chooser(game.pack, self._weights, threading.get_ident()))
        if (move := chooser.sure_move(s, history, len(history))) != NO_MOVE:
            return move
        share = share_of_turn(s, history, len(history))
        return self._search(game, chooser, share, rng).pick(s, history, len(history))

    def _search(
        self, game: Game, chooser: Chooser, share: float, rng: engine.RandomGenerator
    ) -> Chooser:
        """Search with this chooser, or with a new one if its tree is too small."""
        deadline = time.monotonic() + share * self._seconds
        a_turn = min(self._iterations, self._seconds * MAX_ITERATIONS_A_SECOND)
        iterations = iterations_for(share, a_turn)
        if (size := edges_for(iterations, self._most_edges)) > SMALL_TREE:
            network = network_for(game.pack, self._weights)
            chooser = self._at_level(_new_chooser(network, game.pack, size))
        chooser.follow(rng)
        chooser.begin(game.state, iterations)
        stretch = 1 if self.is_timed else STRETCH
        while chooser.think(stretch) and time.monotonic() < deadline:
            pass
        return chooser


def _new_chooser(network: Network, pack: Pack, size: int) -> Chooser:
    return Chooser(Evaluator(network), engine.State(pack.arrays), size)


@per_pack
def _kept_chooser(pack: Pack, weights: Weights | None, _thread: int) -> Chooser:
    return _new_chooser(network_for(pack, weights), pack, SMALL_TREE)


def ranked_moves(s: engine.State, search: Search) -> Iterator[int]:
    """Yield the legal moves, the best first."""
    ranking = Ranking(Guards(search.evaluator, s), len(search.visits()))
    ranking.read(search)
    while (move := ranking.take(s)) != NO_MOVE:
        yield move
