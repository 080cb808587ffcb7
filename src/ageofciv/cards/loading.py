"""From a file, or from data, to a pack."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from ageofciv.cards import reading
from ageofciv.cards.checks import check_relations
from ageofciv.cards.extending import Extension
from ageofciv.cards.faults import MOST_FAULTS, Fault, PackError, Unreadable, fault, quote
from ageofciv.cards.lines import Lines
from ageofciv.cards.normalising import keyword, normalise
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.shape import check_shape
from ageofciv.cards.warnings import find_warnings

PACKS = Path(__file__).parent / "packs"
BUILT_IN = "built-in"  # its name in `extends`
BUILT_IN_FILE = PACKS / "standard.toml"
LONGEST_CHAIN = 8


def load_pack(path: str | os.PathLike[str] | None = None) -> Pack:
    """Read a pack from a TOML file. With no path, return the built-in pack.

    Raises `PackError`, which lists every fault.
    """
    return _built_in() if path is None else Source.of_file(path).pack()


@cache
def _built_in() -> Pack:
    return load_pack(BUILT_IN_FILE)


def pack_from_bytes(raw: bytes, name: str) -> Pack:
    """An uploaded pack. It can extend the built-in pack, but no file of this machine."""
    return Source.of_bytes(raw, name).pack()


def pack_from_data(data: object, name: str) -> Pack:
    """A whole pack, as a record holds it. It extends nothing, so no release can change it."""
    with _as_pack_error(name):
        reading.check_bounds(data)
    if not isinstance(data, dict):
        raise PackError(name, [fault("must be a table in {{ }}, not {value}", value=quote(data))])
    return Source(data, name).pack()


@contextmanager
def _as_pack_error(name: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise PackError(name, [error.fault]) from None


class Source:
    """A pack's data, with what is needed to say where in its file something stands."""

    def __init__(
        self, data: dict[str, Any], name: str, text: str = "", chain: tuple[Path, ...] = ()
    ) -> None:
        self._data: dict[str, Any] = normalise(data)
        self._name, self._text = name, text
        self._chain = chain  # this file, after those that extend it
        self._extension: Extension | None = None
        if text and "extends" in self._data:
            self._extension = Extension(json.loads(self._base().json), self._data)
            self._data = self._extension.data

    @classmethod
    def of_file(cls, path: str | os.PathLike[str], chain: tuple[Path, ...] = ()) -> "Source":
        with _as_pack_error(os.fspath(path)):
            raw = reading.read_file(path)
        return cls.of_bytes(raw, os.fspath(path), (*chain, Path(path).resolve()))

    @classmethod
    def of_bytes(cls, raw: bytes, name: str, chain: tuple[Path, ...] = ()) -> "Source":
        with _as_pack_error(name):
            text = reading.plain_syntax(reading.decode(raw))
            return cls(reading.parse_toml(text), name, text, chain)

    def pack(self) -> Pack:
        spec, faults = check_shape(self._data)
        faults += islice(check_relations(self._data), MOST_FAULTS)
        faults += self._extension.faults if self._extension else []
        if spec is None or faults:
            listed = self._locate(faults[:MOST_FAULTS])
            if len(faults) >= MOST_FAULTS:
                listed.append(fault("only the first {limit} faults are listed", limit=MOST_FAULTS))
            raise PackError(self._name, listed)
        pack = Pack(spec)
        with _as_pack_error(self._name):
            reading.check_bounds(json.loads(pack.json))  # so that its games' records will open
        return pack

    def warnings(self, pack: Pack) -> list[Fault]:
        return self._locate(find_warnings(pack.spec))

    def _base(self) -> Pack:
        name, here = self._data["extends"], ("extends",)
        if keyword(name) == BUILT_IN:
            return _built_in()
        if not isinstance(name, str) or "\0" in name:
            problem = fault("must be text in quotes, not {value}", here, value=quote(name))
        elif not self._chain:
            problem = fault('an uploaded pack can extend only "built-in"', here)
        elif not os.path.isfile(path := self._chain[-1].parent / name.replace("\\", "/")):  # noqa: PTH113 - it never raises
            problem = fault(
                '{value} is neither "built-in" nor a file beside this one', here, value=quote(name)
            )
        elif path.resolve() in self._chain or len(self._chain) == LONGEST_CHAIN:
            problem = fault(
                "packs extend each other in a circle, or more than {limit} deep",
                here,
                limit=LONGEST_CHAIN,
            )
        else:
            return Source.of_file(path, self._chain).pack()
        raise PackError(self._name, self._locate([problem]))

    def _locate(self, faults: Iterable[Fault]) -> list[Fault]:
        """Give each fault its card and line, in the order of the file."""
        lines, located = Lines(self._text), []
        for each in faults:
            path = self._extension.own_path(each.path) if self._extension else each.path
            located.append(replace(each, card=self._card_at(each), line=lines.of(path)))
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
