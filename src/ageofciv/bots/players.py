"""These are the random player and the planner, which searches one whole turn."""

import secrets
import time

from ageofciv import engine
from ageofciv.bots.budget import share_of_turn
from ageofciv.bots.builds import turn_worth
from ageofciv.engine import constants as c
from ageofciv.engine.moves import kind_of, target_of
from ageofciv.game.game import Game
from ageofciv.game.history import play_step, unforeseen
from ageofciv.game.notation import Move, notation_for
from ageofciv.game.setup import integer


def _changes(s: engine.State, move: int) -> list[int]:
    """List a move's changes in points, coins, workers and returning workers, if it does no more."""
    if kind_of(move) not in (c.PLACE, c.USE) or target_of(move):
        return []
    after = s.copy()
    events = play_step(after, move).log_events
    is_more = (
        e.kind == c.EFFECT_APPLIED or (e.kind in (c.GAINED, c.AFFECTED) and e.seat != s.seat)
        for e in events
    )
    if after.phase == c.DECIDING or any(is_more):
        return []
    counts = ((after.points, s.points), (after.coins, s.coins), (after.workers, s.workers))
    return [*(new[s.seat] - old[s.seat] for new, old in counts), s.on_red - after.on_red]


def gains_nothing(s: engine.State, move: int) -> bool:
    """Return whether a placement brings no card, point, coin or worker, like a raid with no shields."""
    return max(_changes(s, move), default=1) <= 0


def is_pure_gain(s: engine.State, move: int) -> bool:
    changes = _changes(s, move)
    return any(changes) and min(changes) >= 0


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


class Planner(Player):
    """Plays the first move of the best whole turn that it finds.

    It tries every first move, and from then on follows the `breadth` most promising placements.
    It allows for `foresight` later turns, and may prefer a plan that is worse by up to `noise`
    hundredths of a point.
    """

    def __init__(
        self,
        name: str,
        seed: int | None,
        *,
        breadth: int,
        foresight: int,
        noise: int,
        seconds: float,
    ) -> None:
        super().__init__(name, seed)
        self._breadth = breadth
        self._foresight = foresight
        self._noise = noise
        self._seconds = seconds

    def _choose(self, game: Game, rng: engine.RandomGenerator) -> int:
        s = unforeseen(game.state)
        moves = engine.legal_moves(s)
        if len(moves) == 1:
            return moves[0]
        plan = Plan(s, self._breadth, self._foresight, self._seconds * share_of_turn(game))
        noise = self._noise if s.round < c.ROUNDS else 0  # the last turn can be counted exactly
        # Noise never stops a turn early, and never throws a worker away.
        worths = {move: plan.closing_worth(s, move) for move in moves if _closes_turn(s, move)}
        for move, after, stopping in plan.options(s, moves):
            bonus = -1 if gains_nothing(s, move) else rng.below(noise + 1)
            worths[move] = plan.best_finish(after, stopping) + bonus
        return max(worths, key=worths.__getitem__)


class Plan:
    """One search through the rest of a turn."""

    # No turn on a sane pack needs this many; it keeps the wildest pack to seconds.
    MAX_POSITIONS = 20_000
    # Free actions and decisions make turns long. Past the first depth it follows one line, and
    # past the second it stops.
    BROAD_DEPTH, MAX_DEPTH = 1, 6

    def __init__(self, s: engine.State, breadth: int, foresight: int, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds
        self._scratch = s.copy()
        self._breadth = breadth
        self._foresight = foresight
        self._positions = 0

    def closing_worth(self, s: engine.State, move: int) -> int:
        self._positions += 1
        return turn_worth(s, self._scratch, move, self._foresight)

    def options(self, s: engine.State, moves: list[int]) -> list[tuple[int, engine.State, int]]:
        """Each move that keeps the turn open, its position, and the worth of ending there."""
        found = []
        for move in moves:
            if not _closes_turn(s, move):
                after = s.copy()
                engine.apply(after, move)
                found.append((move, after, self.closing_worth(after, c.END)))
        return sorted(found, key=lambda option: -option[2])

    def best_finish(self, s: engine.State, stopping: int, depth: int = 0) -> int:
        """The worth of the best way to finish the turn, given that of ending it now."""
        is_spent = self._positions > self.MAX_POSITIONS or time.monotonic() > self._deadline
        if is_spent or depth == self.MAX_DEPTH:
            return stopping
        moves = engine.legal_moves(s)
        best = max(stopping, self.closing_worth(s, c.REST)) if c.REST in moves else stopping
        options = self.options(s, moves)[: 1 if depth > self.BROAD_DEPTH else self._breadth]
        finishes = [self.best_finish(after, worth, depth + 1) for _, after, worth in options]
        # A turn cannot end in the middle of a decision.
        return max(finishes if s.phase == c.DECIDING else [best, *finishes])


def _closes_turn(s: engine.State, move: int) -> bool:
    is_ending = s.phase == c.DECIDING and s.resume == c.CHOOSING
    return is_ending or kind_of(move) in (c.END, c.REST, c.CHOOSE)
