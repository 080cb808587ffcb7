"""The random player, and the player that plans one whole turn."""

import secrets
from typing import TYPE_CHECKING

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.engine.moves import kind_of
from ageofciv.game.game import Game, setup_of, state_of
from ageofciv.game.notation import Move, notation_for
from ageofciv.game.setup import integer

if TYPE_CHECKING or engine.compiled is None:
    from ageofciv.bots.valuation import turn_worth
else:
    turn_worth = engine.compiled.turn_worth


class Player:
    def __init__(self, name: str, seed: int | None) -> None:
        self.name = name
        # An integer and not a generator, so that a bot pickles.
        self._seed = secrets.randbits(64) if seed is None else integer("seed", seed)

    def choose(self, game: Game) -> Move:
        if game.is_over:
            raise ValueError("The game is over, so there is no move to choose")
        chance = engine.Chance(self._seed)
        self._seed = chance.word()
        return notation_for(setup_of(game).pack)[self._choose(state_of(game), chance)]

    def _choose(self, s: engine.State, chance: engine.Chance) -> int:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<Bot {self.name!r}>"


class RandomPlayer(Player):
    def _choose(self, s: engine.State, chance: engine.Chance) -> int:
        moves = engine.legal_moves(s)
        return moves[chance.below(len(moves))]


class Planner(Player):
    """Plays the first move of the best whole turn that it finds.

    It tries every first move, and from then on follows the `breadth` most promising placements.
    It allows for `foresight` later turns, and may prefer a plan that is worse by up to `whim`
    hundredths of a point.
    """

    def __init__(
        self, name: str, seed: int | None, *, breadth: int, foresight: int, whim: int
    ) -> None:
        super().__init__(name, seed)
        self._breadth = breadth
        self._foresight = foresight
        self._whim = whim

    def _choose(self, s: engine.State, chance: engine.Chance) -> int:
        moves = engine.legal_moves(s)
        if len(moves) == 1:
            return moves[0]
        scratch = s.copy()
        whim = self._whim if s.round < c.ROUNDS else 0  # the last turn can be counted exactly

        def worth(move: int) -> int:
            if kind_of(move) in (c.END, c.REST):  # never stop on a whim
                return turn_worth(s, scratch, move == c.REST, self._foresight)
            after = _after(s, move)
            stopping = turn_worth(after, scratch, False, self._foresight)
            return self._best_finish(after, stopping, scratch) + chance.below(whim + 1)

        return max(moves, key=worth)

    def _best_finish(self, s: engine.State, stopping: int, scratch: engine.State) -> int:
        """The worth of the best way to finish the turn, given that of ending it now."""
        best = stopping
        options = []
        for move in engine.legal_moves(s):
            if move == c.REST:
                best = max(best, turn_worth(s, scratch, True, self._foresight))
            elif move != c.END:
                after = _after(s, move)
                options.append((turn_worth(after, scratch, False, self._foresight), after))
        options.sort(key=lambda option: -option[0])
        for worth, after in options[: self._breadth]:
            best = max(best, self._best_finish(after, worth, scratch))
        return best


def _after(s: engine.State, move: int) -> engine.State:
    after = s.copy()
    engine.apply(after, move)
    return after
