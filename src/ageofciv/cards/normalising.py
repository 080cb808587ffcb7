"""Read what an author plainly meant, such as `red` for `Red` and `2` for `"２"`.

The schema applies these functions to its fields, and refuses whatever they leave unconverted.
"""

import re
import unicodedata
from typing import Any

from ageofciv.cards.bounds import MAX_WIDTH, too_many_entries

_LOOKALIKES = str.maketrans({"\u2212": "-", "\u200b": "", "\ufeff": "", "\u3001": ","})


def to_half_width(text: str) -> str:
    """Turn full-width digits, letters and spaces into ordinary ones."""
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)


def whole_number(value: Any) -> Any:
    is_number = isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,9}", keyword(value))
    return int(keyword(value)) if is_number else value


def keyword(value: Any) -> Any:
    return to_half_width(value).strip().lower() if isinstance(value, str) else value


def flag(value: Any) -> Any:
    is_text = isinstance(value, str)
    return {"true": True, "false": False}.get(keyword(value), value) if is_text else value


def normalise_keys(value: Any) -> Any:
    """Put every key in lower case, and drop the keys whose value is null.

    Keys that would then collide stay as they are, for the checks to report.
    """
    if isinstance(value, dict | list) and len(value) > MAX_WIDTH:
        raise too_many_entries()
    if isinstance(value, dict):
        keys = lower if len(set(lower := list(map(keyword, value)))) == len(value) else value
        pairs = zip(keys, value.values(), strict=True)
        return {key: normalise_keys(item) for key, item in pairs if item is not None}
    return list(map(normalise_keys, value)) if isinstance(value, list) else value
