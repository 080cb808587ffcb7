"""Find the tables on a sheet, and which of their rows are entries of a pack."""

import re
from dataclasses import dataclass, field

from ageofciv.cards.faults import Fault, Unreadable, fault, near_miss, not_one_of, quote
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.importing.sheets import columns
from ageofciv.importing.sheets.columns import FIELDS, LISTS, NAMES, Column, kind_named
from ageofciv.importing.sheets.grid import MOST_COLUMNS, Cell, Row, column_letters
from ageofciv.importing.sheets.ledger import Ledger
from ageofciv.importing.sheets.notation import ability_from

# A number or a colour after the sign is no comment.
_COMMENT = re.compile(r"[#＃](?!\d|[0-9a-fA-F]{6}$)|//")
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


@dataclass
class Table:
    header: list[Row]  # more than one if its headings are merged downwards
    title: Cell | None  # the lone cell above it
    rows: list[int] = field(default_factory=list)


def is_commented(text: str) -> bool:
    return bool(_COMMENT.match(text))


def is_ability(text: str) -> bool:
    try:
        return bool(ability_from(re.split("[;\n]", text)[0]))
    except Unreadable:
        return False


def tables_on(ledger: Ledger) -> list[Table]:
    """Each header starts a table. The rows above the first one are left out."""
    tables, above, title = list[Table](), list[Row](), None
    for number, row in sorted(ledger.grid.rows.items()):
        names = [cell for cell in row.values() if _heading_of(cell) in NAMES]
        if (
            tables
            and not tables[-1].rows
            and any(c in tables[-1].header[0].values() for c in names)
        ):
            tables[-1].header.append(row)
        elif names and _is_header(row, tables[-1] if tables else None):
            top = ledger.grid.rows[min(cell.row for cell in names)]
            tables.append(Table([row] if top is row else [top, row], title))
        elif tables:
            tables[-1].rows.append(number)
        else:
            above.append(row)
        title = _lone_cell(row)
    for row in above if tables else ():
        if not any(row is each for each in tables[0].header):
            reason = fault("{value} is above the header, so it is not read", value=_shown(row))
            ledger.leave(row.values(), reason)
    return tables


def _heading_of(cell: Cell) -> str:
    return column.heading if (column := columns.column_named(cell.text)) else ""


def _is_header(row: Row, current: Table | None) -> bool:
    """A card can be called Title or War, but then its row also has a kind or a number."""
    for place, heading in current.header[-1].items() if current else ():
        text, meaning = row[place].text if place in row else "", _heading_of(heading)
        is_number = meaning in columns.NUMBERS and text.isdecimal()
        is_kind = meaning == "kind" and kind_named(text) and not columns.column_named(text)
        if is_number or is_kind:
            return False
    return bool(columns.header_strength(c.text for n, c in row.items() if n < MOST_COLUMNS))


def _lone_cell(row: Row) -> Cell | None:
    cells = {cell[:2]: cell for cell in row.values()}
    return next(iter(cells.values())) if len(cells) == 1 else None


def _shown(row: Row) -> str:
    return quote(", ".join(dict.fromkeys(row[place].text[:100] for place in sorted(row)[:20])))


