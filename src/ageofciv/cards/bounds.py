"""Refuse data that is too large or too deep to be a pack."""

import json

from ageofciv.cards.faults import Unreadable, fault
from ageofciv.engine.constants import MAX_SECTION

MAX_CONTENT = 2_500_000  # This limits a pack as compact JSON.
MAX_DEPTH = 20
MAX_CONTAINERS = 150_000  # The largest valid pack has 65,000 lists and dicts.
MAX_VALUES = 700_000
MAX_WIDTH = 2000  # This limits the entries in one list or dict.


def too_large(limit: int) -> Unreadable:
    megabytes = f"{limit / 10**6:g}"
    return Unreadable(fault("it is larger than {limit} MB", limit=megabytes))


def too_deep() -> Unreadable:
    return Unreadable(fault("lists and tables are nested more than {limit} deep", limit=MAX_DEPTH))


def too_many_entries() -> Unreadable:
    return Unreadable(
        fault(
            "it has far more entries than a pack can hold: a pack has up to {limit} cards of a kind",
            limit=MAX_SECTION,
        )
    )


def check_structure(data: object) -> None:
    """Refuse data that is too deep or too large, before anything walks it by recursion."""
    level, containers, values = [data], 0, 0
    for _ in range(MAX_DEPTH + 1):
        inner = [
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list | tuple)
        ]
        if not inner:
            return
        containers, values = containers + len(inner), values + sum(map(len, inner))
        if containers > MAX_CONTAINERS or values > MAX_VALUES:
            raise too_many_entries()
        level = [item for each in inner for item in each]
    raise too_deep()


def check_bounds(data: object) -> None:
    """Hold a pack's content to the limits, whether it came from a file, a record or an edit."""
    check_structure(data)
    try:
        text = json.dumps(
            data, ensure_ascii=False, separators=(",", ":"), skipkeys=True, default=str
        )
    except ValueError:  # A number has thousands of digits.
        raise too_large(MAX_CONTENT) from None
    if len(text.encode(errors="replace")) > MAX_CONTENT:
        raise too_large(MAX_CONTENT)
