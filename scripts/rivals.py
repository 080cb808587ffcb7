"""Other searches, for `hard` to meet at equal time:

    uv run ageofciv arena hard@0.1s scripts.rivals:Rollouts --games 400

Each has RIVAL_SECONDS for a turn, 0.1 by default, and shares it between moves as `hard` does.
"""

import os

import pyspiel

from ageofciv import Game
from ageofciv.bots.players import share_of_turn
from ageofciv.bots.searcher import MOST_ITERATIONS, Searcher
from ageofciv.envs.openspiel import load_game

SECONDS = float(os.environ.get("RIVAL_SECONDS", "0.1"))


class Rollouts(Searcher):
    """The same search, with a game of random moves in place of the network."""

    def __init__(self, seed: int) -> None:
        super().__init__("rollouts", seed, MOST_ITERATIONS, SECONDS)

    def _network(self, game: Game) -> None:
        return None


class OpenSpielMcts:
    """OpenSpiel's C++ bot, with the settings of its own example: UCT 2, one rollout, a solver."""

    def __init__(self, seed: int) -> None:
        self._seed = seed % 2**30
        self._game = None

    def choose(self, game: Game) -> str:
        if len(moves := game.legal_moves()) == 1:
            return moves[0]
        setup = game.setup
        self._game = self._game or load_game(
            setup.players, setup.pack, setup.expansions, setup.options
        )
        self._seed += 1
        bot = pyspiel.MCTSBot(
            self._game,
            pyspiel.RandomRolloutEvaluator(1, self._seed),
            uct_c=2,
            max_simulations=10**8,
            max_memory_mb=1000,
            solve=True,
            seed=self._seed,
            verbose=False,
            max_wall_clock_time=SECONDS * share_of_turn(game),
        )
        state = self._game.state_from(game)
        root = bot.mcts_search(state)
        # With too little time for a second simulation, the root has no children yet.
        return self._game.moves[root.best_child().action] if root.children else moves[0]
