"""Decide which rows of a table are entries of a pack."""

from dataclasses import dataclass

from ageofciv.cards.faults import Fault, fault, not_one_of, quote
from ageofciv.cards.normalising import keyword
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.importing.sheets import columns
from ageofciv.importing.sheets.columns import LISTS, NAMES, Column, kind_named
from ageofciv.importing.sheets.grid import Cell, Row
from ageofciv.importing.sheets.header import Header
from ageofciv.importing.sheets.layout import SheetTable, lone_cell, quote_row
from ageofciv.importing.sheets.ledger import Ledger
from ageofciv.importing.sheets.marks import is_commented, looks_cut, switches_off
from ageofciv.importing.sheets.notation import is_ability
from ageofciv.importing.sheets.totals import Totals
from ageofciv.importing.sheets.values import TICKS

_WORDS = {"name", "name ja", "note", "note ja"}  # A subheading can fill these columns too.


@dataclass
class Entry:
    """The cells of a card, or of another entry of a pack, in the order in which to read them."""

    kind: str
    first: Cell
    cells: list[tuple[Column, Cell]]
    # By heading, this names the cell in which a missing value belongs.
    empty_places: dict[str, str]


class TableReader:
    """Finds the entries of one table on a sheet, and marks its other cells in the ledger."""

    def __init__(self, ledger: Ledger, table: SheetTable, sheet_kind: str | None) -> None:
        self._ledger, self._grid, self._table = ledger, ledger.grid, table
        self._sheet_kind, self._section_kind = sheet_kind, _kind_of_section(table.title)
        self._header = Header(ledger, table, is_kind_known=bool(sheet_kind or self._section_kind))
        if table.has_abilities:  # Without abilities, it may be a table of statistics.
            self._sheet_kind = self._header.kind or sheet_kind
        self._totals = Totals()
        self._subheading = table.title  # This is cleared by the first entry under it.
        flags = self._header.places(*columns.FLAGS)
        self._has_ticks = any(
            row[place].text in TICKS
            for row in table.rows.values()
            for place in flags
            if place in row
        )

    @property
    def has_kinds(self) -> bool:
        """Return whether anything says what kind of card the rows are, as a table of cards must."""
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
            self._subheading = self._lone_cell_within(row) or self._subheading
            if reason := self._why_switched_off(number, row, cells):
                self._mark_row_unread(number, reason)
            elif entries and _shares_a_name(cells, entries[-1]):
                entries[-1].cells += self._usable(cells)
            elif reason := self._why_no_entry(row, cells):
                self._mark_row_unread(number, reason)
            elif entry := self._entry(number, cells):
                entries.append(entry)
                self._totals.add(row)
                self._warn_if_meant_to_be_off(number, entry)
                self._warn_if_under_another_kind(entry)
                self._subheading = None
        if not self._header.places(*LISTS) and any(entry.kind in CARD_TYPES for entry in entries):
            blank = fault("no column is headed ability 1, so these cards have no abilities")
            self._ledger.warn(self._header.first, blank)
        self._header.mark_other_columns_unread()
        return entries

    def _lone_cell_within(self, row: Row) -> Cell | None:
        """Return the row's only cell, unless it is a remark to the right of the table."""
        return lone_cell(row) if min(row) <= max(self._header.columns, default=0) else None

    def _section_begun_by(self, row: Row) -> str | None:
        return _kind_of_section(self._lone_cell_within(row))

    def _warn_if_meant_to_be_off(self, number: int, entry: Entry) -> None:
        if number in self._grid.folded_rows:
            self._ledger.warn(
                entry.first, fault("a filter or a group hides this row, but it is read")
            )
        names = [cell for column, cell in entry.cells if column.heading in ("name", "name ja")]
        for label in (self._subheading, *names) if entry.kind in CARD_TYPES else ():
            if label and looks_cut(label.text):
                self._ledger.warn(label, cut_but_played(label.text))

    def _warn_if_under_another_kind(self, entry: Entry) -> None:
        """Warn if the entry's subheading mentions another kind of card.

        "Late events" may head the events, or only be a remark among the wonders.
        """
        if not self._subheading or any(column.heading == "kind" for column, _ in entry.cells):
            return
        kinds = columns.kinds_mentioned(self._subheading.text)
        if kinds and entry.kind not in kinds:
            reason = fault(
                "the rows under {value} are read as {kind}. If that is wrong, give them a kind",
                value=quote(self._subheading.text),
                kind=entry.kind,
            )
            self._ledger.warn(self._subheading, reason)

    def _mark_row_unread(self, number: int, reason: Fault) -> None:
        """Mark as unread the cells that start in this row.

        A merged one may still serve the rows below.
        """
        row = self._grid.rows[number]
        own = self._ledger.still_open(cell for cell in row.values() if cell.row == number)
        self._ledger.mark_unread(own, reason)

    def _why_switched_off(
        self, number: int, row: Row, cells: list[tuple[Column, Cell]]
    ) -> Fault | None:
        # An export gives each card an id, and its name can then start with any sign.
        has_id = any(column.heading == "id" for column, _ in cells)
        markable = ("kind", "id") if has_id else ("kind", *NAMES)
        marked = [row[min(row)], *(cell for column, cell in cells if column.heading in markable)]
        if number in self._grid.hidden_rows:
            return fault("the row {value} is hidden, so it is not read", value=quote_row(row))
        if any(is_commented(cell.text) and not cell.fault for cell in marked):
            return fault(
                "the row {value} starts with # or //, so it is not read", value=quote_row(row)
            )
        for switch in (row[place] for place in self._header.switches if place in row):
            if switches_off(switch.text):
                return fault(
                    "the row {value} is marked {mark}, so it is not read",
                    value=quote_row(row),
                    mark=quote(switch.text),
                )
        names = [cell for column, cell in cells if column.heading in NAMES]
        if any(cell.is_struck for column, cell in cells if column.heading in ("kind", "name")) or (
            names and all(cell.is_struck for cell in names)
        ):
            return fault(
                "the row {value} is struck through, so it is not read", value=quote_row(row)
            )
        return None

    def _why_no_entry(self, row: Row, cells: list[tuple[Column, Cell]]) -> Fault | None:
        filled = {column.heading: cell for column, cell in cells}
        lists = [cell.text for column, cell in cells if column.heading in LISTS]
        typed_kind = kind_named(filled["kind"].text) if "kind" in filled else None
        remark = fault(
            "the row {value} is a subheading or a remark, not a card", value=quote_row(row)
        )
        if kind := self._section_begun_by(row):
            self._section_kind = kind
            return remark
        if not filled.keys() & {*NAMES, "extends", "starting coins", *LISTS}:
            return (
                remark
                if lone_cell(row)
                else fault("the row {value} has no name, so it is not read", value=quote_row(row))
            )
        if any(map(is_ability, lists)) or any(filled[h].fault for h in filled.keys() & NAMES):
            return None
        values = [
            cell for heading, cell in filled.items() if heading not in (*_WORDS, "kind", "id")
        ]
        is_numbers = all(cell.is_sum or keyword(cell.text)[:1].isdecimal() for cell in values)
        if is_numbers and self._totals.is_total(row, has_kind=bool(typed_kind)):
            return fault("the row {value} is a total, not a card", value=quote_row(row))
        if typed_kind or (self._section_kind or self._sheet_kind) not in (None, *CARD_TYPES):
            return None  # A name is all that a region needs.
        if filled.keys() <= _WORDS or lone_cell(dict(enumerate(filled.values()))):
            return fault(
                "the row {value} has no values, so it is taken for a subheading. If it is a card, "
                "give it a kind or an ability",
                value=quote_row(row),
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
                first, (typed.fault or not_one_of((), typed.text, kinds)) if typed else unnamed
            )
        else:
            places = {
                c.heading: self._grid.place(number, n) for n, c in self._header.columns.items()
            }
            return Entry(kind, first._replace(row=number), self._usable(cells), places)
        self._ledger.mark_used(*self._grid.rows[number].values())  # The fault covers the whole row.
        return None

    def _usable(self, cells: list[tuple[Column, Cell]]) -> list[tuple[Column, Cell]]:
        for _, cell in cells:
            if cell.is_struck:
                struck = fault(
                    "{value} is struck through, so it is not read", value=quote(cell.text)
                )
                self._ledger.mark_unread([cell], struck)
        return [(c, self._doubting_cross(c, cell)) for c, cell in cells if not cell.is_struck]

    def _doubting_cross(self, column: Column, cell: Cell) -> Cell:
        if self._has_ticks and column.heading in columns.FLAGS and keyword(cell.text) == "x":
            unclear = fault("beside ticks or circles, x could mean yes or no. Type yes or no")
            return cell._replace(fault=unclear)
        return cell


def cut_but_played(label: str) -> Fault:
    return fault(
        "{value} looks cut from the game, but is played. Hide what you want to leave out",
        value=quote(label),
    )


def _kind_of_section(subheading: Cell | None) -> str | None:
    kind = columns.kind_titled(columns.without_remarks(subheading.text)) if subheading else None
    return kind if kind in (*CARD_TYPES, columns.REGION) else None


def _shares_a_name(cells: list[tuple[Column, Cell]], entry: Entry) -> bool:
    """Return whether a row continues the entry, because the card's name is merged over both rows."""
    names = [pair for pair in cells if pair[0].heading in NAMES]
    return bool(names) and all(pair in entry.cells for pair in names)
