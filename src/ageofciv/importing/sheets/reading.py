"""From a spreadsheet's rows to a pack's data, remembering the cell of each value."""

import datetime
import re
import unicodedata
import zlib
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from ageofciv.cards.faults import Fault, KeyPath, Unreadable, fault, near_miss, not_one_of, quote
from ageofciv.cards.formats import NEWEST
from ageofciv.cards.normalising import keyword
from ageofciv.cards.reading import to_half_width
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.importing.sheets import columns
from ageofciv.importing.sheets.cells import unguarded
from ageofciv.importing.sheets.columns import FIELDS, LISTS, PACK, REGION, REMOVE, Column, cell_name
from ageofciv.importing.sheets.grids import Grid
from ageofciv.importing.sheets.notation import ability_from

_YES = ("true", "yes", "y", "x", "1", "✓", "○", "〇", "はい")
_NO = ("false", "no", "n", "0", "×", "いいえ")
_KEYS = {
    PACK: {"id", "name", "note", "starting_coins", "extends"},
    REGION: {"id", "name", "note"},
    REMOVE: {"id"},
    **{
        kind: {field.alias or name for name, field in spec.model_fields.items()}
        for kind, spec in CARD_TYPES.items()
    },
}


def _text(cell: object) -> str:
    """A spreadsheet has one kind of number, so 3 comes as 3.0."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else unguarded(str(cell))


def _id_from(name: str) -> str:
    """Nothing if the name is in another script, of which only the digits would be left."""
    is_latin = not any(letter.isalpha() and ord(letter) > 0x2FF for letter in to_half_width(name))
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower())) if is_latin else ""


class Sheet:
    def __init__(self, grids: list[Grid], file: str, base: str) -> None:
        """With no row for the pack and no permanent action, it extends `base`."""
        if not grids:
            raise Unreadable(
                fault("no row is a header. It needs columns such as kind, name and ability 1")
            )
        self.data: dict[str, Any] = {"format": NEWEST}
        self.faults: list[Fault] = []
        self.warnings: list[Fault] = []
        self._cells: dict[KeyPath, str] = {}
        self._unnamed: dict[str, str] = {}  # by cell, the ids that were made from names
        for grid in grids:
            self._read(grid)
        if () not in self._cells and "permanent" not in self.data:
            self.data["extends"] = base
            self.warnings.append(
                fault("there is no row of the kind pack, so these cards join the built-in ones")
            )
        stem = PurePath(file).stem[:100].strip() or PACK
        self.data.setdefault("name", stem)
        self.data.setdefault("id", _id_from(stem) or PACK)

    def warn_of_replacing(self, ids: Container[str]) -> None:
        """Somebody who has typed no id may not know that the base pack has a card of that name."""
        for cell, name in self._unnamed.items():
            if name in ids:
                found = fault(
                    "this replaces the card {value}. To keep both, give it an id", value=quote(name)
                )
                self.warnings.append(replace(found, cell=cell))

    def cell_of(self, path: KeyPath) -> str:
        """That of the value, or else of the nearest thing around it."""
        while path and path not in self._cells:
            path = path[:-1]
        return self._cells[path] if path else ""

    def _read(self, grid: Grid) -> None:
        (top, header), *rows = grid.rows
        known: dict[int, Column] = {}
        headings = list(map(_text, header))
        for place, (heading, column) in enumerate(
            zip(headings, columns.columns_in(headings), strict=True)
        ):
            cell, words = cell_name(grid.name, place, top), columns.words_of(heading)
            if column in known.values():
                self._note(cell, fault("the column {value} stands twice", value=quote(heading)))
            elif column:
                known[place] = column
            elif not words.endswith(columns.SENTENCE) and (
                guess := near_miss(re.sub(r" \d+$", "", words), [*FIELDS, *LISTS], 0.8)
            ):
                unread = fault(
                    "the column {value} is not read: did you mean {guess}?",
                    value=quote(heading),
                    guess=guess,
                )
                self.warnings.append(replace(unread, cell=cell))
        if Column("kind") not in known.values() and not columns.kind_named(grid.name):
            missing = fault("no column is headed kind, which says what each row is, such as civ")
            return self._note(cell_name(grid.name, 0, top), missing)
        if not any(column.heading in LISTS for column in known.values()):
            blank = fault("no column is headed ability 1, so these cards have no abilities")
            self.warnings.append(replace(blank, cell=cell_name(grid.name, 0, top)))
        in_order = sorted(known.items(), key=lambda pair: pair[1].nth)
        for number, cells in rows:
            if list(cells) != list(header):  # some people repeat it above each kind
                padded = [*cells, *[None] * (len(header) - len(cells))]
                found = [(c, padded[n], cell_name(grid.name, n, number)) for n, c in in_order]
                self._read_row(grid.name, found)
        return None

    def _note(self, cell: str, found: Fault) -> None:
        self.faults.append(replace(found, cell=cell))

    def _read_row(self, sheet: str, cells: Sequence[tuple[Column, object, str]]) -> None:
        filled = {column.heading: _text(value) for column, value, _ in cells if _text(value)}
        where = {column.heading: cell for column, _, cell in reversed(cells)}
        first = where.get("kind", cells[0][2])
        kind = columns.kind_named(filled.get("kind", sheet))
        if not filled.keys() & {"id", "name", "name ja", "extends", "starting coins", *LISTS}:
            return None  # a subheading, a remark or a sum
        if kind is None:
            kinds = list(columns.KINDS)
            unnamed = fault("this row needs a kind: {known}", known=", ".join(kinds))
            return self._note(
                first, not_one_of((), filled["kind"], kinds) if "kind" in filled else unnamed
            )
        if kind == PACK and () in self._cells:
            return self._note(first, fault("only one row can have the kind pack"))
        path, card = self._new_entry(kind)
        self._cells[path] = first
        for column, value, cell in cells:
            if column.heading in FIELDS and FIELDS[column.heading][0] in _KEYS[kind]:
                self._cells.setdefault((*path, FIELDS[column.heading][0]), cell)
            if column.heading != "kind" and (
                str(value or "").strip() not in columns.BLANK or value == 0
            ):
                try:
                    self._read_cell(kind, card, path, column.heading, value, cell)
                except Unreadable as error:
                    self._note(cell, error.fault)
        if "id" not in card and (kind != PACK or "name" in card):
            name = filled.get("name") or filled.get("name ja", first)
            card["id"] = _id_from(name) or f"{kind}-{zlib.crc32(name.encode()):08x}"
            if kind in CARD_TYPES:
                self._unnamed[first] = card["id"]
        if kind == REMOVE:
            self.data[REMOVE][-1] = card["id"]
        return None

    def _new_entry(self, kind: str) -> tuple[KeyPath, dict[str, Any]]:
        if kind == PACK:
            return (), self.data
        key = "regions" if kind == REGION else kind
        self.data.setdefault(key, []).append({})
        return (key, len(self.data[key]) - 1), self.data[key][-1]

    def _read_cell(
        self, kind: str, card: dict[str, Any], path: KeyPath, heading: str, value: object, cell: str
    ) -> None:
        text, lists = _text(value), CARD_TYPES[kind].list_names if kind in CARD_TYPES else ("",)
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            raise Unreadable(fault("the spreadsheet has made a date of this. Type ' before it"))
        key, *language = FIELDS.get(heading) or [
            lists[0] if heading == columns.ABILITY else heading
        ]
        if key not in _KEYS[kind]:
            if kind != REMOVE and keyword(text) not in _NO:
                raise Unreadable(
                    fault("a row of the kind {kind} has no {key}", kind=kind, key=heading)
                )
        elif heading in LISTS:
            for line in filter(str.strip, re.split("[;\n]", text)):
                ability = ability_from(line)
                card.setdefault(key, []).append(ability)
                self._cells[(*path, key, len(card[key]) - 1)] = self._cells[(*path, key)] = cell
        elif language:
            card.setdefault(key, {})[language[0]] = text
        else:
            card[key] = _value(heading, text)


def _value(heading: str, text: str) -> object:
    word = keyword(text)
    if heading in columns.FLAGS:
        return True if word in _YES else False if word in _NO else text
    if heading in columns.NUMBERS:
        return re.sub(r"[.,]0{1,2}$", "", word)
    if heading == "from":
        return re.findall(r"[^\s,;/]+", word)
    return text if heading in ("picture", "extends") else word.replace(" ", "-")
