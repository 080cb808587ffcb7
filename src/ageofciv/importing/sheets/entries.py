"""Decide which rows of a table are entries of a pack."""

import re
from dataclasses import dataclass

from ageofciv.cards.faults import Fault, fault, not_one_of, quote
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.importing.sheets import columns
from ageofciv.importing.sheets.columns import LISTS, NAMES, Column, kind_named
from ageofciv.importing.sheets.grid import Cell, Row
from ageofciv.importing.sheets.header import Header
from ageofciv.importing.sheets.layout import Table, is_ability, is_commented, lone_cell, shown
from ageofciv.importing.sheets.ledger import Ledger

_TOTAL = re.compile(
    r"(grand |sub ?)?(total|sum|average|avg|mean|median)s?( .*)?|count|合計|小計|総計|平均|計"
)


@dataclass
class Entry:
    """The cells of a card, or of another entry of a pack, in the order in which to read them."""

    kind: str
    first: Cell
    cells: list[tuple[Column, Cell]]
    empty_places: dict[str, str]  # by heading, where a value that is missing belongs


class TableReader:
    """Finds a table's entries, and settles every other cell of it in the ledger."""

    def __init__(self, ledger: Ledger, table: Table, sheet_kind: str | None) -> None:
        self._ledger, self._grid, self._table = ledger, ledger.grid, table
        self._sheet_kind, self._section_kind = sheet_kind, _kind_of_section(table.title)
        self._header = Header(ledger, table, is_kind_known=bool(sheet_kind or self._section_kind))

    @property
    def has_kinds(self) -> bool:
        """Whether anything says what its rows are. If nothing does, it is no table of cards."""
        rows = self._table.rows.values()
        kinds = [
            row[place] for place in self._header.places("kind") for row in rows if place in row
        ]
        return bool(
            self._sheet_kind
            or self._section_kind
            or (self._header.places("kind") and (self._header.places(*LISTS) or not rows))
            or any(kind_named(cell.text) for cell in kinds)
            or any(map(self._section_begun_by, rows))
        )

    def entries(self) -> list[Entry]:
        self._header.check()
        entries = list[Entry]()
        for number, row in self._table.rows.items():
            cells = [
                (column, row[place])
                for place, column in self._header.columns.items()
                if place in row
            ]
            if reason := self._why_switched_off(number, row, cells):
                self._leave_row(number, reason)
            elif entries and _shares_a_name(cells, entries[-1]):
                entries[-1].cells += self._usable(cells)
            elif reason := self._why_no_entry(row, cells):
                self._leave_row(number, reason)
            elif entry := self._entry(number, cells):
                entries.append(entry)
                if number in self._grid.folded_rows:
                    self._ledger.warn(
                        entry.first, fault("a filter or a group hides this row, but it is read")
                    )
        if not self._header.places(*LISTS) and any(entry.kind in CARD_TYPES for entry in entries):
            blank = fault("no column is headed ability 1, so these cards have no abilities")
            self._ledger.warn(self._header.first, blank)
        self._header.leave_other_columns()
        return entries

    def _section_begun_by(self, row: Row) -> str | None:
        """A remark to the right of the table is no subheading, whatever it says."""
        is_within = min(row) <= max(self._header.columns, default=0)
        return _kind_of_section(lone_cell(row)) if is_within else None

    def _leave_row(self, number: int, reason: Fault) -> None:
        """A merged cell that starts here may still serve the rows below."""
        row = self._grid.rows[number]
        own = self._ledger.still_open(cell for cell in row.values() if cell.row == number)
        self._ledger.leave(own, reason)

    def _why_switched_off(
        self, number: int, row: Row, cells: list[tuple[Column, Cell]]
    ) -> Fault | None:
        marked = [row[min(row)], *(cell for column, cell in cells if column.heading == "kind")]
        if number in self._grid.hidden_rows:
            return fault("the row {value} is hidden, so it is not read", value=shown(row))
        if any(is_commented(cell.text) and not cell.flaw for cell in marked):
            return fault("the row {value} starts with # or //, so it is not read", value=shown(row))
        names = [cell for column, cell in cells if column.heading in NAMES]
        if any(cell.is_struck for column, cell in cells if column.heading in ("kind", "name")) or (
            names and all(cell.is_struck for cell in names)
        ):
            return fault("the row {value} is struck through, so it is not read", value=shown(row))
        return None

    def _why_no_entry(self, row: Row, cells: list[tuple[Column, Cell]]) -> Fault | None:
        filled = {column.heading: cell for column, cell in cells}
        lists = [cell.text for column, cell in cells if column.heading in LISTS]
        typed_kind = kind_named(filled["kind"].text) if "kind" in filled else None
        remark = fault("the row {value} is a subheading or a remark, not a card", value=shown(row))
        if kind := self._section_begun_by(row):
            self._section_kind = kind
            return remark
        if not filled.keys() & {*NAMES, "extends", "starting coins", *LISTS}:
            return (
                remark
                if lone_cell(row)
                else fault("the row {value} has no name, so it is not read", value=shown(row))
            )
        if (
            typed_kind
            or any(map(is_ability, lists))
            or any(filled[h].flaw for h in filled.keys() & NAMES)
        ):
            return None
        is_labelled = any(_TOTAL.fullmatch(columns.words_of(row[n].text)) for n in sorted(row)[:2])
        if is_labelled or any(cell.is_sum for _, cell in cells):
            is_numbers = all(
                filled[h].is_sum or filled[h].text.isdecimal() for h in filled.keys() & LISTS
            )
            if is_numbers:
                return fault("the row {value} is a total, not a card", value=shown(row))
        if (self._section_kind or self._sheet_kind or "civ") not in CARD_TYPES:
            return None  # a name is all that a region needs
        has_only_words = filled.keys() <= {"name", "name ja", "note", "note ja"}
        if has_only_words or lone_cell(dict(enumerate(filled.values()))):
            return fault(
                "the row {value} has no values, so it is taken for a subheading. If it is a card, "
                "give it a kind or an ability",
                value=shown(row),
            )
        return None

    def _entry(self, number: int, cells: list[tuple[Column, Cell]]) -> Entry | None:
        typed = next((cell for column, cell in cells if column.heading == "kind"), None)
        kind = kind_named(typed.text) if typed else self._section_kind or self._sheet_kind
        if typed and kind != self._section_kind:
            self._section_kind = None
        first = typed or Cell(
            number, next(iter(self._header.places("kind")), cells[0][1].column), ""
        )
        if found := self._grid.row_faults.get(number):
            self._ledger.faults.append(found)
        elif kind is None:
            kinds = list(columns.KINDS)
            unnamed = fault("this row needs a kind: {known}", known=", ".join(kinds))
            self._ledger.refuse(
                first, (typed.flaw or not_one_of((), typed.text, kinds)) if typed else unnamed
            )
        else:
            places = {
                c.heading: self._grid.place(number, n) for n, c in self._header.columns.items()
            }
            return Entry(kind, first._replace(row=number), self._usable(cells), places)
        self._ledger.use(*self._grid.rows[number].values())  # the fault speaks for the whole row
        return None

    def _usable(self, cells: list[tuple[Column, Cell]]) -> list[tuple[Column, Cell]]:
        for _, cell in cells:
            if cell.is_struck:
                struck = fault(
                    "{value} is struck through, so it is not read", value=quote(cell.text)
                )
                self._ledger.leave([cell], struck)
        return [(column, cell) for column, cell in cells if not cell.is_struck]


def _kind_of_section(subheading: Cell | None) -> str | None:
    kind = kind_named(subheading.text) if subheading else None
    return kind if kind in (*CARD_TYPES, columns.REGION) else None


def _shares_a_name(cells: list[tuple[Column, Cell]], entry: Entry) -> bool:
    """A card whose name is merged over several rows has its abilities on all of them."""
    names = [pair for pair in cells if pair[0].heading in NAMES]
    return bool(names) and all(pair in entry.cells for pair in names)
