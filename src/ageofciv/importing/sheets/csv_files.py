"""Read the cells of a CSV file."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ageofciv.cards.faults import Fault, Unreadable, fault, quote
from ageofciv.importing.sheets.cells import typed_text
from ageofciv.importing.sheets.columns import NUMBERS, column_named, header_strength, kind_named
from ageofciv.importing.sheets.grid import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROW_NUMBER,
    MAX_ROWS,
    Cell,
    Grid,
    error_value,
    past_last_row,
    too_many_cells,
    too_many_rows,
)

HEADER_WITHIN = 200  # The header must be among this many filled lines.
_ERROR = re.compile(r"#(N/A|NAME\?|(NULL|DIV/0|VALUE|REF|NUM|SPILL|CALC|ERROR)!)|Err:\d{3}")


class _Record(NamedTuple):
    line: int  # The record starts on this line, counted from 1.
    fields: list[str]
    is_well_quoted: bool


def separator_of(text: str) -> str | None:
    """Find the separator that gives a header the most columns, if any gives one."""
    lines = [found[0][:20_000] for found in islice(re.finditer(r"\w.*", text), HEADER_WITHIN)]

    def strength(separator: str) -> int:
        rows = (line.split(separator)[:MAX_COLUMNS] for line in lines)
        return max(map(header_strength, rows), default=0)

    best = max(",;\t|", key=strength)
    return best if strength(best) else None


def csv_grid(text: str, separator: str) -> Grid:
    if text.count("\n") > MAX_ROW_NUMBER:
        raise past_last_row()
    grid, header, room = Grid(""), list[str](), MAX_CELLS
    for number, record in enumerate(_records(text, separator)):
        filled = {n: field for n, field in enumerate(record.fields) if field}
        if (room := room - len(filled)) < 0:
            raise too_many_cells()
        cells = {n: cell for n, field in filled.items() if (cell := _cell(number, n, field)).text}
        if not cells or (number == 0 and record.fields[0].lower() in ("sep=", f"sep={separator}")):
            continue
        grid.rows[number] = cells
        if len(grid.rows) > MAX_ROWS + 1:
            raise too_many_rows()
        if any(_holds_a_row(field, header, separator) for field in filled.values()):
            raise Unreadable(_open_quote(), record.line)
        if header_strength(record.fields[:MAX_COLUMNS]):
            header = record.fields
        elif found := _row_fault(record, cells, len(header)):
            grid.row_faults[number] = replace(found, line=record.line)
    return grid


def _cell(row: int, column: int, field: str) -> Cell:
    error = error_value(field.strip()) if _ERROR.fullmatch(field.strip()) else None
    return Cell(row, column, typed_text(field), error)


def _records(text: str, separator: str) -> Iterator[_Record]:
    lines, start = [f"{line}\n" for line in text.split("\n")], 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for fields in reader:
            written = lines[start : reader.line_num]
            is_well_quoted = _is_well_quoted("".join(written), separator)
            if len(written) > 1 and not is_well_quoted:
                raise Unreadable(_open_quote(), start + 1)
            yield _Record(start + 1, fields, is_well_quoted)
            start = reader.line_num
    except csv.Error:
        cause = fault("a cell is too long, or holds a character that cannot be read")
        invalid = fault("this is not valid {language}: {cause}", language="CSV", cause=cause)
        raise Unreadable(
            _open_quote() if reader.line_num > start + 1 else invalid, start + 1
        ) from None


def _is_well_quoted(record: str, separator: str) -> bool:
    if '"' not in record:
        return True
    tidy = re.sub(rf'" +(?=[{separator}\n])', '"', record)  # Spaces after a cell do no harm.
    with suppress(csv.Error):
        return bool(
            list(csv.reader([tidy], delimiter=separator, skipinitialspace=True, strict=True))
        )
    return False


def _open_quote() -> Fault:
    return fault('a quotation mark (") opens a cell here, and is not closed where the cell ends')


def _holds_a_row(field: str, header: list[str], separator: str) -> bool:
    """Return whether a cell has swallowed whole rows, as happens between two stray quotation marks."""
    for line in field.split("\n")[1:]:
        if len(parts := line.split(separator)) < max(len(header) / 2, 2):
            continue
        pairs = zip(map(column_named, header[:MAX_COLUMNS]), parts, strict=False)
        values = {column.heading: part.strip() for column, part in pairs if column}
        if kind_named(values.get("kind", "")):
            return True
        if "kind" not in values and any(values.get(key, "").isdecimal() for key in NUMBERS):
            return True
    return False


def _row_fault(record: _Record, cells: dict[int, Cell], width: int) -> Fault | None:
    if not record.is_well_quoted:
        return _open_quote()
    if extra := [cell.text for column, cell in cells.items() if column >= width]:
        return fault(
            "this row has more cells than the header, so {value} has no column. If a cell holds "
            "a comma or another separator, put it in quotation marks",
            value=quote(", ".join(extra)),
        )
    return None
