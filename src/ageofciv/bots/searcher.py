"""The `hard` bot decides here how long to search for each move."""

import math
import threading
import time
from collections.abc import Iterator

from ageofciv import engine
from ageofciv.bots.budget import share_of_turn
from ageofciv.bots.builds import Evaluator, Network, Search
from ageofciv.bots.players import Player, gains_nothing, is_pure_gain
from ageofciv.bots.weights import Weights, network_for
from ageofciv.cards.faults import quote
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.engine import constants as c
from ageofciv.game.game import Game
from ageofciv.game.setup import integer

# The plain engine is some hundreds of times slower.
USUAL_ITERATIONS = 20_000 if engine.compiled else 120
MAX_ITERATIONS = 2_000_000
MAX_ITERATIONS_A_SECOND = 400_000  # more than any machine manages; it sizes a timed search's tree
IDLE_MOVE = 90  # marked down by this in an exact search, which is less than a tie-break
EDGES_AN_ITERATION = 24  # about three times what the built-in pack needs
SHORT_SEARCH = 100  # iterations, for which making a tree costs about as much as filling it


def check_budget(iterations: object, seconds: object) -> None:
    if iterations is not None and not 1 <= integer("iterations", iterations) <= MAX_ITERATIONS:
        raise ValueError(f"iterations must be from 1 to {MAX_ITERATIONS}, not {quote(iterations)}")
    if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
        raise ValueError(f"seconds must be a number above 0, not {quote(seconds)}")


class Searcher(Player):
    """A searcher has `iterations` and `seconds` for each turn, and stops when either runs out."""

    def __init__(
        self,
        name: str,
        seed: int | None,
        iterations: int,
        seconds: float = math.inf,
        weights: Weights | None = None,
    ) -> None:
        super().__init__(name, seed)
        self._iterations = iterations
        self._seconds = seconds
        self._weights = weights

    def _network(self, game: Game) -> Network | None:
        return network_for(game.pack, self._weights)

    def _choose(self, game: Game, rng: engine.RandomGenerator) -> int:
        start, s = time.monotonic(), game.state
        moves = engine.legal_moves(s)
        if len(moves) == 1:
            return moves[0]
        share = share_of_turn(game)
        deadline = start + share * self._seconds
        left = math.ceil(share * min(self._iterations, self._seconds * MAX_ITERATIONS_A_SECOND))
        if left <= SHORT_SEARCH:
            search = _kept_search(game.pack, self._network(game), left, threading.get_ident())
        else:
            search = _new_search(self._network(game), left)
        search.begin(s, rng)
        while search.run(1) and left > 1 and time.monotonic() < deadline:
            left -= 1
        return next(ranked_moves(s, search))


def _new_search(network: Network | None, iterations: int) -> Search:
    evaluator = None if network is None else Evaluator(network)
    return Search(evaluator, iterations * EDGES_AN_ITERATION + 1000)


@per_pack
def _kept_search(_pack: Pack, network: Network | None, iterations: int, _thread: int) -> Search:
    return _new_search(network, iterations)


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
            upper_bounds[move] = rank - for_idling if gains_nothing(s, move) else rank