class TableReader:
    """Yields a table's entries, and settles every other cell of it in the ledger."""

    def __init__(self, ledger: Ledger, table: Table, sheet_kind: str | None) -> None:
        self._ledger, self._grid, self._table = ledger, ledger.grid, table
        self._headings = {place: cell for row in table.header for place, cell in row.items()}
        self._heading_cells: dict[int, list[Cell]] = {}
        self._reasons: dict[int, Fault] = {}  # for leaving out a column whose heading is known
        self._sheet_kind = sheet_kind
        self._section_kind = table.title and kind_named(table.title.text)
        self._columns = self._find_columns()

    @property
    def has_kinds(self) -> bool:
        """Whether anything says what its rows are. If nothing does, it is no table of cards."""
        rows = [self._grid.rows[number] for number in self._table.rows]
        kinds = [row[place] for place in self._places("kind") for row in rows if place in row]
        return bool(
            self._sheet_kind
            or self._section_kind
            or (self._places("kind") and (self._places(*LISTS) or not rows))
            or any(kind_named(cell.text) for cell in (*kinds, *filter(None, map(_lone_cell, rows))))
        )

    @property
    def cells(self) -> list[Cell]:
        rows = [*self._table.header, *(self._grid.rows[number] for number in self._table.rows)]
        return [cell for row in rows for cell in row.values()]

    def entries(self) -> list[Entry]:
        self._check_header()
        entries, folded = list[Entry](), list[Cell]()
        for number in self._table.rows:
            row = self._grid.rows[number]
            cells = [
                (column, row[place]) for place, column in self._columns.items() if place in row
            ]
            if reason := self._why_switched_off(number, row, cells):
                self._leave_row(number, reason)
            elif entries and _shares_a_name(cells, entries[-1]):
                entries[-1].cells += self._usable(cells)
            elif reason := self._why_no_entry(row, cells):
                self._leave_row(number, reason)
            elif entry := self._entry(number, cells):
                entries.append(entry)
                folded += [entry.first._replace(row=number)] * (number in self._grid.folded_rows)
        for cell in folded:
            self._ledger.warn(cell, fault("a filter or a group hides this row, but it is read"))
        if not self._places(*LISTS) and any(entry.kind in CARD_TYPES for entry in entries):
            blank = fault("no column is headed ability 1, so these cards have no abilities")
            self._ledger.warn(self._headings[min(self._headings)], blank)
        self._leave_other_columns()
        return entries

    def _places(self, *headings: str) -> list[int]:
        return [place for place, column in self._columns.items() if column.heading in headings]

    def _find_columns(self) -> dict[int, Column]:
        found: dict[int, Column] = {}
        for place in sorted(self._headings.keys() & range(MOST_COLUMNS)):
            stack = list(dict.fromkeys(row[place] for row in self._table.header if place in row))
            # Headings above one another mean what they say together, or else what the lowest says.
            for cells in (stack, *([each] for each in reversed(stack))):
                if column := columns.column_named(" ".join(each.text for each in cells)):
                    break
            else:
                continue
            self._headings[place] = cell = cells[-1]
            self._heading_cells[place] = cells
            # People write "# workers" for their number, and start a whole header with the sign.
            is_off = is_commented(cell.text) and found and column.heading != "workers"
            if cell.is_struck or is_off:
                off = fault(
                    "the column {value} is switched off, so it is not read", value=quote(cell.text)
                )
                self._reasons[place] = off
            elif not self._is_own_sorting(place, column):
                found[place] = column
        for place in self._beside(found):
            self._reasons[place] = fault(
                "the column {value} belongs to a second table beside the first, so it is not read. "
                "Give that table a sheet of its own",
                value=quote(self._headings[place].text),
            )
            del found[place]
        hidden = self._grid.hidden_columns
        shown = {column[:2] for place, column in found.items() if place not in hidden}
        kept = columns.surest(
            {n: c for n, c in found.items() if n not in hidden or c[:2] not in shown}
        )
        for place in found.keys() - kept.keys():
            self._reasons[place] = fault(
                "the column {value} is not read, because another one gives {key}",
                value=quote(self._headings[place].text),
                key=found[place].heading,
            )
        return dict(sorted(kept.items(), key=lambda pair: pair[1].nth))

    def _is_own_sorting(self, place: int, column: Column) -> bool:
        """On a sheet of wonders, a column headed Type may sort them into temples and towers."""
        if column.heading != "kind" or column.doubt == columns.OURS:
            return False
        rows = (self._grid.rows[number] for number in self._table.rows)
        has_kinds = any(kind_named(row[place].text) for row in rows if place in row)
        return not has_kinds and bool(self._section_kind or self._sheet_kind)

    def _beside(self, found: dict[int, Column]) -> list[int]:
        """Find the columns past a gap, if the names start again there."""
        first: dict[str, int] = {}
        for place, (heading, *_) in found.items():
            since = range(first.setdefault(heading, place), place) if heading in NAMES else ()
            if gaps := [each for each in since if each not in self._headings]:
                return [each for each in found if each > gaps[-1]]
        return []

    def _check_header(self) -> None:
        seen: dict[Column, Cell] = {}
        for place, column in sorted(self._columns.items()):
            cell = self._headings[place]
            self._ledger.use(*self._heading_cells[place])
            may_repeat = column.heading not in FIELDS and not column.nth
            if seen.setdefault(column, cell) != cell and not may_repeat:
                self._ledger.refuse(
                    cell, fault("the column {value} stands twice", value=quote(cell.text))
                )
            if column.doubt == columns.DOUBTFUL:
                guess = fault(
                    "the column {value} is read as {key}",
                    value=quote(cell.text),
                    key=column.heading,
                )
                self._ledger.warn(cell, guess)
            if place in self._grid.hidden_columns and column.heading != columns.SENTENCE:
                hidden = fault(
                    "the column {value} is hidden, but it is read", value=quote(cell.text)
                )
                self._ledger.warn(cell, hidden)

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
            return fault("the row {value} is hidden, so it is not read", value=_shown(row))
        if any(is_commented(cell.text) and not cell.flaw for cell in marked):
            return fault(
                "the row {value} starts with # or //, so it is not read", value=_shown(row)
            )
        names = [cell for column, cell in cells if column.heading in NAMES]
        if any(cell.is_struck for column, cell in cells if column.heading in ("kind", "name")) or (
            names and all(cell.is_struck for cell in names)
        ):
            return fault("the row {value} is struck through, so it is not read", value=_shown(row))
        return None

    def _why_no_entry(self, row: Row, cells: list[tuple[Column, Cell]]) -> Fault | None:
        filled = {column.heading: cell for column, cell in cells}
        lists = [cell.text for column, cell in cells if column.heading in LISTS]
        typed_kind = kind_named(filled["kind"].text) if "kind" in filled else None
        remark = fault("the row {value} is a subheading or a remark, not a card", value=_shown(row))
        if (lone := _lone_cell(row)) and (kind := kind_named(lone.text)):
            self._section_kind = kind
            return remark
        if not filled.keys() & {*NAMES, "extends", "starting coins", *LISTS}:
            return (
                remark
                if lone
                else fault("the row {value} has no name, so it is not read", value=_shown(row))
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
                return fault("the row {value} is a total, not a card", value=_shown(row))
        if (self._section_kind or self._sheet_kind or "civ") not in CARD_TYPES:
            return None  # a name is all that a region needs
        has_only_words = filled.keys() <= {"name", "name ja", "note", "note ja"}
        if has_only_words or _lone_cell(dict(enumerate(filled.values()))):
            return fault(
                "the row {value} has no values, so it is taken for a subheading. If it is a card, "
                "give it a kind or an ability",
                value=_shown(row),
            )
        return None

    def _entry(self, number: int, cells: list[tuple[Column, Cell]]) -> Entry | None:
        typed = next((cell for column, cell in cells if column.heading == "kind"), None)
        kind = kind_named(typed.text) if typed else self._section_kind or self._sheet_kind
        if typed and kind != self._section_kind:
            self._section_kind = None
        first = typed or Cell(number, next(iter(self._places("kind")), cells[0][1].column), "")
        if found := self._grid.row_faults.get(number):
            self._ledger.faults.append(found)
        elif kind is None:
            kinds = list(columns.KINDS)
            unnamed = fault("this row needs a kind: {known}", known=", ".join(kinds))
            self._ledger.refuse(
                first, (typed.flaw or not_one_of((), typed.text, kinds)) if typed else unnamed
            )
        else:
            places = {c.heading: self._grid.place(number, n) for n, c in self._columns.items()}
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

    def _leave_other_columns(self) -> None:
        rows = [*self._table.header, *(self._grid.rows[number] for number in self._table.rows)]
        known = {row[place][:2] for row in rows for place in row.keys() & self._columns.keys()}
        others: dict[int, list[Cell]] = {}
        for cell in self._ledger.still_open(self.cells):
            if cell[:2] not in known:
                others.setdefault(min(cell.column, MOST_COLUMNS), []).append(cell)
        for place, cells in others.items():
            self._ledger.leave(
                cells, self._reasons.get(place) or self._unknown_column(place, cells)
            )

    def _unknown_column(self, place: int, cells: list[Cell]) -> Fault:
        if place == MOST_COLUMNS:
            return fault("only the first {limit} columns are read", limit=MOST_COLUMNS)
        if place not in self._headings:
            return fault(
                "column {letter} has no heading, so {value} is not read",
                letter=column_letters(place),
                value=_shown(dict(enumerate(cells))),
            )
        text = self._headings[place].text
        if guess := near_miss(re.sub(r" \d+$", "", columns.words_of(text)), [*FIELDS, *LISTS], 0.8):
            return fault(
                "the column {value} is not read: did you mean {guess}?",
                value=quote(text),
                guess=guess,
            )
        return fault(
            "the column {value} is not one that a pack has, so it is not read", value=quote(text)
        )


def _shares_a_name(cells: list[tuple[Column, Cell]], entry: Entry) -> bool:
    """A card whose name is merged over several rows has its abilities on all of them."""
    names = [pair for pair in cells if pair[0].heading in NAMES]
    return bool(names) and all(pair in entry.cells for pair in names)
