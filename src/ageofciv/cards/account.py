"""Keep an account of what an import read from a file, and what it did not."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ageofciv.cards.faults import Fault


@dataclass(frozen=True)
class Account:
    """The entries that an import read, the parts that it left out, and its warnings."""

    # This counts each sheet's entries by kind. A TOML or CSV file is one sheet, named "".
    read: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    unread: tuple[Fault, ...] = ()
    warnings: tuple[Fault, ...] = ()

    def of_file(self, name: str) -> "Account":
        """Return a copy whose places name this file, for the account of a pack that extends it."""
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
