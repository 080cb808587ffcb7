"""A searcher decides how long to search for each move, and plays the best that it finds."""

import math
import threading
import time
from collections.abc import Iterator

from ageofciv import engine
from ageofciv.bots.budget import share_of_turn
from ageofciv.bots.builds import Evaluator, Search
from ageofciv.bots.guards import buys_in_vain, gains_nothing, is_pure_gain
from ageofciv.bots.players import Player
from ageofciv.bots.weights import Weights, network_for
from ageofciv.cards.faults import quote
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.engine import constants as c
from ageofciv.game.game import Game
from ageofciv.game.setup import integer

MAX_ITERATIONS = 2_000_000
MAX_ITERATIONS_A_SECOND = 400_000  # more than any machine manages; it sizes a timed search's tree
IDLE_MOVE = 90  # marked down by this in an exact search, which is less than a tie-break
EDGES_AN_ITERATION = 24  # about three times what the built-in pack needs
MAX_EDGES = MAX_ITERATIONS * EDGES_AN_ITERATION
SMALL_TREE = 4000  # edges, for which making a tree costs about as much as filling it


def check_budget(iterations: object, seconds: object) -> None:
    if iterations is not None and not 1 <= integer("iterations", iterations) <= MAX_ITERATIONS:
        raise ValueError(f"iterations must be from 1 to {MAX_ITERATIONS}, not {quote(iterations)}")
    if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
        raise ValueError(f"seconds must be a number above 0, not {quote(seconds)}")


class Searcher(Player):
    """A searcher has `iterations` and `seconds` for each turn, and stops when either runs out.

    The search for one move also stops when its tree has `most_edges`.
    """

    def __init__(
        self,
        name: str,
        seed: int | None,
        iterations: int,
        seconds: float = math.inf,
        weights: Weights | None = None,
        most_edges: int = MAX_EDGES,
    ) -> None:
        super().__init__(name, seed)
        self._iterations = iterations
        self._seconds = seconds
        self._weights = weights
        self._most_edges = most_edges

    def _choose(self, game: Game, rng: engine.RandomGenerator) -> int:
        moves = engine.legal_moves(game.state)
        if len(moves) == 1:
            return moves[0]
        return self._pick(game, self._search(game, rng), rng)

    def _pick(self, game: Game, search: Search, rng: engine.RandomGenerator) -> int:
        return next(ranked_moves(game.state, search))

    def _search(self, game: Game, rng: engine.RandomGenerator) -> Search:
        share = share_of_turn(game)
        deadline = time.monotonic() + share * self._seconds
        left = math.ceil(share * min(self._iterations, self._seconds * MAX_ITERATIONS_A_SECOND))
        # The tree's size bounds the work on a pack whose positions have hundreds of moves.
        size = min(max(left * EDGES_AN_ITERATION + 1000, SMALL_TREE), self._most_edges)
        if size <= SMALL_TREE:
            search = _kept_search(game.pack, self._weights, size, threading.get_ident())
        else:
            search = _new_search(game.pack, self._weights, size)
        search.begin(game.state, rng)
        while search.run(1) and left > 1 and time.monotonic() < deadline:
            left -= 1
        return search


def _new_search(pack: Pack, weights: Weights | None, size: int) -> Search:
    return Search(Evaluator(network_for(pack, weights)), size)


@per_pack
def _kept_search(pack: Pack, weights: Weights | None, size: int, _thread: int) -> Search:
    return _new_search(pack, weights, size)


def ranked_moves(s: engine.State, search: Search) -> Iterator[int]:
    """Yield the legal moves, the best first."""
    ranks = {move: rank for move, rank, _ in search.results()}
    # The network can misjudge mid-turn by more than a small gain.
    over_ending = ranks[c.END] + 1 if c.END in ranks and not search.is_exact() else -math.inf
    for_idling = IDLE_MOVE if search.is_exact() else math.inf
    tried = set()
    # Trying a move is slow, so each keeps the best rank that it could get until it comes on top.
    upper_bounds = {move: max(rank, over_ending) for move, rank in ranks.items()}
    while upper_bounds:
        move = max(upper_bounds, key=upper_bounds.__getitem__)
        if move in tried:
            del upper_bounds[move]
            yield move
        else:
            rank = upper_bounds[move] if is_pure_gain(s, move) else ranks[move]
            tried.add(move)
            is_idle = gains_nothing(s, move) or buys_in_vain(s, move, search.evaluator)
            upper_bounds[move] = rank - for_idling if is_idle else rank
