"""Find the tables on a sheet."""

import re
from dataclasses import dataclass, field

from ageofciv.cards.faults import Unreadable, fault, quote
from ageofciv.importing.sheets import columns
from ageofciv.importing.sheets.columns import NAMES, kind_named
from ageofciv.importing.sheets.grid import MOST_COLUMNS, Cell, Row
from ageofciv.importing.sheets.ledger import Ledger
from ageofciv.importing.sheets.notation import ability_from

# A number or a colour after the sign is no comment.
_COMMENT = re.compile(r"[#＃](?!\d|[0-9a-fA-F]{6}$)|//")


@dataclass
class Table:
    header: list[Row]  # more than one if its headings are merged downwards
    title: Cell | None  # the lone cell above it
    rows: dict[int, Row] = field(default_factory=dict)  # below the header, by number

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in (*self.header, *self.rows.values()) for cell in row.values()]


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
            tables[-1].rows[number] = row
        else:
            above.append(row)
        title = lone_cell(row)
    for row in above if tables else ():
        if not any(row is each for each in tables[0].header):
            reason = fault("{value} is above the header, so it is not read", value=shown(row))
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


def lone_cell(row: Row) -> Cell | None:
    cells = {cell[:2]: cell for cell in row.values()}
    return next(iter(cells.values())) if len(cells) == 1 else None


def shown(row: Row) -> str:
    """Quote the start of a row for a message."""
    return quote(", ".join(dict.fromkeys(row[place].text[:100] for place in sorted(row)[:20])))
