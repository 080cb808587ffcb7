"""The `hard` bot: how long it searches for each move."""

import math
import time
from functools import partial

from ageofciv import engine
from ageofciv.bots.builds import Judge, Search
from ageofciv.bots.players import Player, gains_nothing, is_pure_gain, share_of_turn
from ageofciv.bots.weights import network_for
from ageofciv.engine import constants as c
from ageofciv.game.game import Game, setup_of, state_of

# The plain engine is some hundreds of times slower.
USUAL_ITERATIONS = 20_000 if engine.compiled else 120
MOST_ITERATIONS = 2_000_000
MOST_A_SECOND = 400_000  # more than any machine manages; it sizes a timed search's tree
IDLE_MOVE = 90  # marked down by this, which is less than a tie-break
EDGES_AN_ITERATION = 24  # about three times what the built-in pack needs


class Searcher(Player):
    """It stops at whichever comes first of `iterations` and `seconds`, both for a whole turn."""

    def __init__(
        self, name: str, seed: int | None, iterations: int, seconds: float = math.inf
    ) -> None:
        super().__init__(name, seed)
        self._iterations = iterations
        self._seconds = seconds

    def _judge(self, game: Game) -> Judge | None:
        return Judge(network_for(setup_of(game).pack))

    def _choose(self, game: Game, chance: engine.Chance) -> int:
        start, s = time.monotonic(), state_of(game)
        moves = engine.legal_moves(s)
        if len(moves) == 1:
            return moves[0]
        share = share_of_turn(game)
        deadline = start + share * self._seconds
        left = math.ceil(share * min(self._iterations, self._seconds * MOST_A_SECOND))
        search = Search(self._judge(game), left * EDGES_AN_ITERATION + 1000)
        search.begin(s, chance)
        batch = 32 if engine.compiled else 1
        while search.run(min(batch, left)) and left > batch and time.monotonic() < deadline:
            left -= batch
        return ranked_moves(s, search)[0]


def ranked_moves(s: engine.State, search: Search) -> list[int]:
    """The best first."""
    ranks = {move: rank for move, rank, _ in search.results()}
    if c.END in ranks and s.round < c.ROUNDS:
        # The network can misjudge mid-turn by more than a small gain. The last turn is exact.
        for move in filter(partial(is_pure_gain, s), ranks):
            ranks[move] = max(ranks[move], ranks[c.END] + 1)
    return sorted(ranks, key=lambda move: IDLE_MOVE * gains_nothing(s, move) - ranks[move])
