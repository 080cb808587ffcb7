"""Hold the filled cells of a sheet, whether it comes from a CSV or an XLSX file."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from ageofciv.cards.faults import Fault, Unreadable, fault

MAX_ROWS = 5000  # This counts the filled rows on the sheets that have cards.
MAX_ROW_NUMBER = 200_000  # This counts the empty rows too, on any one sheet.
MAX_CELLS = 250_000
MAX_COLUMNS = 256  # Only this many columns can have a heading.


class Cell(NamedTuple):
    """A filled cell. Its row and column count from 0, and in a merged range are the first cell's."""

    row: int
    column: int
    text: str
    fault: Fault | None = None  # This says why the cell has no value that can be read.
    is_struck: bool = False
    is_sum: bool = False  # Its formula sums up other cells.


# A row's cells go by column. A merged cell stands in each column and row that it covers.
Row = dict[int, Cell]


@dataclass
class Grid:
    name: str  # A CSV file's one sheet is named "".
    rows: dict[int, Row] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    folded_rows: set[int] = field(default_factory=set)  # A filter or a group hides these.
    hidden_columns: set[int] = field(default_factory=set)
    # These count only if their row is read.
    row_faults: dict[int, Fault] = field(default_factory=dict)
    # These name what is not a cell's value, such as a comment.
    unread: list[Fault] = field(default_factory=list)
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
