"""A batch plays many games as NumPy arrays. `ageofciv.envs.batch` makes one."""

import threading
import weakref
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ageofciv.cards.faults import quote
from ageofciv.envs.builds import Crew, Helper, Record, Row, Stepper
from ageofciv.envs.encoding import check_dtype, encoding_for
from ageofciv.envs.rivals import Rivals, RivalsGiven
from ageofciv.envs.sample import check_flag
from ageofciv.envs.states import States, check_table, game_of, numbers_of, rows_of
from ageofciv.envs.stepper import DEAL_ANEW, GIVE_UP, LEAVE_ALONE
from ageofciv.game.game import Game
from ageofciv.game.notation import IllegalMove
from ageofciv.game.setup import integer, seeded

MAX_GAMES = 1_000_000
MAX_THREADS = 256
MOVES_A_PLAYER = 48  # that a row has room for at first
BLOCK = 32  # rows that a thread takes at a time, if no rival searches
STRETCH = 256  # blocks, or iterations of a rival, after which Python can see a signal


class Batch:
    """A batch's arrays have a row for each game, and its methods fill them in place."""

    def __init__(
        self,
        n: int,
        sample: Game,
        seed: int | None,
        rivals: RivalsGiven | None,
        dtype: DTypeLike,
        threads: int,
        skip_forced: bool,
        autoreset: bool,
    ) -> None:
        if not 1 <= (n := integer("n", n)) <= MAX_GAMES:
            raise ValueError(f"n must be from 1 to {MAX_GAMES}, not {quote(n)}")
        if not 1 <= (threads := integer("threads", threads)) <= MAX_THREADS:
            raise ValueError(f"threads must be from 1 to {MAX_THREADS}, not {quote(threads)}")
        self._table, players = sample.setup, sample.players
        self._encoding = encoding_for(sample.pack, players)
        self._rivals = None if rivals is None else Rivals(rivals, players)
        self._skips_forced = check_flag("skip_forced", skip_forced)
        self._deals_again = check_flag("autoreset", autoreset)
        self.moves, self.sections = self._encoding.moves, self._encoding.sections
        self.observations: NDArray[Any] = np.zeros((n, self._encoding.size), check_dtype(dtype))
        self.masks = np.zeros((n, len(self.moves)), np.bool_)
        self.seats = np.zeros(n, np.longlong)
        self.rewards = np.zeros((n, players), np.float32)
        self.terminated = np.zeros(n, np.bool_)
        self._orders = np.zeros(n, np.intc)
        room = MOVES_A_PLAYER * players
        self._rows = tuple(Row(sample.state, Record(room), Record(room)) for _ in range(n))
        self._steppers = self._new_steppers(sample, min(threads, n))
        self._crew = self._new_crew()
        self._lock = threading.RLock()  # since a step releases the GIL
        self._is_busy = False
        self._is_whole = False  # a rival can raise, or be interrupted, in the middle of a step
        self.reset(seeded(None).word() if seed is None else seed)

    def _new_steppers(self, sample: Game, count: int) -> list[Stepper]:
        arrays = {
            "observations": self.observations,
            "masks": self.masks.view(np.uint8),
            "seats": self.seats,
            "rewards": self.rewards,
            "terminated": self.terminated.view(np.uint8),
            "orders": self._orders,
            "legal": np.packbits(self.masks, axis=1),
        }
        shared = (sample.state, self._encoding.encoder, self._encoding.masker, self._rows, arrays)
        rules = (self._skips_forced, self._deals_again)
        return [
            Stepper(*shared, self._rivals.compiled(sample) if self._rivals else (), *rules)
            for _ in range(count)
        ]

    def _new_crew(self) -> Crew:
        effort = self._rivals.iterations if self._rivals else 0
        crew = Crew(self._steppers, 1 if effort else BLOCK, max(STRETCH // max(effort, 1), 1))
        weakref.finalize(self, _dismiss, crew.helpers).atexit = False
        for helper in crew.helpers:
            threading.Thread(target=helper.serve, name="ageofciv batch", daemon=True).start()
        return crew

    def __len__(self) -> int:
        return len(self._rows)

    def _check_ready(self, overwritten: Iterable[int] = ()) -> None:
        """Call this with the lock held. Only work that overwrites every row mends a broken batch."""
        if self._is_busy:
            raise ValueError("A rival may not use its own batch in the middle of a step")
        if not self._is_whole and len(set(overwritten)) < len(self):
            raise ValueError("The last step was cut short; call reset()")

    def reset(self, seed: int | None = None, rows: ArrayLike | slice | None = None) -> None:
        """Deal these rows anew, or all. With a seed, row i gets the deal of `Game(seed=seed + i)`."""
        numbers = numbers_of(rows, len(self), "rows")
        firsts = {} if seed is None else dict.fromkeys(numbers.tolist(), integer("seed", seed))
        self._deal(numbers, firsts)

    def _deal(self, numbers: NDArray[np.intp], firsts: Mapping[int, int]) -> None:
        """Deal these rows anew. A row in `firsts` adds its own number to the seed that it has there."""
        with self._lock:
            self._check_ready(numbers)
            for number, first in firsts.items():
                self._rows[number].future = first % 2**64
            self._orders[:] = LEAVE_ALONE
            self._orders[numbers] = DEAL_ANEW
            self._run()

    def step(self, actions: ArrayLike) -> None:
        """Play one action in each row. If any is illegal, raise `IllegalMove` and play none."""
        with self._lock:
            self._check_ready()
            self._take(actions, gives_up=False)
            self._run()

    def _step_or_give_up(self, actions: ArrayLike, anew: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Step as Gymnasium does, where an illegal action loses. Return which were illegal.

        The rows that are marked in `anew` are dealt instead.
        """
        with self._lock:
            self._check_ready()
            self._take(actions, gives_up=True)
            self._orders[anew] = DEAL_ANEW
            self._run()
            return np.equal(self._orders, GIVE_UP)

    def _take(self, actions: ArrayLike, gives_up: bool) -> None:
        given = np.asarray(actions)
        if given.shape != self._orders.shape or given.dtype.kind not in "iu":
            raise ValueError(
                f"actions must be {len(self)} whole numbers, one for each row, "
                f"not {given.dtype} of shape {given.shape}"
            )
        row = self._steppers[0].take_actions(np.ascontiguousarray(given, np.longlong), gives_up)
        if row >= 0:
            self._refuse(row, int(given[row]))

    def _refuse(self, row: int, action: int) -> NoReturn:
        why = "It is not among the legal moves"
        try:
            self._encoding.legal_code(self._rows[row].state, action)
        except IllegalMove as error:
            why = str(error)
        raise IllegalMove(f"Action {action} in row {row}: {why}")

    def _run(self) -> None:
        self._is_whole = False
        try:
            self._crew.start()
            while self._crew.work():
                pass
        finally:
            has_waiting = self._crew.stop()
        if has_waiting:
            try:
                self._is_busy = True
                self._serve_waiting_rows()
            finally:
                self._is_busy = False
        self._is_whole = True

    def _serve_waiting_rows(self) -> None:
        """Ask the rivals that run in Python, and make room for long games."""
        for number in self._steppers[0].waiting_rows():
            row = self._rows[number]
            while row.is_waiting:
                moves = []
                if self._rivals and not row.is_done:
                    game = game_of(self._table, row.record)
                    self._rivals.reseed(row.chance + game.move_count)
                    self._rivals.play(game, row.seat, only_python=True)
                    moves = list(game.codes[row.record.count :])
                self._steppers[0].resume(number, moves)

    def get_states(self, rows: ArrayLike | slice | None = None) -> States:
        """Save these rows, or all."""
        numbers = numbers_of(rows, len(self), "rows").tolist()
        with self._lock:
            self._check_ready()
            return States(self._table, [self._rows[number].saved() for number in numbers])

    def set_states(
        self,
        states: States | Game | Sequence[Game],
        rows: ArrayLike | slice | None = None,
        *,
        seed: int | None = None,
    ) -> None:
        """Put a state or a game in each of these rows, or the same one in all of them.

        A `seed` draws anew all that players cannot know, such as the order of the deck.
        """
        numbers = numbers_of(rows, len(self), "rows").tolist()
        first = None if seed is None else integer("seed", seed) % 2**64
        if isinstance(states, States):
            check_table(self._table, states._table)
            saved = list(states._rows)
        else:
            saved = rows_of(self._table, states if isinstance(states, list | tuple) else [states])
        if len(saved) not in (1, len(numbers)):
            raise ValueError(f"{len(numbers)} rows take 1 state or as many, not {len(saved)}")
        if self._deals_again and any(each.is_done for each in saved):
            raise ValueError("Only a batch with autoreset=False can hold a game that has ended")
        with self._lock:
            self._check_ready(numbers)
            self._is_whole = False
            sources = saved * len(numbers) if len(saved) == 1 else saved
            self._steppers[0].restore(numbers, sources, isinstance(states, States), first)
            self._is_whole = True

    def game(self, row: int) -> Game:
        """Return a copy of the game in this row."""
        with self._lock:
            return game_of(self._table, self._row(row).record)

    def finished_game(self, row: int) -> Game | None:
        """Return the game that last ended in this row."""
        with self._lock:
            found = self._row(row)
            return game_of(self._table, found.ended) if found.has_ended else None

    def _row(self, row: int) -> Row:
        if not -len(self) <= integer("row", row) < len(self):
            raise IndexError(f"row must be from 0 to {len(self) - 1}, not {quote(row)}")
        return self._rows[row]

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("A batch cannot be pickled. Pickle its get_states(), or game(i).")

    def __repr__(self) -> str:
        return f"<Batch: {len(self)} games of {self._table.players} players>"


def _dismiss(helpers: list[Helper]) -> None:
    for helper in helpers:
        helper.dismiss()
