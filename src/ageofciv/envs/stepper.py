"""Play one move in each of many games, and fill their arrays. It is compiled with the engine."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from ageofciv.engine import constants as c
from ageofciv.engine.random_generator import STRIDE, WORD, RandomGenerator, scramble
from ageofciv.engine.setup import new_game, shuffle_deal
from ageofciv.engine.state import State
from ageofciv.engine.turn import apply
from ageofciv.envs.encoder import Encoder, Masker, reward_of
from ageofciv.envs.rows import flags_in, numbers_in, prefetch

GIVE_UP: Final = -1  # as an action, which ends the game as a loss for its player


def seed_after(seed: int) -> int:
    """Return the seed of the deal that follows this one. Both are below 2**64."""
    return scramble(((seed ^ WORD) + STRIDE) & WORD)


class Row:
    """A row holds game after game, so that the positions stay side by side in memory."""

    def __init__(self, s: State) -> None:
        self.state = s.copy()
        self.seed = self.ended_seed = 0
        self.moves: list[int] = []
        self.ended_moves: list[int] | None = None  # of the game before this one


class Stepper:
    def __init__(
        self,
        sample: State,
        encoder: Encoder,
        masker: Masker,
        arrays: tuple[Any, ...],
        rivals: Callable[[int], Sequence[int]] | None,
    ) -> None:
        """`rivals` gives the moves in a row up to its learner's, whose seat is row % players."""
        self.sample, self.encoder, self.masker, self.rivals = sample, encoder, masker, rivals
        self.observations, self.masks, self.seats, self.rewards, self.terminated = arrays
        # As objects, which the rows' lists of moves can share
        self.codes = [self.masker.codes[action] for action in range(self.masker.size)]
        self.rng = RandomGenerator(0)
        self.rows = [Row(sample) for _ in arrays[0]]

    def reset(self, seed: int) -> None:
        for number in range(len(self.rows)):
            row = self.rows[number]
            row.ended_moves = None
            self.deal(number, row, (seed + number) & WORD)
            self.report(number, row.state)
            self.show(number, row.state)

    def step(self, actions: Any) -> None:
        """Play one action in each row. The caller has checked that they are legal."""
        for number in range(len(self.rows)):
            row, action = self.rows[number], actions[number]
            s = row.state
            if number + 1 < len(self.rows):
                following = self.rows[number + 1]
                prefetch(following.state)
            if action == GIVE_UP:
                self.report_loss(number, s)
            else:
                apply(s, self.masker.codes[action])
                row.moves.append(self.codes[action])
                if self.rivals is not None:
                    self.let_rivals_play(number, row)
                self.report(number, s)
            if self.terminated[number]:
                row.ended_seed, row.ended_moves = row.seed, row.moves
                self.deal(number, row, seed_after(row.seed))
            self.show(number, s)

    def deal(self, number: int, row: Row, seed: int) -> None:
        like, self.rng.counter = self.sample, seed
        has_events, has_tiles = like.events[0] != c.NO_CARD, like.innovations_left > 0
        piles = shuffle_deal(like.arrays, like.players, has_events, has_tiles, self.rng)
        s = new_game(like.arrays, like.players, like.rules, like.options, like.coins, piles)
        row.state.copy_from(s)
        row.seed, row.moves = seed, []
        self.let_rivals_play(number, row)

    def let_rivals_play(self, number: int, row: Row) -> None:
        s = row.state
        if self.rivals is not None and s.phase != c.OVER and s.seat != number % s.players:
            for move in self.rivals(number):
                apply(s, move)
                row.moves.append(move)

    def report(self, number: int, s: State) -> None:
        self.terminated[number] = s.phase == c.OVER
        for seat in range(s.players):
            self.rewards[number, seat] = reward_of(s, seat) if s.phase == c.OVER else 0

    def report_loss(self, number: int, s: State) -> None:
        """End a row's game as a loss for its mover, and share the win among the others."""
        self.terminated[number], loss = 1, -1.0 / (s.players - 1)
        for seat in range(s.players):
            self.rewards[number, seat] = loss if seat == s.seat else loss * loss

    def show(self, number: int, s: State) -> None:
        self.seats[number] = s.seat
        self.encoder.write(s, s.seat, numbers_in(self.observations, number))
        self.masker.write(s, flags_in(self.masks, number))
