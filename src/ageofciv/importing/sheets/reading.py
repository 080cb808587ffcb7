"""Turn a spreadsheet's entries into a pack's data, and remember the cell of each value."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from ageofciv.cards.account import Account
from ageofciv.cards.faults import Fault, KeyPath, Unreadable, fault, quote
from ageofciv.cards.formats import NEWEST
from ageofciv.cards.loading import BUILT_IN
from ageofciv.cards.normalising import keyword, to_half_width
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.shape import REQUIRED
from ageofciv.cards.verbs.inputs import inputs_of
from ageofciv.importing.sheets import columns
from ageofciv.importing.sheets.columns import FIELDS, LISTS, PACK, REGION, REMOVE, kind_named
from ageofciv.importing.sheets.entries import Entry, TableReader, cut_but_played
from ageofciv.importing.sheets.exported import Sentence, examples_on, typed_sentences
from ageofciv.importing.sheets.grid import MAX_ROWS, Cell, Grid, too_many_rows
from ageofciv.importing.sheets.layout import SheetTable, tables_on
from ageofciv.importing.sheets.ledger import Ledger
from ageofciv.importing.sheets.marks import is_commented, looks_cut
from ageofciv.importing.sheets.notation import ability_from, is_ability, lines_in
from ageofciv.importing.sheets.values import NO, NOTHING, value_of

_KEYS = {
    PACK: {"id", "name", "note", "starting_coins", "extends"},
    REGION: {"id", "name", "note"},
    REMOVE: {"id", "name"},
    **{kind: set(inputs_of(spec)) for kind, spec in CARD_TYPES.items()},
}


def _id_from(name: str) -> str:
    """Make an id from a name in Latin letters.

    Any other name gives "", as only digits would be left.
    """
    is_latin = not any(letter.isalpha() and ord(letter) > 0x2FF for letter in to_half_width(name))
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower())) if is_latin else ""


class Spreadsheet:
    """A pack's data as read from its sheets.

    If it has no row for the pack and no permanent action, its cards extend the built-in pack.
    """

    def __init__(self, grids: list[Grid], file: str) -> None:
        self.data: dict[str, Any] = {"format": NEWEST}
        self._stem = PurePath(file).stem[:100].strip() or PACK
        self._ledgers = [Ledger(grid) for grid in grids]
        self._counts: dict[str, Counter[str]] = {}
        self._warnings: list[Fault] = []
        self._cells: dict[KeyPath, str] = {}
        self._unnamed: dict[str, str] = {}  # These ids were made from names, and go by cell.
        self._sentences: list[Sentence] = []
        # This has a fault for each table that does not say what its rows are.
        self._kindless: list[Fault] = []
        self._rows = 0
        for ledger in self._ledgers:
            self._read_sheet(ledger)
            ledger.close()
        self.faults = [each for ledger in self._ledgers for each in ledger.faults]
        if len(self.data) == 1 and not self._cells and not self.faults:
            self.faults = self._kindless or [self._why_empty()]
        if () not in self._cells and "permanent" not in self.data:
            self.data["extends"] = BUILT_IN
            joined = fault(
                "there is no row of the kind pack, so these cards join the built-in ones"
            )
            self._warnings += [joined] if self._cells else []
        self.data.setdefault("name", self._stem)
        self.data.setdefault("id", _id_from(self._stem) or PACK)

    def account(self, pack: Pack | None) -> Account:
        """Say what was read. The columns of sentences can be checked only if there is a `pack`."""
        unread = [each for ledger in self._ledgers for each in ledger.unread]
        unread += typed_sentences(self._sentences, pack) if pack else ()
        warnings = [each for ledger in self._ledgers for each in ledger.warnings] + self._warnings
        read = {sheet: dict(counts) for sheet, counts in self._counts.items()}
        return Account(read, tuple(self.in_order(unread)), tuple(warnings))

    def in_order(self, faults: list[Fault]) -> list[Fault]:
        """Sort faults by sheet, and then by row."""
        sheets = {ledger.grid.name: n for n, ledger in enumerate(self._ledgers)}

        def place(found: Fault) -> tuple[int, int]:
            if found.cell in sheets:
                return sheets[found.cell], found.line or 0
            sheet, _, reference = found.cell.rpartition("!")
            row = re.search(r"\d+", reference)
            return sheets.get(sheet, -1), int(row[0]) if row else 0

        return sorted(faults, key=place)

    def warn_of_replacing(self, ids: Container[str]) -> None:
        """Warn of each card with no typed id that replaces one of the base pack's `ids` by its name."""
        for cell, name in self._unnamed.items():
            if name in ids:
                found = fault(
                    "this replaces the card {value}. To keep both, give it an id", value=quote(name)
                )
                self._warnings.append(replace(found, cell=cell))

    def placed(self, found: Fault, path: KeyPath) -> Iterator[Fault]:
        """Give a fault the cell of its value, or else of the nearest thing around it."""
        around = path
        while around and around not in self._cells:
            around = around[:-1]
        cell = found.cell or (self._cells[around] if around else "")
        if found.message == REQUIRED and len(path) == 3:
            if any(cell == each.cell for each in self.faults):
                return  # The cell is not empty, but has a fault of its own.
            message = (
                fault("this cell is empty, but the row needs {key}", key=path[-1])
                if around == path
                else fault("no column is headed {key}, which this row needs", key=path[-1])
            )
            card = "" if path[-1] == "name" else found.card  # Its id was made up, too.
            found = replace(found, message=message.message, values=message.values, card=card)
        yield replace(found, cell=cell)

    def _why_empty(self) -> Fault:
        if any(not counts for counts in self._counts.values()):
            return fault("no row under the header is a card")
        return no_header()

    def _read_sheet(self, ledger: Ledger) -> None:
        grid = ledger.grid
        everything = [cell for row in grid.rows.values() for cell in row.values()]
        if is_commented(grid.name):
            off = fault("this sheet’s name starts with # or //, so it is not read")
            ledger.mark_unread(everything, off)
        elif examples := examples_on(ledger):
            self._counts[grid.name] = Counter(example=examples)
        elif tables := tables_on(ledger):
            self._rows += len(grid.rows) - 1
            if self._rows > MAX_ROWS:
                raise too_many_rows()
            for table in tables:
                self._read_table(ledger, table)
            if looks_cut(grid.name) and self._counts.get(grid.name, {}).keys() & CARD_TYPES:
                ledger.warnings.append(replace(cut_but_played(grid.name), cell=grid.name))
        else:
            headless = fault(
                "this sheet is not read, because no row is a header with name and another column "
                "that a pack has"
            )
            ledger.mark_unread(everything, headless)

    def _kind_of_sheet(self, grid: Grid, table: SheetTable) -> str | None:
        if grid.name:  # Without abilities, a Wonder list is an index of cards that stand elsewhere.
            return (columns.kind_titled if table.has_abilities else kind_named)(grid.name)
        # Google Sheets saves "Workbook - Sheet.csv", and a browser numbers a second download.
        kind = columns.kind_titled(columns.without_remarks(self._stem.rpartition(" - ")[2]))
        return kind if kind in CARD_TYPES else None

    def _read_table(self, ledger: Ledger, table: SheetTable) -> None:
        reader = TableReader(ledger, table, self._kind_of_sheet(ledger.grid, table))
        if reader.has_kinds:
            counts = self._counts.setdefault(ledger.grid.name, Counter())
            for entry in reader.entries():
                counts[entry.kind] += 1
                self._read_entry(ledger, entry)
        else:
            missing = fault("no column is headed kind, which says what each row is, such as civ")
            self._kindless.append(replace(missing, cell=ledger.grid.span(table.cells[:1])))
            skipped = fault(
                "this table is not read, because neither a column headed kind nor the sheet’s "
                "name says what its rows are"
            )
            ledger.mark_unread(table.cells, skipped)

    def _read_entry(self, ledger: Ledger, entry: Entry) -> None:
        kind, first = entry.kind, ledger.grid.span([entry.first])
        if kind == PACK and () in self._cells:
            ledger.mark_used(*(cell for _, cell in entry.cells))
            ledger.refuse(entry.first, fault("only one row can have the kind pack"))
            return
        path, card = self._new_entry(kind)
        self._cells[path] = first
        for heading, place in entry.empty_places.items():
            if heading in FIELDS and FIELDS[heading][0] in _KEYS[kind]:
                self._cells.setdefault((*path, FIELDS[heading][0]), place)
        sentences, filled = list[Cell](), {column.heading for column, _ in entry.cells}
        removed_by = next((each for each in columns.NAMES if each in filled), None)
        for heading, cell in _cells_by_meaning(ledger, entry):
            if heading == columns.SENTENCE:
                sentences += [cell] if kind in CARD_TYPES else []
            elif heading == "kind":
                if kind_named(cell.text) == kind:
                    ledger.mark_used(cell)
            elif kind != REMOVE or heading == removed_by:
                try:
                    self._read_cell(kind, card, path, heading, cell, ledger.grid.span([cell]))
                except Unreadable as error:
                    ledger.refuse(cell, error.fault)
                ledger.mark_used(cell)
        _warn_of_split_abilities(ledger, entry)
        if "id" not in card and (kind != PACK or "name" in card):
            names = card.get("name", {})
            name = names.get("en") or names.get("ja", first)
            card["id"] = _id_from(name) or f"{kind}-{zlib.crc32(name.encode()):08x}"
            if kind in CARD_TYPES:
                self._unnamed[first] = card["id"]
        if kind == REMOVE:
            self.data[REMOVE][-1] = card["id"]
            if removed_by != "id" and not any(map(_id_from, card.get("name", {}).values())):
                self.data[REMOVE].pop()
                ledger.refuse(entry.first, fault("give the id of the card to remove, not its name"))
        self._sentences += (Sentence(card["id"], c.text, ledger.grid.span([c])) for c in sentences)
        ledger.mark_used(*sentences)

    def _new_entry(self, kind: str) -> tuple[KeyPath, dict[str, Any]]:
        if kind == PACK:
            return (), self.data
        key = "regions" if kind == REGION else kind
        self.data.setdefault(key, []).append({})
        return (key, len(self.data[key]) - 1), self.data[key][-1]

    def _read_cell(
        self, kind: str, card: dict[str, Any], path: KeyPath, heading: str, cell: Cell, place: str
    ) -> None:
        if cell.fault:
            raise Unreadable(cell.fault)
        key, *language = FIELDS.get(heading) or [_list_name(kind, heading)]
        is_text = heading not in (*LISTS, *columns.NUMBERS, *columns.FLAGS, "from")
        if keyword(cell.text) in NOTHING and not (is_text and key in _KEYS[kind]):
            return
        if key not in _KEYS[kind]:
            if keyword(cell.text) not in NO:
                raise Unreadable(
                    fault("a row of the kind {kind} has no {key}", kind=kind, key=heading)
                )
        elif heading in LISTS:
            for line in lines_in(cell.text):
                ability = ability_from(line)
                card.setdefault(key, []).append(ability)
                self._cells[(*path, key, len(card[key]) - 1)] = self._cells[(*path, key)] = place
        else:
            holder, name = (card.setdefault(key, {}), language[0]) if language else (card, key)
            value = cell.text if language else value_of(heading, cell.text)
            if holder.setdefault(name, value) != value:
                raise Unreadable(
                    fault("another cell gives this row a different {key}", key=heading)
                )
            if language != ["ja"] or "en" not in holder:
                self._cells[(*path, key)] = place


