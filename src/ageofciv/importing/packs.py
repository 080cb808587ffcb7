"""Load a pack from a file or an upload."""

import os
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from ageofciv.cards.account import Account
from ageofciv.cards.loading import BUILT_IN, is_shipped_name, shipped_pack
from ageofciv.cards.pack import Pack
from ageofciv.importing.text_files import is_encoding_warning

if TYPE_CHECKING:  # A game on a shipped pack does not wait for the readers of files.
    from ageofciv.importing.source import Source


class ImportedPack(NamedTuple):
    """A pack that was read from a file, with the account of that file."""

    pack: Pack
    account: Account
    pictures: dict[str, bytes]  # These are WebP files, by the ids that the cards have in `picture`.
    extends_built_in: bool


def load_pack(path: str | os.PathLike[str] | None = None) -> Pack:
    """Read a pack from a TOML file, a spreadsheet or a zip. With no path, return the built-in pack.

    It warns of whatever in the file was not read. Raises `PackError`, which lists every fault.
    """
    if path is None or is_shipped_name(path):
        return shipped_pack(os.fspath(path or BUILT_IN))
    imported = import_pack(path)
    for each in (*imported.account.warnings, *imported.account.unread):
        kind = UnicodeWarning if is_encoding_warning(each) else UserWarning
        warnings.warn(f"{path}: {each}", kind, stacklevel=2)
    return imported.pack


def import_pack(path: str | os.PathLike[str]) -> ImportedPack:
    """Read a pack as `load_pack` does, but return the account of its file in place of warnings."""
    from ageofciv.importing.source import Source

    return _imported(Source.of_file(path))


def import_upload(
    raw: bytes, name: str, earlier_pictures: Mapping[str, str] | None = None
) -> ImportedPack:
    """Read a pack that can name no file outside itself. Raises `PackError`.

    `earlier_pictures` has the pictures' ids of the version that it replaces, by card id. The cards
    keep those if the file names pictures but comes without them.
    """
    from ageofciv.importing.source import Source

    return _imported(Source.of_bytes(raw, name), earlier_pictures)


def _imported(source: "Source", earlier_pictures: Mapping[str, str] | None = None) -> ImportedPack:
    pack = source.pack(earlier_pictures)
    return ImportedPack(pack, source.account(), dict(source.pictures), source.extends_built_in)
