"""From a file, or from data, to a pack."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ageofciv.cards import reading
from ageofciv.cards.checks import check_relations
from ageofciv.cards.faults import Fault, PackError, Unreadable, fault, quote
from ageofciv.cards.lines import Lines
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.shape import check_shape
from ageofciv.cards.tidy import tidy

BUILT_IN = Path(__file__).parent / "packs" / "standard.toml"


def load_pack(path: str | os.PathLike[str] | None = None) -> Pack:
    """Read a pack from a TOML file. With no path, return the built-in pack.

    Raises `PackError`, which lists every fault.
    """
    if path is None:
        return _built_in()
    try:
        return pack_from_bytes(reading.read_file(path), os.fspath(path))
    except Unreadable as error:
        raise PackError(os.fspath(path), [error.fault]) from None


@cache
def _built_in() -> Pack:
    return load_pack(BUILT_IN)


def pack_from_bytes(raw: bytes, source: str) -> Pack:
    try:
        text = reading.decode(raw)
        return pack_from_data(reading.parse_toml(text), source, text)
    except Unreadable as error:
        raise PackError(source, [error.fault]) from None


def pack_from_data(data: object, source: str, text: str | None = None) -> Pack:
    """`text` is the TOML that the data came from, in which faults get their lines."""
    try:
        reading.check_bounds(data)
    except Unreadable as error:
        raise PackError(source, [error.fault]) from None
    if not isinstance(data, dict):
        raise PackError(source, [fault("must be a table in {{ }}, not {value}", value=quote(data))])
    tidied = tidy(data)
    spec, faults = check_shape(tidied)
    faults += check_relations(tidied)
    if spec is None or faults:
        raise PackError(source, locate(faults, tidied, text))
    return Pack(spec)


def locate(faults: list[Fault], data: dict[str, Any], text: str | None) -> list[Fault]:
    """Give each fault its card and line, in the order of the file."""
    lines = Lines(text or "")
    located = [replace(f, card=_card_at(f, data), line=lines.of(f.path)) for f in faults]
    return sorted(located, key=lambda each: each.line or 0)


def _card_at(found: Fault, data: dict[str, Any]) -> str:
    match found.path:
        case (str(table), int(index), *_) if table in CARD_TYPES:
            card = data[table][index]
            name = card.get("id") if isinstance(card, dict) else None
            return f"{table} {quote(name)}" if isinstance(name, str) else f"{table} #{index + 1}"
    return ""
