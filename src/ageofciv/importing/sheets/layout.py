"""Find the tables on a sheet."""

from dataclasses import dataclass, field

from ageofciv.cards.faults import fault, quote
from ageofciv.importing.sheets import columns
from ageofciv.importing.sheets.columns import NAMES, kind_named
from ageofciv.importing.sheets.grid import MAX_COLUMNS, Cell, Row
from ageofciv.importing.sheets.ledger import Ledger


@dataclass
class SheetTable:
    """A header, and the rows below it as far as the next header."""

    header: list[Row]  # It has several rows if its headings stand above one another.
    title: Cell | None  # This is the lone cell above the header.
    # These lie below the header, and go by number.
    rows: dict[int, Row] = field(default_factory=dict)

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in (*self.header, *self.rows.values()) for cell in row.values()]

    @property
    def has_abilities(self) -> bool:
        return any(
            _heading_of(cell) in columns.LISTS for row in self.header for cell in row.values()
        )


def tables_on(ledger: Ledger) -> list[SheetTable]:
    """Split a sheet into tables at its headers. The rows above the first are marked as unread."""
    tables, above, title = list[SheetTable](), list[Row](), None
    for number, row in sorted(ledger.grid.rows.items()):
        current = tables[-1] if tables else None
        names = [cell for cell in row.values() if _heading_of(cell) in NAMES]
        is_header = _is_header(row, current)
        if (
            current
            and not current.rows
            and (
                any(cell in current.header[0].values() for cell in names)
                or (is_header and number - 1 in ledger.grid.rows)
            )
        ):
            current.header.append(row)
        elif is_header:
            top = ledger.grid.rows[min((cell.row for cell in names), default=number)]
            tables.append(SheetTable([row] if top is row else [top, row], title))
        elif tables:
            tables[-1].rows[number] = row
        else:
            above.append(row)
        title = lone_cell(row)
    for row in above if tables else ():
        if not any(row is each for each in tables[0].header):
            reason = fault("{value} is above the header, so it is not read", value=quote_row(row))
            ledger.mark_unread(row.values(), reason)
    return tables


def _heading_of(cell: Cell) -> str:
    return column.heading if (column := columns.column_named(cell.text)) else ""


def _is_header(row: Row, current: SheetTable | None) -> bool:
    """Return whether a row starts a new table.

    A card can be called Title or War, but then its row also has a kind or a number.
    """
    if not columns.header_strength([c.text for n, c in row.items() if n < MAX_COLUMNS]):
        return False
    for place, heading in current.header[-1].items() if current else ():
        text, meaning = row[place].text if place in row else "", _heading_of(heading)
        is_number = meaning in columns.NUMBERS and text.isdecimal()
        is_kind = meaning == "kind" and kind_named(text) and not columns.column_named(text)
        if is_number or is_kind:
            return False
    return True


def lone_cell(row: Row) -> Cell | None:
    cells = {cell[:2]: cell for cell in row.values()}
    return next(iter(cells.values())) if len(cells) == 1 else None


def quote_row(row: Row) -> str:
    """Quote the start of a row for a message."""
    return quote(", ".join(dict.fromkeys(row[place].text[:100] for place in sorted(row)[:20])))
