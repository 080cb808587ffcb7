"""A player has a name and a seed. The simplest one moves at random."""

import secrets

from ageofciv import engine
from ageofciv.game.game import Game
from ageofciv.game.notation import Move, notation_for
from ageofciv.game.setup import integer


class Player:
    def __init__(self, name: str, seed: int | None) -> None:
        self.name = name
        # An integer and not a generator, so that a bot pickles.
        self._seed = secrets.randbits(64) if seed is None else integer("seed", seed)

    def reseed(self, seed: int) -> None:
        self._seed = seed

    def choose(self, game: Game) -> Move:
        if game.is_over:
            raise ValueError("The game is over, so there is no move to choose")
        rng = engine.RandomGenerator(self._seed)
        self._seed = rng.word()
        return notation_for(game.pack)[self._choose(game, rng)]

    def _choose(self, game: Game, rng: engine.RandomGenerator) -> int:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<Bot {self.name!r}>"


class RandomPlayer(Player):
    def _choose(self, game: Game, rng: engine.RandomGenerator) -> int:
        moves = engine.legal_moves(game.state)
        return moves[rng.below(len(moves))]
