"""Open the pack that a command was given, and say what was read from its file."""

import sys
from pathlib import Path
from typing import Any

from ageofciv.cards.account import Account
from ageofciv.cards.faults import PackError
from ageofciv.cards.loading import is_shipped_name
from ageofciv.cli.common import refuse, warn
from ageofciv.importing.packs import ImportedPack, import_pack, load_pack
from ageofciv.text.account import read_lines
from ageofciv.text.language import ENGLISH


def open_pack(path: Path | None) -> ImportedPack:
    """Load a pack, and print the account of its file to standard error, or exit if it is faulty."""
    if path is None or is_shipped_name(path):
        return ImportedPack(load_pack(path), Account(), {}, False)
    try:
        imported = import_pack(path)
    except PackError as error:
        warn_of(path, error.account or Account())
        refuse(error)
    for line in read_lines(imported.account, ENGLISH):
        print(f"{path}: read {line}", file=sys.stderr)
    warn_of(path, imported.account)
    return imported


def warn_of(path: Path, account: Account) -> None:
    warn(path, (*account.unread, *account.warnings))


def account_json(imported: ImportedPack, key: str = "account") -> dict[str, Any]:
    """Return the entry for a command's JSON output, which has none for a built-in pack."""
    return {key: imported.account.as_dict()} if imported.account.read else {}
