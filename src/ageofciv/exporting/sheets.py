"""Write a pack as a spreadsheet, with each ability's sentence beside its line."""

import csv
import io
import re
from typing import Any

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.validation import validated
from ageofciv.cards.verbs import KINDS
from ageofciv.cards.verbs.base import Ability
from ageofciv.extras import needing_extra
from ageofciv.importing.sheets.cells import BLANK, escape_cell, unescape_cell
from ageofciv.importing.sheets.columns import (
    ABILITY,
    FIELDS,
    NUMBERS,
    PACK,
    REGION,
    REMOVE,
    SENTENCE,
)
from ageofciv.importing.sheets.exported import examples_header
from ageofciv.importing.sheets.notation import CHOICE, ability_from, line_of
from ageofciv.text.abilities import CardText
from ageofciv.text.language import Language

Rows = list[list[str | int]]
_FIRST = ("kind", "id", "name", "name ja", "workers", "price", "region")
_LISTS = (ABILITY, "legacy", "middle")
_WIDTHS = {"id": 16, "name": 20, "note": 40, "text": 20, "region": 11, "picture": 22, "emblem": 12}
_BLANK_ROWS = 300  # These rows are formatted in advance, for the designer to type in.

# These show the ways of writing that the kinds' own examples do not.
_LINES = (
    CHOICE,
    "slot red, 2 workers, 1 coin, gain 4 points",
    "slot white, gain 1 tech",
    "when gained, gain 3 coins or (gain 4 points, pay 2 coins)",
    "when turn end, gain 1 coin 1 point, per tech, every 2",
    "when game end, gain 3 points, if most wonder",
    "when war won, gain steal (who weaker 1 coin), once",
)


def examples(pack: Pack, language: Language) -> dict[str, str]:
    """Return lines that a cell can hold, one for each kind of ability too, with their sentences."""
    words = CardText(pack, language)
    specs = {line: validated(Ability, ability_from(line)) for line in _LINES}
    of_kinds = (validated(Ability, kind.example_data()) for kind in KINDS.values())
    specs |= {line_of(each): each for each in of_kinds}
    return {line: words.ability(spec) for line, spec in specs.items()}


def rows_of(pack: Pack, data: dict[str, Any], language: Language) -> Rows:
    """Return a header, and then a row for each entry of `data`, which may be only an extension."""
    entries = [(PACK, data), *((REGION, each) for each in data.get("regions", ()))]
    entries += [(REMOVE, {"id": name}) for name in data.get(REMOVE, ())]
    entries += [(kind, card) for kind in CARD_TYPES for card in data.get(kind, ())]
    rows, longest = [], {ABILITY: 2, "legacy": 1, "middle": 1}
    for kind, entry in entries:
        row = {heading: _cell(entry, *path) for heading, path in FIELDS.items()} | {"kind": kind}
        if kind in CARD_TYPES:
            card = pack.find(entry["id"])
            words = CardText(pack, language, card.section)
            for name, abilities in zip(
                (ABILITY, *card.list_names[1:]), card.ability_lists, strict=True
            ):
                longest[name] = max(longest[name], len(abilities))
                for nth, ability in enumerate(abilities, 1):
                    row[f"{name} {nth}"] = line_of(ability)
                    row[f"{name} {nth} {SENTENCE}"] = words.ability(ability)
        rows.append(row)
    lines = [f"{name} {nth}" for name in _LISTS for nth in range(1, longest[name] + 1)]
    header = [*_FIRST, *(each for line in lines for each in (line, f"{line} {SENTENCE}"))]
    header += [heading for heading in FIELDS if heading not in header]
    return [list(header), *([row.get(heading, "") for heading in header] for row in rows)]


def _cell(entry: dict[str, Any], key: str, language: str = "") -> str | int:
    value = entry.get(key, {}).get(language, "") if language else entry.get(key, "")
    return "yes" if value is True else " ".join(value) if isinstance(value, list) else value


def csv_file(rows: Rows) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(
        [escape_cell(c) if isinstance(c, str) else c for c in row] for row in rows
    )
    # Without the byte order mark, Excel misreads Japanese.
    return file.getvalue().encode("utf-8-sig")


def xlsx_file(rows: Rows, pack: Pack, language: Language) -> bytes:
    with needing_extra("workshop"):
        from openpyxl import Workbook

    book, words = Workbook(), CardText(pack, language)
    _fill(book.worksheets[0], language.say("Cards"), rows, _BLANK_ROWS)
    specs = (each for card in pack.spec.civ[:48] for specs in card.ability_lists for each in specs)
    lines = examples(pack, language) | {line_of(each): words.ability(each) for each in specs}
    shown: Rows = [[*examples_header(language)]]
    for line, sentence in lines.items():
        shown.append([line, sentence])
    _fill(book.create_sheet(), language.say("Examples"), shown, 0)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _fill(sheet: Any, title: str, rows: Rows, blank_rows: int) -> None:
    from openpyxl.styles import Alignment, Font, PatternFill

    sheet.title, sheet.freeze_panes = title, "D2" if blank_rows else "A2"
    wrapped, grey = Alignment(wrap_text=True, vertical="top"), Font(color="666666", italic=True)
    for column, heading in enumerate(map(str, rows[0]), 1):
        width = _WIDTHS.get(heading.removesuffix(" ja"), 10) if heading in FIELDS else 44
        sheet.column_dimensions[sheet.cell(1, column).column_letter].width = width
        for number, value in enumerate([*(row[column - 1] for row in rows), *[""] * blank_rows], 1):
            cell = sheet.cell(number, column, _stored(value))
            cell.alignment = wrapped
            if isinstance(value, str) and value:
                cell.data_type = "s"  # Otherwise a name that starts with = would be a formula.
            if heading not in NUMBERS:
                cell.number_format = "@"  # What is typed here later then stays text too.
            if heading.endswith(SENTENCE):
                cell.font = grey
        sheet.cell(1, column).font = Font(bold=True)
        sheet.cell(1, column).fill = PatternFill("solid", fgColor="F1E5C8")


def _stored(value: str | int) -> str | int | None:
    if isinstance(value, int):
        return value
    text = value if unescape_cell(value) == value and value not in BLANK else escape_cell(value)
    # XML has no place for control characters, so XLSX spells them as _x000D_.
    special = r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)"
    return re.sub(special, lambda found: f"_x{ord(found[0]):04X}_", text) or None
