"""Labelled positions from games on one pack, laid out for learning."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ageofciv.bots.features import ROLES, SCALAR_ROWS, STAGES
from ageofciv.bots.traits import Traits

Floats = NDArray[np.float32]
Indexes = NDArray[np.intp]


class Labelled(NamedTuple):
    rows: bytes  # as `Features.packed` gives them
    stage: int
    points_to_come: float


class Dataset:
    """It keeps only the rows, things and traits that its positions use."""

    def __init__(self, seen: Sequence[Labelled], things: list[Traits], names: list[str]) -> None:
        lengths = np.array([len(each.rows) // 4 for each in seen])
        flat = np.frombuffer(b"".join(each.rows for each in seen), np.int32)
        rows = np.flatnonzero(np.bincount(flat))
        self.row_count = len(rows)
        # By position: indexes into `rows`, padded with one past the last.
        self.features = np.full((len(seen), lengths.max()), len(rows), np.uint16)
        self.features[np.arange(lengths.max()) < lengths[:, None]] = np.searchsorted(rows, flat)
        self.points_to_come = np.array([each.points_to_come for each in seen], np.float32)
        stages = np.array([each.stage for each in seen])
        self.by_stage = [np.flatnonzero(stages == stage) for stage in range(STAGES)]

        self.scalar_rows = rows[rows < SCALAR_ROWS]
        numbers, roles = np.divmod(rows[rows >= SCALAR_ROWS] - SCALAR_ROWS, ROLES)
        used, indexes = np.unique(numbers, return_inverse=True)
        # By role: its rows, and the thing in each
        self.by_role = [
            (np.flatnonzero(roles == role) + len(self.scalar_rows), indexes[roles == role])
            for role in range(ROLES)
        ]
        table = _trait_table([things[number] for number in used], names)
        self.trait_numbers = np.flatnonzero(table.any(axis=0))
        self.traits = np.ascontiguousarray(table[:, self.trait_numbers])

    def __len__(self) -> int:
        return len(self.features)

    def minibatch(self, size: int, rng: np.random.Generator) -> tuple[Indexes, Floats]:
        """As many positions for each stage, and by stage whether it has any."""
        found = [
            rng.choice(each, size // STAGES) if len(each) else np.zeros(size // STAGES, np.intp)
            for each in self.by_stage
        ]
        return np.array(found), np.array([[len(each) > 0] for each in self.by_stage], np.float32)


def _trait_table(things: list[Traits], names: list[str]) -> Floats:
    column = {name: n for n, name in enumerate(names)}
    table = np.zeros((len(things), len(names)), np.float32)
    for row, traits in enumerate(things):
        for name in traits.keys() & column.keys():
            table[row, column[name]] = traits[name]
    return table
