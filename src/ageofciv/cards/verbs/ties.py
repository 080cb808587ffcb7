"""A tie says when one key of a verb fits with the others.

A verb lists its own in `ties`. The checks of a pack and the editor's menus both follow from them.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, NamedTuple

from ageofciv.cards.faults import Fault, fault, quote
from ageofciv.cards.verbs.base import COMMON, Place


class Tie(NamedTuple):
    """The keys are paths from the verb, such as `gain.tech`."""

    rule: Literal["needs", "clashes", "held"]
    key: str
    others: tuple[str, ...] = ()
    among: tuple[str, ...] = ()


Ties = tuple[Tie, ...]


def only_with(key: str, *others: str, among: tuple[str, ...] = ()) -> Tie:
    """Allow a key only beside one of the others, and with `among` only if that has such a value."""
    return Tie("needs", key, others, among)


def clashes(key: str, other: str) -> Tie:
    return Tie("clashes", key, (other,))


def held(key: str) -> Tie:
    """Allow a key only on the cards that a player holds."""
    return Tie("held", key)


@cache
def ties_of(spec: type) -> list[Tie]:
    return [tie for base in reversed(spec.__mro__) for tie in vars(base).get("ties", ())]


def _given(spec: Any, path: str) -> Any:
    """Return the value at a path, or None if it is at its default."""
    for name in path.split("."):
        value = getattr(spec, name)
        if not value or value == spec.__dataclass_fields__[name].default:
            return None
        spec = value
    return spec


def _is_met(tie: Tie, value: Any) -> bool:
    values = value if isinstance(value, tuple) else (value,)
    return any(each in tie.among for each in values) if tie.among else value is not None


def broken_ties(spec: Any, place: Place) -> Iterator[Fault]:
    kind: type = type(spec)
    for tie in ties_of(kind):
        if _given(spec, tie.key) is None:
            continue
        path, other = tuple(tie.key.split(".")), " / ".join(tie.others)
        is_met = any(_is_met(tie, _given(spec, each)) for each in tie.others)
        if tie.rule == "needs" and not is_met:
            other += f" = {' / '.join(map(quote, tie.among))}" if tie.among else ""
            yield fault("{key} needs {other}", path, key=path[-1], other=other)
        elif tie.rule == "clashes" and is_met:
            yield fault("{key} does not go with {other}", path, key=path[-1], other=other)
        elif tie.rule == "held" and place.section in COMMON:
            yield fault("{key} is for cards that a player holds", path, key=path[-1])
