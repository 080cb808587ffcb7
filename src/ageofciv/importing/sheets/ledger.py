"""Track every filled cell, so that none goes missing."""

from collections.abc import Iterable
from dataclasses import replace

from ageofciv.cards.faults import Fault, fault, quote
from ageofciv.importing.sheets.grid import Cell, Grid


class Ledger:
    """Every filled cell of a sheet starts open, and is then marked as either used or unread.

    `close` reports whatever is still open, so a cell that no rule foresaw is never lost in silence.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.faults: list[Fault] = []
        self.unread = list(grid.unread)
        self.warnings = list(grid.warnings)
        self._open = {cell[:2]: cell for row in grid.rows.values() for cell in row.values()}

    def still_open(self, cells: Iterable[Cell]) -> list[Cell]:
        return list({cell[:2]: cell for cell in cells if cell[:2] in self._open}.values())

    def mark_used(self, *cells: Cell) -> None:
        for cell in cells:
            self._open.pop(cell[:2], None)

    def mark_unread(self, cells: Iterable[Cell], reason: Fault) -> None:
        """Report these cells as unread, apart from those that are marked already."""
        if left := self.still_open(cells):
            self.mark_used(*left)
            self.unread.append(replace(reason, cell=self.grid.span(left)))

    def refuse(self, cell: Cell, reason: Fault) -> None:
        self.mark_used(cell)
        self.faults.append(replace(reason, cell=self.grid.span([cell])))

    def warn(self, cell: Cell, reason: Fault) -> None:
        self.warnings.append(replace(reason, cell=self.grid.span([cell])))

    def close(self) -> None:
        for cell in list(self._open.values()):
            self.mark_unread([cell], fault("{value} is not read", value=quote(cell.text)))
