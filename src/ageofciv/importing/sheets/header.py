"""Work out what the columns of a table on a sheet mean."""

import re

from ageofciv.cards.faults import Fault, fault, near_miss, quote
from ageofciv.importing.sheets import columns
from ageofciv.importing.sheets.columns import FIELDS, LISTS, NAMES, Column, kind_named
from ageofciv.importing.sheets.grid import MAX_COLUMNS, Cell, column_letters
from ageofciv.importing.sheets.layout import SheetTable, quote_row
from ageofciv.importing.sheets.ledger import Ledger
from ageofciv.importing.sheets.marks import is_commented, is_switch
from ageofciv.importing.sheets.notation import is_ability


class Header:
    """A table's header. `columns` holds the columns to read, by place and in reading order."""

    def __init__(self, ledger: Ledger, table: SheetTable, *, is_kind_known: bool) -> None:
        self._ledger, self._grid, self._table = ledger, ledger.grid, table
        # The sheet's name or the table's title can give the kind.
        self._is_kind_known = is_kind_known
        self._headings = {place: cell for row in table.header for place, cell in row.items()}
        self._heading_cells: dict[int, list[Cell]] = {}
        # These say why a column with a known heading is left out.
        self._reasons: dict[int, Fault] = {}
        self.first = self._headings[min(self._headings)]
        self.kind: str | None = None  # A heading such as "Wonder" over the names sets this.
        self.columns = self._find_columns()
        self.switches = [place for place, cell in self._headings.items() if is_switch(cell.text)]

    def places(self, *headings: str) -> list[int]:
        return [place for place, column in self.columns.items() if column.heading in headings]

    def _find_columns(self) -> dict[int, Column]:
        found: dict[int, Column] = {}
        for place in sorted(self._headings.keys() & range(MAX_COLUMNS)):
            stack = list(dict.fromkeys(row[place] for row in self._table.header if place in row))
            # Headings above one another mean what they say together, or else what the lowest says.
            for cells in (stack, *([each] for each in reversed(stack))):
                if column := columns.column_named(" ".join(each.text for each in cells)):
                    break
            else:
                continue
            self._headings[place] = cell = cells[-1]
            self._heading_cells[place] = [*cells, *(c for c in stack if _restates(c, column))]
            # People write "# workers" for their number, and start a whole header with the sign.
            is_off = is_commented(cell.text) and found and column.heading != "workers"
            if cell.is_struck or is_off:
                off = fault(
                    "the column {value} is switched off, so it is not read", value=quote(cell.text)
                )
                self._reasons[place] = off
            elif not self._is_own_sorting(place, column):
                found[place] = column
        if not any(column.heading in ("name", "name ja") for column in found.values()):
            found = dict(sorted((found | self._names_under_kind()).items()))
        for place in self._second_table_columns(found):
            self._reasons[place] = fault(
                "the column {value} belongs to a second table beside the first, so it is not read. "
                "Give that table a sheet of its own",
                value=quote(self._headings[place].text),
            )
            del found[place]
        for place in self._descriptions(found):
            self._reasons[place] = fault(
                "the column {value} is not read, because it holds no ability that can be played",
                value=quote(self._headings[place].text),
            )
            del found[place]
        hidden = self._grid.hidden_columns
        in_sight = {column[:2] for place, column in found.items() if place not in hidden}
        kept = columns.surest(
            {n: c for n, c in found.items() if n not in hidden or c[:2] not in in_sight}
        )
        for place in found.keys() - kept.keys():
            self._reasons[place] = fault(
                "the column {value} is not read, because another one gives {key}",
                value=quote(self._headings[place].text),
                key=found[place].heading,
            )
        return dict(sorted(kept.items(), key=lambda pair: pair[1].nth))

    def _names_under_kind(self) -> dict[int, Column]:
        for place, cell in sorted(self._headings.items()):
            if kind := columns.kind_heading_names(cell.text):
                self.kind, self._heading_cells[place] = kind, [cell]
                return {place: Column("name" if cell.text.isascii() else "name ja")}
        return {}

    def _is_own_sorting(self, place: int, column: Column) -> bool:
        """Return whether a column such as Type holds the designer's own categories, like temple or tower."""
        if column.heading != "kind" or column.doubt == columns.EXACT:
            return False
        rows = self._table.rows.values()
        has_kinds = any(kind_named(row[place].text) for row in rows if place in row)
        return not has_kinds and self._is_kind_known

    def _descriptions(self, found: dict[int, Column]) -> list[int]:
        """Find the columns such as Effect that only describe abilities that other columns give."""
        lists = {place: column for place, column in found.items() if column.heading in LISTS}
        if all(column.doubt != columns.EXACT for column in lists.values()):
            return []
        rows = self._table.rows.values()
        return [
            place
            for place, column in lists.items()
            if column.doubt != columns.EXACT
            and (texts := [row[place].text for row in rows if place in row])
            and not any(map(is_ability, texts))
        ]

    def _second_table_columns(self, found: dict[int, Column]) -> list[int]:
        """Find the columns past a gap, if a second column of names starts a table there."""
        first: dict[str, int] = {}
        for place, (heading, *_) in found.items():
            since = range(first.setdefault(heading, place), place) if heading in NAMES else ()
            if gaps := [each for each in since if each not in self._headings]:
                return [each for each in found if each > gaps[-1]]
        return []

    def check(self) -> None:
        """Mark the known headings as used, with a fault or a warning for each that needs one."""
        seen: dict[Column, Cell] = {}
        for place, column in sorted(self.columns.items()):
            cell = self._headings[place]
            self._ledger.mark_used(*self._heading_cells[place])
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

    def mark_other_columns_unread(self) -> None:
        """Mark the cells that are still open in each column that is not read, with the reason."""
        rows = [*self._table.header, *self._table.rows.values()]
        known = {row[place][:2] for row in rows for place in row.keys() & self.columns.keys()}
        others: dict[int, list[Cell]] = {}
        for cell in self._ledger.still_open(self._table.cells):
            if cell[:2] not in known:
                others.setdefault(min(cell.column, MAX_COLUMNS), []).append(cell)
        for place, cells in others.items():
            self._ledger.mark_unread(
                cells, self._reasons.get(place) or self._unknown_column(place, cells)
            )

    def _unknown_column(self, place: int, cells: list[Cell]) -> Fault:
        if place == MAX_COLUMNS:
            return fault("only the first {limit} columns are read", limit=MAX_COLUMNS)
        if place not in self._headings:
            return fault(
                "column {letter} has no heading, so {value} is not read",
                letter=column_letters(place),
                value=quote_row(dict(enumerate(cells))),
            )
        text = self._headings[place].text
        if place in self.switches:
            return fault(
                "the column {value} only switches off the rows where it says no or cut",
                value=quote(text),
            )
        if guess := near_miss(re.sub(r" \d+$", "", columns.words_of(text)), [*FIELDS, *LISTS], 0.8):
            return fault(
                "the column {value} is not read: did you mean {guess}?",
                value=quote(text),
                guess=guess,
            )
        return fault(
            "the column {value} is not one that a pack has, so it is not read", value=quote(text)
        )


def _restates(cell: Cell, column: Column) -> bool:
    """Return whether a heading has this column's meaning too, as 名前 has above name."""
    other = columns.column_named(cell.text)
    return other is not None and other.heading.split()[0] == column.heading.split()[0]
