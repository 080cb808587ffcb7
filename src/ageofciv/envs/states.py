"""States are saved rows of a batch. `Batch.get_states` makes them."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ageofciv.cards.faults import quote
from ageofciv.envs.builds import Record, Row, row_of
from ageofciv.game.game import Game, play_all, replayed
from ageofciv.game.setup import Setup, integer


def numbers_of(picked: Any, count: int, name: str) -> NDArray[np.intp]:
    """Return the numbers below `count` that an index picks, as NumPy reads it. None picks all."""
    if picked is None or isinstance(picked, slice):
        return np.arange(count)[picked or slice(None)]
    given = np.atleast_1d(picked)
    if given.dtype == np.bool_ and given.shape == (count,):
        return np.flatnonzero(given)
    if given.ndim > 1 or (given.size and given.dtype.kind not in "iu"):
        raise ValueError(f"{name} must be whole numbers or {count} flags, not {quote(picked)}")
    if (is_outside := (given < -count) | (given >= count)).any():
        raise IndexError(f"{name} must be from 0 to {count - 1}, not {given[is_outside][0]}")
    return given.astype(np.intp) % max(count, 1)


def game_of(table: Setup, record: Record) -> Game:
    return replayed(table._replace(piles=record.piles()), record.codes())


def check_table(table: Setup, other: Setup) -> None:
    """Refuse a game that is played with anything else, since its numbers would mean other things."""
    if other.pack.digest != table.pack.digest:
        raise ValueError(f"This state has other cards than the batch's pack {quote(table.pack.id)}")
    for name in ("players", "expansions", "options", "rules"):
        if (found := getattr(other, name)) != (wanted := getattr(table, name)):
            raise ValueError(f"This state has {name} {found!r}, but the batch has {wanted!r}")


def rows_of(table: Setup, games: Iterable[object]) -> list[Row]:
    rows = []
    for game in games:
        if not isinstance(game, Game):
            raise ValueError(f"states must come from get_states() or be Games, not {quote(game)}")
        check_table(table, game.setup)
        # The engine trusts a row's moves, so they are checked here.
        true = play_all(replayed(game.setup, ()), game.moves)
        rows.append(row_of(true.state, true.setup.piles, true.codes))
    return rows


class States:
    """States never change. Index them as an array to get other `States`, with repeats if you like."""

    __slots__ = ("_rows", "_table")

    def __init__(self, table: Setup, rows: Sequence[Row]) -> None:
        self._table, self._rows = table, rows

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: Any) -> "States":
        rows, numbers = self._rows, numbers_of(index, len(self), "an index")
        return States(self._table, [rows[number] for number in numbers.tolist()])

    def game(self, index: int) -> Game:
        """Return the `Game` of one state."""
        return game_of(self._table, self[integer("index", index)]._rows[0].record)

    def __reduce__(self) -> tuple[Any, ...]:
        # As games, which outlive a release and are checked move by move when they are loaded
        games = [game_of(self._table, row.record) for row in self._rows]
        facts = [(row.seat, row.is_done, row.chance, row.future) for row in self._rows]
        return _unpickled, (replayed(self._table, ()), games, facts)

    def __repr__(self) -> str:
        return f"<States: {len(self)} games of {self._table.players} players>"


def _unpickled(sample: Game, games: list[Game], facts: list[tuple[int, bool, int, int]]) -> States:
    rows = rows_of(sample.setup, games)
    for row, (seat, is_done, chance, future) in zip(rows, facts, strict=True):
        if seat not in range(sample.players):
            raise ValueError(f"A saved state has the seat {quote(seat)}, which is not at its table")
        row.seat, row.is_done = seat, row.is_done or bool(is_done)
        row.chance, row.future = (integer("seed", each) % 2**64 for each in (chance, future))
    return States(sample.setup, rows)
