"""Read the cells of an XLSX file, and note what is hidden, merged or struck through.

`openpyxl.load_workbook` either drops those or makes an object for every place in a merged range, so
this drives the readers beneath it. Importing it needs the extra `workshop`.
"""

import datetime
import io
import re
import warnings
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse

from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS

from ageofciv.cards.bounds import too_large
from ageofciv.cards.faults import Fault, Unreadable, clip, fault, quote
from ageofciv.importing.sheets.cells import typed_text
from ageofciv.importing.sheets.grid import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROW_NUMBER,
    Cell,
    Grid,
    error_value,
    past_last_row,
    too_many_cells,
)

MAX_SHEETS = 50
# This counts all cells, since a small workbook can repeat one long text many times.
MAX_CHARACTERS = 8_000_000
_SUM = re.compile(r"(SUM|SUBTOTAL|AVERAGE|MEDIAN|COUNTA?)\(", re.IGNORECASE)
_PICTURE = re.compile(r"(_xlfn\.)?(IMAGE|DISPIMG)\(", re.IGNORECASE)


class _Run(NamedTuple):
    text: str
    is_struck: bool | None  # This is None if the run has the cell's own font.


def xlsx_grids(raw: bytes) -> list[Grid]:
    try:
        # openpyxl warns of the parts that it does not read.
        with warnings.catch_warnings(action="ignore"):
            return list(_Workbook(raw).grids())
    except (Unreadable, MemoryError):
        raise
    except Exception as error:  # openpyxl lets each parser's own error through.
        cause = fault("the workbook is damaged or protected; open it and save it again")
        reason = fault("this is not valid {language}: {cause}", language="XLSX", cause=cause)
        raise Unreadable(reason) from error


def _is_on(flag: str | None) -> bool:
    return flag in ("1", "true")


def _runs(text: Element) -> list[_Run]:
    """Split a text where its font changes. Phonetic guides are no part of it."""
    runs = [_Run(text.findtext("{*}t", ""), None)]
    for run in text.iterfind("{*}r"):
        strike = run.find("{*}rPr/{*}strike")
        is_struck = strike is not None and _is_on(strike.get("val", "1"))
        runs.append(
            _Run(run.findtext("{*}t", ""), None if run.find("{*}rPr") is None else is_struck)
        )
    return [run for run in runs if run.text]


class _SheetParser(WorkSheetParser):
    """A parser that gives each cell's formula beside its saved value, and each text in runs."""

    def parse_cell(self, element: Any) -> Any:
        inline = element.find("{*}is")
        if inline is not None:
            element.remove(inline)
        cell: Any = super().parse_cell(element)
        is_empty_text = element.get("t") == "str" and element.find("{*}v") is not None
        return cell | {
            "value": cell["value"] if inline is None else _runs(inline),
            "formula": None if is_empty_text and not cell["value"] else element.findtext("{*}f"),
            "is_picture": element.get("vm") is not None and element.get("t") == "e",
        }


