"""Take a pack's file from bytes to plain data with places, and then to a checked pack."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from ageofciv.cards.account import Account
from ageofciv.cards.bounds import too_large
from ageofciv.cards.checks import check_lengths, entries
from ageofciv.cards.extending import Extension
from ageofciv.cards.faults import Fault, PackError, Unreadable, clip, fault, quote
from ageofciv.cards.loading import (
    FIRST_EDITION,
    SHIPPED_FILES,
    as_pack_error,
    checked_pack,
    is_shipped_name,
    shipped_pack,
    with_card,
)
from ageofciv.cards.normalising import keyword, normalise_keys, whole_number
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.warnings import find_warnings
from ageofciv.extras import needing_extra
from ageofciv.importing.folders import MAX_ZIP_BYTES, DiskFolder, Folder, Zip, ZipFolder
from ageofciv.importing.lines import Lines
from ageofciv.importing.pictures import PackPictures
from ageofciv.importing.regions import replace_region_names
from ageofciv.importing.sheets.csv_files import csv_grid, separator_of
from ageofciv.importing.sheets.reading import Spreadsheet, no_header
from ageofciv.importing.text_files import (
    decode,
    encoding_warnings,
    parse_toml,
    plain_syntax,
    read_file,
)

LONGEST_CHAIN = 8
ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"
# In a file whose name does not say, a list of words in an ability could pass for a CSV's header.
_TOML_LINE = re.compile(r"^(\[\[|format ?=)", re.MULTILINE)
_COUNTED = {"regions": "region", "remove": "remove"} | {kind: kind for kind in CARD_TYPES}


def _parse(raw: bytes, name: str) -> tuple[str | Spreadsheet, str]:
    """Return the text of a TOML file or a spreadsheet's contents, and the file's encoding."""
    suffix = Path(name).suffix.lower()
    if raw.startswith(ZIP) and (packed := Zip(raw)).is_xlsx:
        with needing_extra("workshop"):
            from ageofciv.importing.sheets.xlsx_files import xlsx_grids
        return Spreadsheet(xlsx_grids(packed.without_media()), name), ""
    text, encoding = decode(raw)
    is_csv = suffix in (".csv", ".tsv")
    is_toml = suffix == ".toml" or (not is_csv and _TOML_LINE.search(text))
    if not is_toml and (separator := separator_of(text)):
        return Spreadsheet([csv_grid(text, separator)], name), encoding
    if is_csv:
        raise Unreadable(no_header())
    return plain_syntax(text), encoding


class Source:
    """A pack's data, with what is needed to say where in its file each value stands."""

    def __init__(
        self, raw: bytes, name: str, chain: tuple[Path, ...], folder: Folder | None
    ) -> None:
        """Parse a file. `chain` has the paths of the files that extend it, and then its own."""
        self._name, self._chain, self._folder = name, chain, folder
        self._file, encoding = _parse(raw, name)
        data = parse_toml(self._file) if isinstance(self._file, str) else self._file.data
        self._data: dict[str, Any] = normalise_keys(data)
        self._counts = {"pack": 1} | {
            kind: len(items)
            for key, kind in _COUNTED.items()
            if isinstance(items := self._data.get(key), list) and items
        }
        self.pictures = PackPictures()  # Calling `pack` fills this.
        self.extends_built_in = False
        self._pack: Pack | None = None
        self._picture_files = 0
        self._unread: list[Fault] = []
        self._warnings = encoding_warnings(encoding)
        self._base_account = Account()
        self._extension: Extension | None = None
        if "extends" in self._data:
            base = self._base()
            if isinstance(self._file, Spreadsheet):
                self._file.warn_of_replacing(base.numbers)
            self._extension = Extension(json.loads(base.json), self._data)
            self._data = self._extension.data
        replace_region_names(self._data)

    @classmethod
    def of_file(cls, path: str | os.PathLike[str], chain: tuple[Path, ...] = ()) -> "Source":
        path = SHIPPED_FILES[os.fspath(path)] if is_shipped_name(path) else path
        with as_pack_error(os.fspath(path)):
            raw = read_file(path, MAX_ZIP_BYTES)
        return cls.of_bytes(raw, os.fspath(path), (*chain, Path(path).resolve()))

    @classmethod
    def of_bytes(cls, raw: bytes, name: str, chain: tuple[Path, ...] = ()) -> "Source":
        """Parse a file's contents. An upload has no `chain`, so it can name no file on disk."""
        with as_pack_error(name):
            if Path(name).suffix.lower() in (".xls", ".xlsb", ".ods", ".numbers"):
                raise Unreadable(fault("save this spreadsheet as XLSX or CSV"))
            if raw.startswith(_OLD_OR_LOCKED_WORKBOOK):
                raise Unreadable(fault("save this spreadsheet as XLSX or CSV, with no password"))
            if len(raw) > MAX_ZIP_BYTES:
                raise too_large(MAX_ZIP_BYTES)
            if raw.startswith(ZIP) and not (packed := Zip(raw)).is_xlsx:
                folder = ZipFolder(packed)
                return cls(folder.read(folder.pack_file), f"{name}/{folder.pack_file}", (), folder)
            return cls(raw, name, chain, DiskFolder(chain[-1].parent) if chain else None)

    def pack(self, earlier_pictures: Mapping[str, str] | None = None) -> Pack:
        """Check and build the pack, or raise `PackError`.

        If the file came without its pictures, its cards keep `earlier_pictures`, by card id.
        """
        if self._pack is None:
            with as_pack_error(self._name):
                faults = list(self._read_pictures(earlier_pictures or {}))
            faults += self._file.faults if isinstance(self._file, Spreadsheet) else ()
            faults += check_lengths(self._data)
            faults += self._extension.faults if self._extension else []
            try:
                self._pack = checked_pack(self._data, self._name, self._locate, faults)
            except PackError as error:
                raise PackError(self._name, error.faults, self.account()) from None
        return self._pack

    def account(self) -> Account:
        """Say what was read and what was not. It is complete once `pack` has been called."""
        file, base = self._file, self._base_account
        own = Account({"": self._counts}) if isinstance(file, str) else file.account(self._pack)
        read = {sheet: Counter(counts) for sheet, counts in own.read.items()}
        if self._picture_files:
            read.setdefault("", Counter())["picture"] = self._picture_files
        unused = fault("no card names this file as its picture, so it is not read")
        files = (
            [replace(unused, file=clip(n)) for n in self._folder.unused()] if self._folder else []
        )
        return Account(
            {sheet: dict(counts) for sheet, counts in read.items()} | dict(base.read),
            (*own.unread, *self._unread, *files, *base.unread),
            (*self._warnings, *own.warnings, *base.warnings),
        )

    def design_warnings(self) -> list[Fault]:
        """Find the cards that are valid, but cannot work as their author probably meant."""
        return self._locate(find_warnings(self.pack().spec))

    def _read_pictures(self, earlier: Mapping[str, str]) -> Iterator[Fault]:
        """Put each picture's id in place of its path."""
        found: dict[str, str | Fault] = {known: known for known in self.pictures}
        unread, kept = list[Fault](), list[Fault]()
        for path, card in (each for kind in CARD_TYPES for each in entries(self._data, kind)):
            if not isinstance(name := card.get("picture"), str):
                continue
            del card["picture"]
            if self._folder is None:
                # An export names a picture after the first card that has it.
                ids = (PurePosixPath(name).stem, str(card.get("id")))
                if old := next((earlier[each] for each in ids if each in earlier), None):
                    card["picture"] = old
                (kept if old else unread).append(_not_uploaded(name, (*path, "picture"), bool(old)))
                continue
            if name not in found:
                try:
                    found[name] = self.pictures.add(self._folder.read(name))
                    self._picture_files += 1
                except Unreadable as error:
                    found[name] = error.fault
            if isinstance(picture := found[name], Fault):
                yield replace(picture, path=(*path, "picture"))
            else:
                card["picture"] = picture
                if picture in self.pictures.animated:
                    unread.append(
                        fault(
                            "{value} is an animation, and only its first frame is read",
                            (*path, "picture"),
                            value=quote(name),
                        )
                    )
        self._unread += self._locate(unread)
        self._warnings += self._locate(kept)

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
            pack = base.pack()
            self.pictures |= base.pictures
            self._base_account = base.account().of_file(clip(name))
            return pack
        raise PackError(self._name, self._locate([problem]))

    def _locate(self, faults: Iterable[Fault]) -> list[Fault]:
        """Give each fault its card and its line or cell, in the order of the file."""
        own_path = self._extension.own_path if self._extension else tuple
        pairs = [(with_card(each, self._data), own_path(each.path)) for each in faults]
        if isinstance(file := self._file, Spreadsheet):
            return file.in_order([each for pair in pairs for each in file.placed(*pair)])
        lines = Lines(file if pairs else "", [path for _, path in pairs])
        located = [replace(found, line=lines.of(path)) for found, path in pairs]
        return sorted(located, key=lambda each: each.line or 0)


def _not_uploaded(name: str, path: tuple[str | int, ...], is_kept: bool) -> Fault:
    if is_kept:
        return fault(
            "{value} was not uploaded, so the card keeps the picture that it had",
            path,
            value=quote(name),
        )
    return fault(
        "{value} was not uploaded, so the card has no picture. Upload the pack and its pictures "
        "together, as one zip",
        path,
        value=quote(name),
    )
