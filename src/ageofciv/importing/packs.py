"""The ways in for a pack's file."""

import os
import warnings
from typing import NamedTuple

from ageofciv.cards.account import Account
from ageofciv.cards.loading import BUILT_IN, shipped_pack
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.importing.source import Source, names_shipped


def load_pack(path: str | os.PathLike[str] | None = None) -> Pack:
    """Read a pack from a TOML file, a spreadsheet or a zip. With no path, return the built-in pack.

    Raises `PackError`, which lists every fault.
    """
    if path is None or names_shipped(path):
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
