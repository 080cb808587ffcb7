"""Check data against the schema, and put pydantic's errors into an author's words."""

import re
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ageofciv.cards import extending
from ageofciv.cards.faults import MOST_FAULTS, Fault, KeyPath, fault, near_miss, quote
from ageofciv.cards.schema import (
    CARD_TYPES,
    FORMAT,
    AbilitySpec,
    Condition,
    Gain,
    PackSpec,
    Payment,
    Spec,
    Translated,
)
from ageofciv.engine.constants import MAX_SECTION

_PARTS: dict[str, type] = {
    "name": Translated,
    "note": Translated,
    "gain": Gain,
    "exchange": Payment,
    "if": Condition,
}


def check_shape(data: dict[str, Any]) -> tuple[PackSpec | None, list[Fault]]:
    """Card by card, so that a file that is all faults costs no more than its first few."""
    faults: list[Fault] = []

    def checked(spec: type[Spec], value: object, path: KeyPath) -> Any:
        try:
            return spec.model_validate(value) if len(faults) < MOST_FAULTS else None
        except ValidationError as error:
            faults.extend(_in_words(each, path, data) for each in error.errors(include_url=False))
            return None

    whole = dict(data)
    for section, spec in CARD_TYPES.items():
        if not isinstance(cards := data.get(section), list):
            continue
        if len(cards) > MAX_SECTION:
            faults.append(_too_long((section,), len(cards), MAX_SECTION))
        cards = (checked(spec, card, (section, n)) for n, card in enumerate(cards[:MAX_SECTION]))
        whole[section] = list(filter(None, cards))
    pack = checked(PackSpec, whole, ())
    return None if faults else pack, faults


def _too_long(path: KeyPath, count: int, limit: int) -> Fault:
    return fault("has {count} entries; the most is {limit}", path, count=count, limit=limit)


def _known_keys(path: KeyPath) -> list[str]:
    """The keys of the table at this path."""
    spec: Any = AbilitySpec
    if not path:
        spec = PackSpec
    elif path[-1] in _PARTS:
        spec = _PARTS[str(path[-1])]
    elif len(path) == 2:
        spec = CARD_TYPES[str(path[0])]
    keys = [field.alias or name for name, field in spec.__pydantic_fields__.items()]
    return keys if path else [*keys, *extending.KEYS]


def _as_written(path: KeyPath, data: Any) -> KeyPath:
    """The path, less the `en` that a plain string was moved to."""
    for depth, step in enumerate(path):
        if isinstance(data, str):
            return path[:depth]
        data = data.get(step) if isinstance(data, dict) else data[step]
    return path


def not_one_of(path: KeyPath, value: object, known: list[str]) -> Fault:
    if guess := near_miss(value, known):
        return fault(
            "{value} is unknown: did you mean {guess}?", path, value=quote(value), guess=guess
        )
    return fault("{value} is not one of {known}", path, value=quote(value), known=", ".join(known))


def _unknown_key(path: KeyPath) -> Fault:
    if len(path) == 1 and path[0] in extending.KEYS:
        return fault("this works only in a pack’s file, together with extends", path)
    known = _known_keys(path[:-1])
    if guess := near_miss(path[-1], known):
        return fault("unknown key: did you mean {guess}?", path, guess=guess)
    return fault("unknown key; the keys here are {known}", path, known=", ".join(known))


def _in_words(error: ErrorDetails, within: KeyPath, data: dict[str, Any]) -> Fault:
    path, context = _as_written((*within, *error["loc"]), data), error.get("ctx", {})
    value = "" if error["type"] in ("missing", "too_long") else quote(error["input"])
    match error["type"]:
        case "missing":
            return fault("this key is required", path)
        case "extra_forbidden" | "unexpected_keyword_argument":
            return _unknown_key(path)
        case _ if path == ("format",):
            return fault(
                "this release reads format {known}, not {value}", path, known=FORMAT, value=value
            )
        case "literal_error":
            return not_one_of(
                path, error["input"], re.findall(r"'(.*?)'", context["expected"]) or ["true"]
            )
        case "greater_than_equal":
            return fault(
                "must be at least {limit}, not {value}", path, limit=context["ge"], value=value
            )
        case "less_than_equal":
            return fault(
                "must be at most {limit}, not {value}", path, limit=context["le"], value=value
            )
        case "too_long":
            return _too_long(path, context["actual_length"], context["max_length"])
        case "string_pattern_mismatch" if context["pattern"] == r"\S":
            return fault("must not be empty", path)
        case "string_pattern_mismatch":
            return fault(
                "{value} may have only lower-case letters, digits and hyphens", path, value=value
            )
        case "int_type":
            return fault("must be a whole number, not {value}", path, value=value)
        case "bool_type":
            return fault("must be true or false, not {value}", path, value=value)
        case "list_type":
            return fault("must be a list in [ ], not {value}", path, value=value)
        case "model_type" | "dataclass_type" if path[-1] not in ("name", "note"):
            return fault("must be a table in {{ }}, not {value}", path, value=value)
        case _:
            return fault("must be text in quotes, not {value}", path, value=value)