def no_header() -> Fault:
    return fault("no row is a header. It needs columns such as kind, name and ability 1")


def _list_name(kind: str, heading: str) -> str:
    is_first = heading == columns.ABILITY and kind in CARD_TYPES
    return CARD_TYPES[kind].list_names[0] if is_first else heading


def _cells_by_meaning(ledger: Ledger, entry: Entry) -> Iterator[tuple[str, Cell]]:
    """Yield each of the entry's cells with its heading.

    A merged cell comes once for each meaning that its columns have, so no ability is doubled.
    """
    meanings: dict[Cell, dict[str, None]] = {}
    for column, cell in entry.cells:
        meanings.setdefault(cell, {})[_list_name(entry.kind, column.heading)] = None
    for cell, found in meanings.items():
        headings = [each for each in found if each != columns.SENTENCE] or list(found)
        if len(headings) > 1:
            shared = fault("this merged cell is read as each of {known}", known=", ".join(headings))
            ledger.warn(cell, shared)
        yield from ((columns.ABILITY if each == "abilities" else each, cell) for each in headings)


def _warn_of_split_abilities(ledger: Ledger, entry: Entry) -> None:
    """Warn of a text that looks like the rest of the ability in the cell before it.

    In a CSV file, a comma outside quotation marks moves the rest of a line into the next cell.
    """
    lines = {(c.row, c.column + 1): c.text for column, c in entry.cells if column.heading in LISTS}
    for column, cell in entry.cells:
        is_words = column.heading.removesuffix(" ja") in ("name", "note", "text")
        if is_words and cell[:2] in lines and is_ability(f"{lines[cell[:2]]}, {cell.text}"):
            split = fault(
                "{value} is read as {key}, but looks like the rest of the ability before it",
                value=quote(cell.text),
                key=column.heading,
            )
            ledger.warn(cell, split)
