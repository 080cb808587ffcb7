"""From a file, or from data, to a pack."""

import json
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ageofciv.cards import reading
from ageofciv.cards.account import Account
from ageofciv.cards.checks import check_lengths, check_relations, entries
from ageofciv.cards.extending import Extension
from ageofciv.cards.faults import MOST_FAULTS, Fault, PackError, Unreadable, fault, quote
from ageofciv.cards.folders import MOST_ZIP_BYTES, Folder, Zip, no_folder, on_disk
from ageofciv.cards.lines import Lines
from ageofciv.cards.normalising import keyword, normalise_keys, whole_number
from ageofciv.cards.pack import Pack, cache_pack
from ageofciv.cards.pictures import PackPictures
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.shape import check_shape
from ageofciv.cards.sheets.grids import csv_grids, xlsx_grids
from ageofciv.cards.sheets.reading import Sheet
from ageofciv.cards.warnings import find_warnings
from ageofciv.extras import MissingExtra

PACKS = Path(__file__).parent / "packs"
# These names stand for a file in `extends`, in `load_pack` and in the commands.
BUILT_IN, FIRST_EDITION = "built-in", "first-edition"
SHIPPED_FILES = {BUILT_IN: PACKS / "standard.toml", FIRST_EDITION: PACKS / "first-edition.toml"}
LONGEST_CHAIN = 8
ZIP = b"PK\x03\x04"


def load_pack(path: str | os.PathLike[str] | None = None) -> Pack:
    """Read a pack from a TOML file, a spreadsheet or a zip. With no path, return the built-in pack.

    Raises `PackError`, which lists every fault.
    """
    if path is None or _names_shipped(path):
        return shipped_pack(os.fspath(path or BUILT_IN))
    source = Source.of_file(path)
    for warning in source.reading_warnings:
        kind = UnicodeWarning if warning in source.encoding_warnings else UserWarning
        warnings.warn(f"{path}: {warning}", kind, stacklevel=2)
    return source.pack()


class ImportedPack(NamedTuple):
    """A pack that was read from a file, with the account of that file."""

    pack: Pack
    account: Account
    pictures: dict[str, bytes]  # as WebP, by the ids that the cards have in `picture`
    extends_built_in: bool


def import_upload(raw: bytes, name: str) -> ImportedPack:
    """Read a pack that can name no file outside itself. Raises `PackError`."""
    source = Source.of_bytes(raw, name)
    pack = source.pack()
    counts = {kind: n for kind in CARD_TYPES if (n := len(getattr(pack.spec, kind)))}
    account = Account({"": counts}, (), tuple(source.reading_warnings))
    return ImportedPack(pack, account, dict(source.pictures), source.extends_built_in)


def _names_shipped(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path) in SHIPPED_FILES and not Path(path).is_file()


@cache
def shipped_pack(name: str) -> Pack:
    pack = cache_pack(load_pack(SHIPPED_FILES[name]))
    pack.cache_entries = 4096  # most of a server's tables share it
    return pack


def pack_from_data(data: object, name: str) -> Pack:
    """A whole pack, as a record holds it. It extends nothing, so no release can change it."""
    with as_pack_error(name):
        reading.check_bounds(data)
    if not isinstance(data, dict):
        raise PackError(name, [fault("must be a table in {{ }}, not {value}", value=quote(data))])
    with as_pack_error(name):
        return Source(data, name).pack()


@contextmanager
def as_pack_error(name: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise PackError(name, [error.fault]) from None
    except MissingExtra as error:
        needs = fault(
            "this needs the extra {name}: pip install '.[{name}]' in a clone", name=error.extra
        )
        raise PackError(name, [needs]) from None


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
        path = SHIPPED_FILES[os.fspath(path)] if _names_shipped(path) else path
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
        spec, faults = check_shape(self._data)
        faults += [*unread, *(self._file.faults if isinstance(self._file, Sheet) else ())]
        faults += islice(check_relations(self._data), MOST_FAULTS)
        faults += check_lengths(self._data) if self._file else []
        faults += self._extension.faults if self._extension else []
        if spec is None or faults:
            listed = self._locate(faults[:MOST_FAULTS])
            if len(faults) >= MOST_FAULTS:
                listed.append(fault("only the first {limit} faults are listed", limit=MOST_FAULTS))
            raise PackError(self._name, listed)
        try:
            pack = Pack(spec)
        except OverflowError:
            too_many = fault(
                "has too many options, or too many different gains, conditions or counts"
            )
            raise PackError(self._name, [too_many]) from None
        with as_pack_error(self._name):
            reading.check_bounds(json.loads(pack.json))  # so that its games' records will open
        return pack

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
                replace(f, card=self._card_at(f), cell=f.cell or sheet.cell_of(path))
                for f, path in placed
            ]
            return sorted(
                located, key=lambda each: (len(row := re.sub(r".*\D", "", each.cell)), row)
            )
        lines = Lines(sheet if placed else "", [path for _, path in placed])
        located = [replace(f, card=self._card_at(f), line=lines.of(path)) for f, path in placed]
        return sorted(located, key=lambda each: each.line or 0)

    def _card_at(self, found: Fault) -> str:
        match found.path:
            case (str(section), int(index), *_) if section in CARD_TYPES:
                card = self._data[section][index]
                name = card.get("id") if isinstance(card, dict) else None
                return (
                    f"{section} {quote(name)}"
                    if isinstance(name, str)
                    else f"{section} #{index + 1}"
                )
        return ""
