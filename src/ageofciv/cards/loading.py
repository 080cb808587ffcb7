"""Turn plain data into a checked pack, and load the packs that ship with the game."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import tomli

from ageofciv.cards.bounds import check_bounds
from ageofciv.cards.checks import check_relations
from ageofciv.cards.faults import MAX_FAULTS, Fault, PackError, Unreadable, fault, quote
from ageofciv.cards.normalising import normalise_keys
from ageofciv.cards.pack import Pack, cache_pack
from ageofciv.cards.schema import CARD_TYPES, PackSpec
from ageofciv.cards.verbs.inputs import read
from ageofciv.extras import MissingExtra

PACKS = Path(__file__).parent / "packs"
# These names stand for a file in `extends`, in `load_pack` and in the commands.
BUILT_IN, FIRST_EDITION = "built-in", "first-edition"
SHIPPED_FILES = {BUILT_IN: PACKS / "standard.toml", FIRST_EDITION: PACKS / "first-edition.toml"}


def is_shipped_name(path: str | os.PathLike[str]) -> bool:
    """Return whether a path is the name of a shipped pack, and no file has that name."""
    return os.fspath(path) in SHIPPED_FILES and not Path(path).is_file()


@cache
def shipped_pack(name: str) -> Pack:
    """A test checks the shipped packs, so that no start has to."""
    pack = cache_pack(Pack(read(PackSpec, tomli.loads(SHIPPED_FILES[name].read_text("utf-8")))))
    pack.cache_entries = 4096  # Most of a server's tables share this pack.
    return pack


def pack_from_data(data: object, name: str) -> Pack:
    """Check and build a whole pack, such as a record holds.

    It cannot extend another pack, so no later release can change it.
    """
    with as_pack_error(name):
        check_bounds(data)
        if not isinstance(data, dict):
            raise Unreadable(fault("must be a table in {{ }}, not {value}", value=quote(data)))
        plain = normalise_keys(data)
    return checked_pack(plain, name, lambda faults: [with_card(each, plain) for each in faults])


def checked_pack(
    data: dict[str, Any],
    name: str,
    locate: Callable[[list[Fault]], list[Fault]],
    known_faults: Iterable[Fault] = (),
) -> Pack:
    """Build the pack, or raise `PackError` with its faults in the places that `locate` gives them."""
    from ageofciv.cards.shape import check_shape  # Only this needs pydantic.

    spec, faults = check_shape(data)
    faults += [*known_faults, *islice(check_relations(data), MAX_FAULTS)]
    if spec is None or faults:
        listed = locate(faults[:MAX_FAULTS])
        if len(faults) >= MAX_FAULTS:
            listed.append(fault("only the first {limit} faults are listed", limit=MAX_FAULTS))
        raise PackError(name, listed)
    try:
        pack = Pack(spec)
    except OverflowError:
        too_many = fault("has too many options, or too many different gains, conditions or counts")
        raise PackError(name, [too_many]) from None
    with as_pack_error(name):
        # The records of its games hold this JSON, and must open too.
        check_bounds(json.loads(pack.json))
    return pack


def with_card(found: Fault, data: dict[str, Any]) -> Fault:
    """Return the fault with the name of the card that its path leads into, if any."""
    match found.path:
        case (str(section), int(index), *_) if section in CARD_TYPES:
            card = data[section][index]
            name = card.get("id") if isinstance(card, dict) else None
            label = quote(name) if isinstance(name, str) else f"#{index + 1}"
            return replace(found, card=f"{section} {label}")
    return found


@contextmanager
def as_pack_error(name: str) -> Iterator[None]:
    """Report an unreadable file or a missing extra as a `PackError` of the file `name`."""
    try:
        yield
    except Unreadable as error:
        raise PackError(name, [error.fault]) from None
    except MissingExtra as error:
        needs = fault(
            "this needs the extra {name}: pip install '.[{name}]' in a clone", name=error.extra
        )
        raise PackError(name, [needs]) from None
