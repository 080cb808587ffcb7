"""Check data against the schema, and put pydantic's errors into an author's words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from pydantic_core import ErrorDetails, ValidationError

from ageofciv.cards import extending
from ageofciv.cards.checks import entries, place_in
from ageofciv.cards.faults import MAX_FAULTS, Fault, KeyPath, fault, near_miss, not_one_of, quote
from ageofciv.cards.formats import NEWEST
from ageofciv.cards.schema import CARD_TYPES, CardSpec, Named, PackSpec, Spec, Translated
from ageofciv.cards.validation import validated
from ageofciv.cards.verbs import KINDS, TAG
from ageofciv.cards.verbs.base import COMMON, Ability, Place, clash, needing, within
from ageofciv.cards.verbs.inputs import N_, Input, Menu, Part, Several, inputs_of
from ageofciv.cards.verbs.rewards import GAINS
from ageofciv.engine.constants import MAX_LIST, MAX_SECTION

REQUIRED = N_("this key is required")
NOT_TEXT = N_("must be text in quotes, not {value}")
_TEXTS = ("name", "note", "text")


def check_shape(data: dict[str, Any]) -> tuple[PackSpec | None, list[Fault]]:
    """Return the validated pack, or else None and its faults.

    Cards are checked one at a time, so that a file full of faults costs no more than its first few.
    """
    faults: list[Fault] = []

    def checked(spec: type[Spec], value: object, path: KeyPath) -> Any:
        try:
            return validated(spec, value) if len(faults) < MAX_FAULTS else None
        except ValidationError as error:
            errors = filter(_is_a_cause, error.errors(include_url=False))
            faults.extend(_in_words(each, path, data) for each in errors)
            return None

    whole = dict(data)
    for section, spec in CARD_TYPES.items():
        if not isinstance(cards := data.get(section), list):
            continue
        if len(cards) > MAX_SECTION:
            faults.append(_too_long((section,), len(cards), MAX_SECTION))
        whole[section], place = [], place_in(data, section)
        for n, raw in enumerate(cards[:MAX_SECTION]):
            card = checked(spec, raw, (section, n))
            whole[section] += [card] if card else []
            if len(faults) < MAX_FAULTS:
                found = within((section, n), _ability_faults(card, raw, spec, place))
                faults += (replace(each, path=_as_written(each.path, data)) for each in found)
    pack = checked(PackSpec, whole, ())
    return None if faults else pack, faults


def _is_a_cause(error: ErrorDetails) -> bool:
    """Return whether an error is worth reporting, and is not just the result of others.

    pydantic also calls a list too short when its faulty items leave too few.
    """
    if error["type"] != "too_short":
        return True
    return isinstance(error["input"], list) and len(error["input"]) < error["ctx"]["min_length"]


def _too_long(path: KeyPath, count: int, limit: int) -> Fault:
    return fault("has {count} entries; the most is {limit}", path, count=count, limit=limit)


def _ability_faults(
    card: CardSpec | None, data: Any, spec: type[CardSpec], place: Place
) -> Iterator[Fault]:
    """Check the meaning of a card's abilities.

    `card` is None if the card has faults of shape, and then only its well-formed abilities are
    checked.
    """
    for name in spec.list_names if isinstance(data, dict) else ():
        for path, raw in islice(entries(data, name), MAX_LIST):
            try:
                ability = getattr(card, name)[path[-1]] if card else validated(Ability, raw)
            except ValidationError:
                continue
            found = list(ability.faults(place))
            if place.section in COMMON and not ability.is_for_all:
                found = [fault("permanent and action cards carry slots only", (ability.key,))]
            yield from within(path, found)


def _input_at(steps: KeyPath) -> Input | None:
    """Find the input of an ability that pydantic's steps lead to, if they lead into an ability."""
    tags = [n for n, step in enumerate(steps) if str(step).startswith(TAG)]
    if not tags:
        return None
    part: Input = Part("", KINDS[str(steps[tags[0]]).removeprefix(TAG)])
    for step in steps[tags[0] + 1 :]:
        if isinstance(part, Several):
            part = part.item
        elif isinstance(part, Part):
            part = inputs_of(part.spec)[str(step)].input
    return part


def _known_keys(steps: KeyPath) -> list[str]:
    """List the keys that are allowed in the dict that pydantic's steps lead to."""
    if part := _input_at(steps):
        return list(inputs_of(part.spec)) if isinstance(part, Part) else []
    if not steps:
        return [*inputs_of(PackSpec), *extending.KEYS]
    spec = Translated if steps[-1] in _TEXTS else CARD_TYPES.get(str(steps[0]), Named)
    return list(inputs_of(spec))


