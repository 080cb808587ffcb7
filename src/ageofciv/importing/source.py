"""From a file, or from data, to a pack."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ageofciv.cards import reading
from ageofciv.cards.checks import check_lengths, entries
from ageofciv.cards.extending import Extension
from ageofciv.cards.faults import Fault, PackError, Unreadable, fault, quote
from ageofciv.cards.loading import (
    BUILT_IN,
    FIRST_EDITION,
    SHIPPED_FILES,
    as_pack_error,
    checked_pack,
    shipped_pack,
    with_card,
)
from ageofciv.cards.normalising import keyword, normalise_keys, whole_number
from ageofciv.cards.pack import Pack
from ageofciv.cards.pictures import PackPictures
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.warnings import find_warnings
from ageofciv.importing.folders import MOST_ZIP_BYTES, Folder, Zip, no_folder, on_disk
from ageofciv.importing.lines import Lines
from ageofciv.importing.sheets.grids import csv_grids, xlsx_grids
from ageofciv.importing.sheets.reading import Sheet

LONGEST_CHAIN = 8
ZIP = b"PK\x03\x04"


def names_shipped(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path) in SHIPPED_FILES and not Path(path).is_file()


class Source:
    """A pack's data, with what is needed to say where in its file something stands."""

    def __init__(
        self,
        data: dict[str, Any],
        name: str,
        file: str | Sheet = "",
        chain: tuple[Path, ...] = (),
        encoding: str = "",
        folder: Folder = no_folder,
    ) -> None:
        """`file` is the TOML or the spreadsheet that the data came from, if it came from one."""
        self._data: dict[str, Any] = normalise_keys(data)
        self.encoding, self.encoding_warnings = encoding, reading.encoding_warnings(encoding)
        self._name, self._file, self._folder = name, file, folder
        self.pictures = PackPictures()  # complete once `pack` has been called
        self.extends_built_in = False
        self.content_warnings = file.warnings if isinstance(file, Sheet) else []
        self._chain = chain  # this file, after those that extend it
        self._extension: Extension | None = None
        if file and "extends" in self._data:
            base = self._base()
            if isinstance(file, Sheet):
                file.warn_of_replacing(base.numbers)
            self._extension = Extension(json.loads(base.json), self._data)
            self._data = self._extension.data

    @classmethod
    def of_file(cls, path: str | os.PathLike[str], chain: tuple[Path, ...] = ()) -> "Source":
        path = SHIPPED_FILES[os.fspath(path)] if names_shipped(path) else path
        with as_pack_error(os.fspath(path)):
            raw = reading.read_file(path, MOST_ZIP_BYTES)
        return cls.of_bytes(raw, os.fspath(path), (*chain, Path(path).resolve()))

    @classmethod
    def of_bytes(cls, raw: bytes, name: str, chain: tuple[Path, ...] = ()) -> "Source":
        """With no `chain`, as for an upload, it can extend the built-in pack but name no file."""
        with as_pack_error(name):
            if Path(name).suffix.lower() in (".xls", ".ods", ".numbers"):
                raise Unreadable(fault("save this spreadsheet as XLSX or CSV"))
            if len(raw) > MOST_ZIP_BYTES:
                raise reading.too_large(MOST_ZIP_BYTES)
            if raw.startswith(ZIP) and not (packed := Zip(raw)).is_xlsx:
                inner, folder = packed.pack_file()
                return cls._of_pack_file(folder(inner), f"{name}/{inner}", (), folder)
            return cls._of_pack_file(
                raw, name, chain, on_disk(chain[-1].parent) if chain else no_folder
            )

    @classmethod
    def _of_pack_file(
        cls, raw: bytes, name: str, chain: tuple[Path, ...], folder: Folder
    ) -> "Source":
        suffix, encoding = Path(name).suffix.lower(), ""
        if raw.startswith(ZIP) and (packed := Zip(raw)).is_xlsx:
            grids = xlsx_grids(packed.without_media())
        else:
            text, encoding = reading.decode(raw)
            grids = [] if suffix == ".toml" else csv_grids(text)
            if not grids and suffix not in (".csv", ".tsv"):
                text = reading.plain_syntax(text)
                return cls(reading.parse_toml(text), name, text, chain, encoding, folder)
        sheet = Sheet(grids, name, BUILT_IN)
        return cls(sheet.data, name, sheet, chain, encoding, folder)

    def pack(self) -> Pack:
        with as_pack_error(self._name):
            unread = list(self._read_pictures()) if self._file else []
        faults = [*unread, *(self._file.faults if isinstance(self._file, Sheet) else ())]
        faults += check_lengths(self._data)
        faults += self._extension.faults if self._extension else []
        return checked_pack(self._data, self._name, self._locate, faults)

    def warnings(self, pack: Pack) -> list[Fault]:
        return self.reading_warnings + self._locate(find_warnings(pack.spec))

    @property
    def reading_warnings(self) -> list[Fault]:
        """About guesses, which the file's author must check."""
        return self.encoding_warnings + self.content_warnings

    def _read_pictures(self) -> Iterator[Fault]:
        """Put each picture's id in place of its path."""
        found: dict[str, str | Fault] = {known: known for known in self.pictures}
        for path, card in (each for kind in CARD_TYPES for each in entries(self._data, kind)):
            if not isinstance(name := card.get("picture"), str):
                continue
            try:
                found[name] = found.get(name) or self.pictures.add(self._folder(name))
            except Unreadable as error:
                found[name] = error.fault
            card["picture"] = picture = found[name]
            if isinstance(picture, Fault):
                del card["picture"]
                yield replace(picture, path=(*path, "picture"))

    def _base(self) -> Pack:
        name, here = self._data["extends"], ("extends",)
        if isinstance(name, str) and keyword(name) in SHIPPED_FILES:
            self.extends_built_in = True
            # A file of format 1 was written for the built-in cards of that format.
            is_old = whole_number(self._data.get("format")) == 1
            return shipped_pack(FIRST_EDITION if is_old else keyword(name))
        if not isinstance(name, str) or "\0" in name:
            problem = fault("must be text in quotes, not {value}", here, value=quote(name))
        elif not self._chain:
            problem = fault('an uploaded pack can extend only "built-in" or "first-edition"', here)
        elif not os.path.isfile(path := self._chain[-1].parent / name.replace("\\", "/")):  # noqa: PTH113 - it never raises
            problem = fault(
                '{value} is not "built-in", "first-edition" or a file beside this one',
                here,
                value=quote(name),
            )
        elif path.resolve() in self._chain or len(self._chain) == LONGEST_CHAIN:
            problem = fault(
                "packs extend each other in a circle, or more than {limit} deep",
                here,
                limit=LONGEST_CHAIN,
            )
        else:
            base = Source.of_file(path, self._chain)
            self.encoding_warnings += [replace(w, path=here) for w in base.encoding_warnings]
            pack = base.pack()
            self.pictures |= base.pictures
            return pack
        raise PackError(self._name, self._locate([problem]))

    def _locate(self, faults: Iterable[Fault]) -> list[Fault]:
        """Give each fault its card and its line or cell, in the order of the file."""
        own_path = self._extension.own_path if self._extension else tuple
        placed = [(each, own_path(each.path)) for each in faults]
        if isinstance(sheet := self._file, Sheet):
            located = [
                replace(with_card(f, self._data), cell=f.cell or sheet.cell_of(path))
                for f, path in placed
            ]
            return sorted(
                located, key=lambda each: (len(row := re.sub(r".*\D", "", each.cell)), row)
            )
        lines = Lines(sheet if placed else "", [path for _, path in placed])
        located = [replace(with_card(f, self._data), line=lines.of(path)) for f, path in placed]
        return sorted(located, key=lambda each: each.line or 0)
