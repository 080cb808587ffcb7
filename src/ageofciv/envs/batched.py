"""A batch plays many games as NumPy arrays. `ageofciv.envs.batch` makes one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ageofciv.cards.faults import quote
from ageofciv.envs.builds import Row, Stepper, seed_after
from ageofciv.envs.encoding import encoding_for
from ageofciv.envs.rivals import Rivals, RivalsGiven
from ageofciv.envs.stepper import GIVE_UP
from ageofciv.game.game import Game, replayed
from ageofciv.game.notation import IllegalMove
from ageofciv.game.setup import integer, make_setup, seeded

MAX_GAMES = 1_000_000


class Batch:
    """A batch's arrays have a row for each game, and `reset` and `step` fill them in place."""

    def __init__(self, n: int, sample: Game, seed: int | None, rivals: RivalsGiven | None) -> None:
        if not 1 <= (n := integer("n", n)) <= MAX_GAMES:
            raise ValueError(f"n must be from 1 to {MAX_GAMES}, not {quote(n)}")
        self._setup = sample.setup
        pack, players = self._setup.pack, self._setup.players
        self._encoding = encoding_for(pack, players)
        self._rivals = None if rivals is None else Rivals(rivals, players)
        self.moves, self.sections = self._encoding.moves, self._encoding.sections
        self.observations = np.zeros((n, self._encoding.size), np.float32)
        self.masks = np.zeros((n, len(self.moves)), np.bool_)
        self.seats = np.zeros(n, np.longlong)
        self.rewards = np.zeros((n, players), np.float32)
        self.terminated = np.zeros(n, np.bool_)
        # The engine trusts this copy of the masks, which no caller can write to.
        self._legal, self._rows = self.masks.copy(), np.arange(n)
        self._stepper = self._new_stepper(sample)
        self._is_whole = False  # a rival can raise, or be interrupted, in the middle of a step
        self.reset(seeded(None).word() if seed is None else seed)

    def _new_stepper(self, sample: Game) -> Stepper:
        masks, terminated = self._legal.view(np.int8), self.terminated.view(np.int8)
        arrays = (self.observations, masks, self.seats, self.rewards, terminated)
        encoder, masker = self._encoding.encoder, self._encoding.masker
        rivals = partial(self._rivals_moves, self._rivals) if self._rivals else None
        return Stepper(sample.state, encoder, masker, arrays, rivals)

    def _rivals_moves(self, rivals: Rivals, row: int) -> Sequence[int]:
        game = self.game(row)
        before = game.move_count
        rivals.play(game, row % self._setup.players)
        return game.codes[before:]

    def __len__(self) -> int:
        return len(self.seats)

    def reset(self, seed: int | None = None) -> None:
        """Give row i the deal of `Game(seed=seed + i)`. The seed also fixes all later deals."""
        seed = seed_after(self._row(0).seed) if seed is None else integer("seed", seed) % 2**64
        if self._rivals:
            self._rivals.reseed(seed)
        self._run(self._stepper.reset, seed)

    def step(self, actions: ArrayLike) -> None:
        """Play one action in each row. If any is illegal, raise `IllegalMove` and play none."""
        numbers = self._numbers(actions)
        if not (is_legal := self._legal[self._rows, numbers]).all():
            self._refuse(int(is_legal.argmin()), numbers)
        self._run(self._stepper.step, numbers)

    def _step_or_give_up(self, actions: ArrayLike) -> NDArray[np.bool_]:
        """Step as Gymnasium does, where an illegal action loses. Return which were legal."""
        numbers = self._numbers(actions)
        is_legal: NDArray[np.bool_] = self._legal[self._rows, numbers]
        self._run(self._stepper.step, np.where(is_legal, numbers, GIVE_UP))
        return is_legal

    def _numbers(self, actions: ArrayLike) -> NDArray[np.longlong]:
        if not self._is_whole:
            raise ValueError("The last step was cut short; call reset()")
        given = np.asarray(actions)
        if given.shape != self._rows.shape or given.dtype.kind not in "iu":
            raise ValueError(
                f"actions must be {len(self)} whole numbers, one for each row, "
                f"not {given.dtype} of shape {given.shape}"
            )
        if (is_unknown := (given < 0) | (given >= len(self.moves))).any():
            self._refuse(int(is_unknown.argmax()), given)
        return given.astype(np.longlong, order="C")

    def _refuse(self, row: int, actions: NDArray[Any]) -> NoReturn:
        why = "It is not among the legal moves"
        try:
            self._encoding.legal_code(self._row(row).state, int(actions[row]))
        except IllegalMove as error:
            why = str(error)
        raise IllegalMove(f"Action {actions[row]} in row {row}: {why}")

    def _run(self, work: Callable[[Any], None], argument: object) -> None:
        self._is_whole = False
        work(argument)
        np.copyto(self.masks, self._legal)
        self._is_whole = True

    def game(self, row: int) -> Game:
        """Return a copy of the game in play in this row."""
        found = self._row(row)
        return self._replayed(found.seed, found.moves)

    def finished_game(self, row: int) -> Game | None:
        """Return the game that last ended in this row."""
        found = self._row(row)
        moves = found.ended_moves
        return None if moves is None else self._replayed(found.ended_seed, moves)

    def _replayed(self, seed: int, moves: list[int]) -> Game:
        pack, players, expansions, options, *_ = self._setup
        return replayed(make_setup(pack, players, seed, expansions, None, options), moves)

    def _row(self, row: int) -> Row:
        if not -len(self) <= integer("row", row) < len(self):
            raise IndexError(f"row must be from 0 to {len(self) - 1}, not {quote(row)}")
        return self._stepper.rows[row]

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("A batch cannot be pickled. Make one in each process, or pickle game(i).")

    def __repr__(self) -> str:
        return f"<Batch: {len(self)} games of {self._setup.players} players>"