def _as_written(steps: KeyPath, data: Any) -> KeyPath:
    """Convert pydantic's steps to a path in the file, without those that shorthand left out."""
    path: list[str | int] = []
    for nth, step in enumerate(steps):
        is_there = step in (data if isinstance(data, dict) else ())
        if is_there or (isinstance(data, list) and step in range(len(data))):
            path.append(step)
            data = data[step]
        elif nth == len(steps) - 1 and isinstance(data, dict) and isinstance(step, str):
            path.append(step)  # This key is missing from the file.
    return tuple(path)


def _unknown_key(path: KeyPath, steps: KeyPath) -> Fault:
    if len(path) == 1 and path[0] in extending.KEYS:
        return fault("this works only in a pack’s file, together with extends", path)
    key, kind = str(path[-1]), str(steps[-2] if len(steps) > 1 else "")
    if kind.startswith(TAG) and any(key in inputs_of(other) for other in KINDS.values()):
        return replace(clash(key, kind.removeprefix(TAG)), path=path)
    if "one_of" in steps[-4:-2] and key in GAINS:
        return fault("an option with other keys has its gains inside gain = {{ }}", path)
    return _not_a_key(path, _known_keys(steps[:-1]))


def _not_a_key(path: KeyPath, known: list[str]) -> Fault:
    if guess := near_miss(path[-1], known):
        return fault("unknown key: did you mean {guess}?", path, guess=guess)
    return fault("unknown key; the keys here are {known}", path, known=", ".join(known))


def _no_kind(path: KeyPath, ability: object) -> Fault:
    if not isinstance(ability, dict):
        return fault("must be a table in {{ }}, not {value}", path, value=quote(ability))
    kinds = [kind for kind in KINDS if kind in ability]
    details = {key for kind in KINDS.values() for key in inputs_of(kind)}
    for key in () if kinds else list(ability)[:20]:
        if key not in details:
            return _not_a_key((*path, key), list(KINDS))
    known, found = ", ".join(KINDS), ", ".join(kinds) or "0"
    return fault(
        "an ability has exactly one of {known}; this has {found}", path, known=known, found=found
    )


def _in_words(error: ErrorDetails, start: KeyPath, data: dict[str, Any]) -> Fault:
    steps = (*start, *error["loc"])
    path = _as_written(steps, data)
    match error["type"]:
        case "union_tag_not_found":
            return _no_kind(path, error["input"])
        case "missing" if str(steps[-2:][0]).startswith(TAG):
            return needing(path[:-1], str(steps[-2]).removeprefix(TAG), str(path[-1]))
        case "missing":
            return fault(REQUIRED, path)
        case "unexpected_keyword_argument":
            return _unknown_key(path, steps)
        case _ if path == ("format",):
            return fault(
                "this release reads formats up to {known}, not {value}",
                path,
                known=NEWEST,
                value=quote(error["input"]),
            )
        case "literal_error":
            choices = list(menu.terms) if isinstance(menu := _input_at(steps), Menu) else ["true"]
            return not_one_of(path, error["input"], choices)
        case "dataclass_type" if path[-1] in _TEXTS:
            return fault(NOT_TEXT, path, value=quote(error["input"]))
        case _:
            return value_fault(error, path)


def value_fault(error: ErrorDetails, path: KeyPath = ()) -> Fault:
    """Say what is wrong with one value, whichever schema it failed."""
    context = error.get("ctx", {})
    value = "" if error["type"] in ("missing", "too_long") else quote(error["input"])
    match error["type"]:
        case "missing":
            return fault(REQUIRED, path)
        case "literal_error":
            return not_one_of(path, error["input"], re.findall("'(.*?)'", context["expected"]))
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
        case "too_short":
            return fault("needs at least {limit} entries", path, limit=context["min_length"])
        case "string_pattern_mismatch" if context["pattern"] == r"\S":
            return fault("must not be empty", path)
        case "string_pattern_mismatch":
            return fault(
                "{value} may have only lower-case letters, digits and hyphens", path, value=value
            )
        case "int_type" | "int_parsing" | "int_parsing_size" | "int_from_float" | "finite_number":
            return fault("must be a whole number, not {value}", path, value=value)
        case "bool_type":
            return fault("must be true or false, not {value}", path, value=value)
        case "list_type" | "tuple_type":
            return fault("must be a list in [ ], not {value}", path, value=value)
        case "model_type" | "dataclass_type":
            return fault("must be a table in {{ }}, not {value}", path, value=value)
        case _:
            return fault(NOT_TEXT, path, value=value)
