"""A sheet's filled cells, as a CSV or XLSX file gives them."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from ageofciv.cards.faults import Fault, Unreadable, fault

MAX_ROWS = 5000  # filled ones, on the sheets that have cards
MAX_ROW_NUMBER = 200_000  # empty ones too, on any one sheet
MAX_CELLS = 250_000
MAX_COLUMNS = 256  # that can have a heading


class Cell(NamedTuple):
    """A filled cell. Its row and column count from 0, and are a merged range's first."""

    row: int
    column: int
    text: str
    fault: Fault | None = None  # why it has no value that can be read
    is_struck: bool = False
    is_sum: bool = False  # a formula that sums up other cells


Row = dict[int, Cell]  # by column; a merged cell stands in each column and row that it covers


@dataclass
class Grid:
    name: str  # "" in a CSV file
    rows: dict[int, Row] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    folded_rows: set[int] = field(default_factory=set)  # out of sight in a filter or a group
    hidden_columns: set[int] = field(default_factory=set)
    row_faults: dict[int, Fault] = field(default_factory=dict)  # if the row is read
    unread: list[Fault] = field(default_factory=list)  # what is no cell's value, such as a comment
    warnings: list[Fault] = field(default_factory=list)

    def place(self, row: int, column: int) -> str:
        return self.within(cell_name(row, column))

    def span(self, cells: Collection[Cell]) -> str:
        """Name the smallest range that holds these cells, such as `Cards!A2:D2`."""
        rows, columns = [cell.row for cell in cells], [cell.column for cell in cells]
        first, last = cell_name(min(rows), min(columns)), cell_name(max(rows), max(columns))
        return self.within(first if first == last else f"{first}:{last}")

    def within(self, reference: str) -> str:
        return f"{self.name}!{reference}" if self.name else reference


def cell_name(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


def column_letters(column: int) -> str:
    letters, left = "", column + 1
    while left:
        left, letter = divmod(left - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def error_value(text: str) -> Fault:
    return fault("this cell shows the error {value}", value=text)


def too_many_rows() -> Unreadable:
    return Unreadable(fault("it has more than {limit} filled rows", limit=MAX_ROWS))


def too_many_cells() -> Unreadable:
    return Unreadable(fault("it has more than {limit} filled cells", limit=MAX_CELLS))


def past_last_row() -> Unreadable:
    reason = fault("it reaches past row {limit}; delete the empty rows", limit=MAX_ROW_NUMBER)
    return Unreadable(reason)
