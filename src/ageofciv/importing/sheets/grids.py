"""The filled rows of a CSV or XLSX file."""

import csv
import io
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ageofciv.cards.faults import Unreadable, clip, fault
from ageofciv.cards.reading import too_large
from ageofciv.extras import needing_extra
from ageofciv.importing.sheets.columns import columns_in

MOST_ROWS, MOST_COLUMNS, MOST_SHEETS = 5000, 256, 50
MOST_ROWS_PASSED = 200_000  # empty ones too, in all the sheets of a workbook
MOST_CHARACTERS = 8_000_000  # in all cells: a workbook can repeat one long text for nothing
HEADER_WITHIN = 50  # filled rows

Row = tuple[int, Sequence[object]]  # its number from 0, and its cells


class Grid(NamedTuple):
    name: str  # "" in a CSV file
    rows: list[Row]  # from the header on


def _known_columns(cells: Sequence[object]) -> int:
    """0 unless the row is a header."""
    found = set(filter(None, columns_in([cell for cell in cells if isinstance(cell, str)])))
    return len(found) * (
        len(found) > 1 and any(c.heading in ("id", "name", "name ja") for c in found)
    )


def _grid(name: str, rows: Iterable[Sequence[object]]) -> Grid | None:
    filled = ((n, cells[:MOST_COLUMNS]) for n, cells in enumerate(rows) if any(cells))
    header = next((row for row in islice(filled, HEADER_WITHIN) if _known_columns(row[1])), None)
    if header is None:
        return None
    if len(body := list(islice(filled, MOST_ROWS + 1))) > MOST_ROWS:
        raise too_many_rows()
    return Grid(clip(name), [header, *body])


def too_many_rows() -> Unreadable:
    return Unreadable(fault("it has more than {limit} filled rows", limit=MOST_ROWS))


def csv_grids(text: str) -> list[Grid]:
    """The separator is the one that gives the header the most columns."""
    found, errors = list[Grid](), []
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            found += filter(None, [_grid("", reader)])
        except csv.Error as error:
            reason = fault("this is not valid {language}: {cause}", language="CSV", cause=error)
            errors.append(Unreadable(reason, reader.line_num))
    if errors and not found:
        raise errors[0]
    return sorted(found, key=lambda grid: -_known_columns(grid.rows[0][1]))[:1]


class _Workbook:
    """Reads the sheets within limits that they share."""

    def __init__(self, unescape: Callable[[str], str]) -> None:
        self._unescape, self._rows, self._characters = unescape, 0, 0

    def rows(self, sheet: Any) -> Iterator[Sequence[object]]:
        sheet.reset_dimensions()  # some programs write wrong ones
        for cells in sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True):
            self._rows += 1
            if self._rows > MOST_ROWS_PASSED:
                raise Unreadable(
                    fault(
                        "its sheets reach past row {limit}; delete the empty rows",
                        limit=MOST_ROWS_PASSED,
                    )
                )
            yield list(map(self._cell, cells)) if cells.count(None) < len(cells) else ()

    def _cell(self, value: object) -> object:
        if not isinstance(value, str):
            return value
        self._characters += len(value)
        if self._characters > MOST_CHARACTERS:
            raise too_large(MOST_CHARACTERS)
        return self._unescape(value)


def xlsx_grids(raw: bytes) -> list[Grid]:
    """A formula counts as the value that was saved with it. A sheet with no header is passed over."""
    with needing_extra("workshop"):
        import openpyxl
        from openpyxl.utils.escape import unescape

    grids, reader = list[Grid](), _Workbook(unescape)
    try:
        with warnings.catch_warnings(action="ignore"):  # of the parts that it does not read
            book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
            if len(book.worksheets) > MOST_SHEETS:
                raise Unreadable(fault("it has more than {limit} sheets", limit=MOST_SHEETS))
            for sheet in book.worksheets:
                grids += filter(None, [_grid(sheet.title, reader.rows(sheet))])
                if sum(len(grid.rows) - 1 for grid in grids) > MOST_ROWS:
                    raise too_many_rows()
    except Unreadable:
        raise
    except Exception as error:  # openpyxl lets each parser's own error through
        cause = clip(str(error))
        reason = fault("this is not valid {language}: {cause}", language="XLSX", cause=cause)
        raise Unreadable(reason) from None
    return grids
