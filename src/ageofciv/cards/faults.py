"""Describe what is wrong with a file, and where."""

import difflib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ageofciv.cards.account import Account

KeyPath = tuple[str | int, ...]
LONGEST_QUOTE = 60
MAX_FAULTS = 5000


@dataclass(frozen=True)
class Fault:
    """A problem and its place. `message` is an English template that `text` can translate."""

    message: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    path: KeyPath = ()
    card: str = ""
    line: int | None = None
    cell: str = ""  # In a spreadsheet, this is a cell, a range or a whole sheet.
    file: str = ""  # This is empty for the file that was opened.

    @property
    def field_name(self) -> str:
        """The fault's path within its card, with lists counted from 1, as in `main[1].gain`."""
        steps = self.path[2:] if self.card else self.path
        if self.cell:  # A cell names its column, so only the place in an ability is left.
            steps = tuple(step for step in steps[2:] if isinstance(step, str))
        name = "".join(f"[{s + 1}]" if isinstance(s, int) else f".{clip(s)}" for s in steps)
        return name.removeprefix(".")

    def cause(self, translate: Callable[[str], str] = str) -> str:
        inner = {key: v.cause(translate) for key, v in self.values.items() if isinstance(v, Fault)}
        return translate(self.message).format(**{**self.values, **inner})

    def as_dict(self) -> dict[str, object]:
        """Return the cause and the parts of its place as plain data that JSON can hold."""
        place = {
            "file": self.file,
            "line": self.line,
            "cell": self.cell,
            "card": self.card,
            "field": self.field_name,
        }
        return {"message": self.cause()} | {key: part or None for key, part in place.items()}

    def __str__(self) -> str:
        place = [
            self.file,
            f"line {self.line}" if self.line else "",
            self.cell,
            self.card,
            self.field_name,
        ]
        where = ", ".join(filter(None, place))
        return f"{where}: {self.cause()}" if where else self.cause()


def fault(message: str, path: KeyPath = (), /, **values: object) -> Fault:
    # The values become plain, so that a worker can pickle the fault.
    plain = {key: v if isinstance(v, int | Fault) else str(v) for key, v in values.items()}
    return Fault(message, plain, path)


class BadValue(ValueError):
    """A `ValueError` whose `fault` can be told in any language. Plain text is told as it is."""

    def __init__(self, reason: Fault | str = "") -> None:
        super().__init__(str(reason))
        self.fault = reason if isinstance(reason, Fault) else Fault("{text}", {"text": reason})


class Unreadable(Exception):
    """Raised when a file or a cell cannot be turned into data at all."""

    def __init__(self, reason: Fault, line: int | None = None) -> None:
        self.fault = replace(reason, line=line or reason.line)
        super().__init__(self.fault)


class PackError(ValueError):
    """A pack cannot be used. The message lists every fault with its place."""

    def __init__(
        self, source: str, faults: Sequence[Fault] = (), account: "Account | None" = None
    ) -> None:
        super().__init__(source, faults)
        self.account = account  # This is None unless the file was read far enough.
        self.source = source
        self.faults = tuple(faults)

    def __str__(self) -> str:
        return "\n".join(f"{self.source}: {each}" for each in self.faults) or self.source


def clip(text: str) -> str:
    """Shorten a user's text and escape its unprintable characters, for use in a message."""
    short = text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in short)


def quote(value: object) -> str:
    """Spell a value as its file would, for use in a message."""
    try:
        return clip(json.dumps(value, ensure_ascii=False, default=str))
    except (ValueError, TypeError, RecursionError):  # A number can have too many digits.
        return "…"


def near_miss(word: object, known: Iterable[str], likeness: float = 0.7) -> str | None:
    """Return the known word that `word` is probably a misspelling of, if there is one."""
    if not isinstance(word, str) or len(word) > LONGEST_QUOTE:
        return None
    return next(iter(difflib.get_close_matches(word.lower(), list(known), 1, likeness)), None)


def not_one_of(path: KeyPath, value: object, known: list[str]) -> Fault:
    if guess := near_miss(value, known):
        return fault(
            "{value} is unknown: did you mean {guess}?", path, value=quote(value), guess=guess
        )
    return fault("{value} is not one of {known}", path, value=quote(value), known=", ".join(known))


def misspelt_id(path: KeyPath, name: object, known: Iterable[str]) -> Fault | None:
    """Return a fault that suggests the intended id, or None if no known id is close."""
    if guess := near_miss(name, known):
        return fault(
            "{value} is unknown: did you mean {guess}?", path, value=quote(name), guess=quote(guess)
        )
    return None