class _Workbook:
    """An open XLSX file, whose sheets count together towards the limits."""

    def __init__(self, raw: bytes) -> None:
        reader: Any = ExcelReader(io.BytesIO(raw), read_only=True, keep_links=False)
        reader.read_manifest()
        reader.read_workbook()
        apply_stylesheet(reader.archive, reader.wb)
        self._archive, self._book = reader.archive, reader.wb
        self._sheets = list(reader.parser.find_sheets())
        self._texts = list(self._shared_texts(reader.package.find(SHARED_STRINGS)))
        struck_fonts = {n for n, font in enumerate(self._book._fonts) if font.strike}
        styles = enumerate(self._book._cell_styles)
        self._struck_styles = {n for n, style in styles if style.fontId in struck_fonts}
        # A program that cannot calculate saves 0 for each formula, and asks Excel to do it.
        settings = self._xml(reader.parser.workbook_part_name).find("{*}calcPr")
        self._is_uncalculated = settings is not None and _is_on(settings.get("fullCalcOnLoad"))
        self._cells = self._characters = 0

    def grids(self) -> Iterator[Grid]:
        if not self._sheets:  # openpyxl finds no sheets in a Strict Open XML file.
            raise Unreadable(fault("save this spreadsheet as an ordinary Excel workbook or as CSV"))
        if len(self._sheets) > MAX_SHEETS:
            raise Unreadable(fault("it has more than {limit} sheets", limit=MAX_SHEETS))
        for sheet, link in self._sheets:
            grid = Grid(clip(sheet.name))
            if sheet.state != "visible":
                hidden = fault("this sheet is hidden, so it is not read")
                grid.unread.append(replace(hidden, cell=grid.name))
            elif not link.Type.endswith("/worksheet"):
                chart = fault("this sheet is not read, because it is a chart or has no cells")
                grid.unread.append(replace(chart, cell=grid.name))
            else:
                self._fill(grid, link.target)
            yield grid

    def _xml(self, path: str) -> Element:
        return fromstring(self._archive.read(path))

    def _shared_texts(self, part: Any) -> Iterator[list[_Run]]:
        for _, element in iterparse(self._archive.open(part.PartName[1:])) if part else ():
            if element.tag.endswith("}si"):
                yield _runs(element)
                element.clear()

    def _attached(self, path: str, kind: str) -> Iterator[Element]:
        """Yield the parts of one kind, such as comments, that belong to a sheet."""
        links = get_rels_path(path)  # type: ignore[no-untyped-call]
        if links in self._archive.namelist():
            targets = (
                link.target
                for link in get_dependents(self._archive, links)
                if link.Type.endswith(f"/{kind}")
            )
            yield from map(self._xml, dict.fromkeys(targets))

    def _fill(self, grid: Grid, path: str) -> None:
        book = self._book
        parser: Any = _SheetParser(
            self._archive.open(path),
            self._texts,  # type: ignore[arg-type]
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        for _, cells in parser.parse():
            for found in cells:
                if cell := self._cell(grid, found):
                    if cell.row >= MAX_ROW_NUMBER:
                        raise past_last_row()
                    self._count(1, len(cell.text))
                    grid.rows.setdefault(cell.row, {})[cell.column] = cell
        filled = sorted(grid.rows)
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
            self._merge(grid, filled, merged.ref)
        filters = [each.find("{*}autoFilter") for each in self._attached(path, "table")]
        ranges = [f.get("ref", "") for f in filters if f is not None and len(f)]
        if (own := getattr(parser, "auto_filter", None)) and own.filterColumn:
            ranges.append(own.ref)
        _hide(grid, parser, ranges)
        grid.warnings += self._conditional_strikes(grid, parser)
        link = fault("a link is not read, only the text that it shows")
        grid.unread += (
            replace(link, cell=grid.within(clip(h.ref))) for h in parser.hyperlinks.hyperlink
        )
        for part in self._attached(path, "comments"):
            grid.unread += _comments(grid, part)
        for part in self._attached(path, "drawing"):
            grid.unread += _drawings(grid, part)

    def _count(self, cells: int, characters: int) -> None:
        self._cells += cells
        self._characters += characters
        if self._cells > MAX_CELLS:
            raise too_many_cells()
        if self._characters > MAX_CHARACTERS:
            raise too_large(MAX_CHARACTERS)

    def _cell(self, grid: Grid, found: dict[str, Any]) -> Cell | None:
        value, formula = found["value"], found["formula"]
        if value is None and formula is None:
            return None
        is_struck, is_sum = (
            found["style_id"] in self._struck_styles,
            bool(_SUM.match(formula or "")),
        )
        cell = Cell(found["row"] - 1, found["column"] - 1, str(value), None, is_struck, is_sum)
        if found["is_picture"] or _PICTURE.match(formula or ""):
            grid.unread.append(replace(_pasted_picture(), cell=grid.span([cell])))
            return None
        if formula is not None and (value is None or (self._is_uncalculated and value == 0)):
            unsaved = fault(
                "this formula was saved without its value. Type the value, or have a spreadsheet "
                "program recalculate the file and save it"
            )
            return cell._replace(text=f"={formula}", fault=unsaved)
        if found["data_type"] == "e":
            return cell._replace(fault=error_value(clip(cell.text)))
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            return cell._replace(
                fault=fault("the spreadsheet has made a date of this. Type ' before it")
            )
        if isinstance(value, float):  # A spreadsheet shows 15 digits, and 3 for 3.0.
            return cell._replace(text=f"{value:.15g}")
        runs = value if isinstance(value, list) else [_Run(cell.text, None)]
        self._count(0, len(runs))
        return _without_struck_runs(grid, cell, runs)

    def _merge(self, grid: Grid, filled: list[int], reference: str) -> None:
        """Put a merged cell in each of its places, in the rows that have something of their own."""
        left, top, right, bottom = _bounds(reference)
        if (cell := grid.rows.get(top, {}).get(left)) is None:
            return
        rows = filled[bisect_left(filled, top) : bisect_left(filled, bottom + 1)]
        columns = range(left, max(min(right, MAX_COLUMNS), left) + 1)
        self._count(len(rows) * len(columns), len(rows) * len(columns) * len(cell.text))
        for row in rows:
            for column in columns:
                covered = grid.rows[row].get(column, cell)
                grid.rows[row][column] = cell
                if covered.text != cell.text:
                    reason = fault(
                        "{value} is not read, because a merged cell covers it",
                        value=quote(covered.text),
                    )
                    grid.unread.append(replace(reason, cell=grid.span([covered])))

    def _conditional_strikes(self, grid: Grid, parser: Any) -> Iterator[Fault]:
        styles = enumerate(self._book._differential_styles.styles)
        struck = {n for n, style in styles if style.font and style.font.strike}
        for formatting in parser.formatting:
            if any(rule.dxfId in struck for rule in formatting.rules):
                reason = fault("cells that a conditional format strikes through are still read")
                yield replace(reason, cell=grid.within(clip(str(formatting.sqref))))


def _bounds(reference: str) -> tuple[int, int, int, int]:
    """Return a range's left, top, right and bottom, counted from 0."""
    left, top, right, bottom = range_boundaries(reference)
    return (
        (left or 1) - 1,
        (top or 1) - 1,
        (right or MAX_COLUMNS) - 1,
        (bottom or MAX_ROW_NUMBER) - 1,
    )


def _without_struck_runs(grid: Grid, cell: Cell, runs: list[_Run]) -> Cell | None:
    parts = {True: "", False: ""}
    for text, is_struck in runs:
        parts[cell.is_struck if is_struck is None else is_struck] += text
    struck, kept = typed_text(unescape(parts[True])), typed_text(unescape(parts[False]))
    if struck and kept:
        reason = fault("{value} is struck through, so it is not read", value=quote(struck))
        grid.unread.append(replace(reason, cell=grid.span([cell])))
    return cell._replace(text=kept or struck, is_struck=not kept) if kept or struck else None


def _hide(grid: Grid, parser: Any, filtered_ranges: list[str]) -> None:
    """Note the hidden rows and columns in the grid.

    A filter or a closed group only changes the view, but hiding a row by hand switches it off.
    """
    filtered = [range(top, bottom + 1) for _, top, _, bottom in map(_bounds, filtered_ranges)]
    for number, row in parser.row_dimensions.items():
        if _is_on(row.get("hidden")) or float(row.get("ht", 1)) == 0:
            index = int(number) - 1
            is_folded = int(row.get("outlineLevel", 0)) or any(index in each for each in filtered)
            (grid.folded_rows if is_folded else grid.hidden_rows).add(index)
    for columns in parser.column_dimensions.values():
        if _is_on(columns.get("hidden")) or float(columns.get("width", 1)) == 0:
            last = min(int(columns.get("max", columns["min"])), MAX_COLUMNS)
            grid.hidden_columns.update(range(int(columns["min"]) - 1, last))


def _pasted_picture() -> Fault:
    return fault("a pasted picture is not read. Put its file’s name in a column headed picture")


def _all_text(element: Element) -> str:
    return "".join(text.text or "" for text in element.iterfind(".//{*}t")).strip()


def _comments(grid: Grid, part: Element) -> Iterator[Fault]:
    for comment in part.iterfind(".//{*}comment"):
        reason = fault("the comment {value} is not read", value=quote(_all_text(comment)))
        yield replace(reason, cell=grid.within(clip(comment.get("ref", ""))))


def _drawings(grid: Grid, part: Element) -> Iterator[Fault]:
    for anchor in part:
        if anchor.find(".//{*}pic") is not None:
            reason = _pasted_picture()
        elif text := _all_text(anchor):
            reason = fault("the text box {value} is not read", value=quote(text))
        else:
            reason = fault("a chart or a drawing is not read")
        row, column = (anchor.findtext(f".//{{*}}from/{{*}}{key}", "0") for key in ("row", "col"))
        yield replace(reason, cell=grid.place(max(int(row), 0), max(int(column), 0)))
