"""Read what an author plainly meant: `Red` for `red`, `"２"` for `2`."""

import re
from typing import Any

from ageofciv.cards.reading import to_half_width

_NUMBERS = frozenset(
    {
        "format",
        "workers",
        "coins",
        "points",
        "shields",
        "every",
        "column",
        "row",
        "tech",
        "wonder",
        "tribute",
        "plunder",
        "at_least",
        "at_most",
        "round",
        "from_round",
    }
)
_KEYWORDS = frozenset(
    {"slot", "when", "discount", "immune", "per", "region", "open", "kind", "most", "fewest", "of"}
)
_FLAGS = frozenset({"war", "plague", "once", "free", "any_order", "red_as_white"})


def whole_number(value: Any) -> Any:
    """The integer that a string spells, or else the value as it is."""
    if isinstance(value, str) and re.fullmatch(
        r"[+-]?[0-9]{1,9}", text := to_half_width(value).strip()
    ):
        return int(text)
    return value


def keyword(value: Any) -> Any:
    return to_half_width(value).strip().lower() if isinstance(value, str) else value


def normalise_keys(table: dict[Any, Any]) -> dict[Any, Any]:
    """Keys in lower case. Where that would merge two, they stay for the check to report."""
    normalised = {keyword(key): value for key, value in table.items()}
    return normalised if len(normalised) == len(table) else table


def normalise(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        pairs = normalise_keys(value).items()
        return {name: normalise(item, name) for name, item in pairs if item is not None}
    if isinstance(value, list):
        return [normalise(item, key) for item in value]
    if key in _NUMBERS:
        return whole_number(value)
    if key in _KEYWORDS:
        return keyword(value)
    if key in _FLAGS and isinstance(value, str):
        return {"true": True, "false": False}.get(keyword(value), value)
    return value
