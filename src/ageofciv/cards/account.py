"""What an import read from a file, and what it did not."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ageofciv.cards.faults import Fault


@dataclass(frozen=True)
class Account:
    """What an import read from a file, what it left out, and what its author should check."""

    # How many entries of each kind each sheet gave. A TOML or CSV file is one sheet, named "".
    read: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    unread: tuple[Fault, ...] = ()
    warnings: tuple[Fault, ...] = ()

    def of_file(self, name: str) -> "Account":
        """Put the file's name in each place, for the account of a pack that extends that file."""
        return Account(
            {f"{name}, {sheet}" if sheet else name: counts for sheet, counts in self.read.items()},
            tuple(replace(each, file=each.file or name) for each in self.unread),
            tuple(replace(each, file=each.file or name) for each in self.warnings),
        )

    def as_dict(self) -> dict[str, Any]:
        """Return the account as plain data that JSON can hold."""
        return {
            "read": {sheet: dict(counts) for sheet, counts in self.read.items()},
            "unread": [each.as_dict() for each in self.unread],
            "warnings": [each.as_dict() for each in self.warnings],
        }
