"""Find the numbers on a pack's cards that tuning may change, and their ranges."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from ageofciv.cards.faults import KeyPath, near_miss, quote
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CardSpec
from ageofciv.cards.verbs.inputs import LIMIT, Input, Number, Part, Several, given_inputs
from ageofciv.engine.constants import BASE_WORKER_LIMIT

Edits = tuple[tuple[str, int], ...]  # Each edit is a number's name and its new value.
HEADROOM = 3  # A number can grow by this much, or as far as others of its kind in the pack go.
_AS_IN_SHEETS = {"price": "coins", "ability": "abilities"}
# The numbers under these keys say what an ability is about, and not how strong it is.
_MEANING = ("if", "per")


class CardNumber(NamedTuple):
    name: str  # This is its card and its place there, as in `ID.main.1.gain.points`.
    value: int
    least: int
    most: int

    @property
    def card(self) -> str:
        return self.name.partition(".")[0]


def _in_field(shape: Input, value: Any, path: KeyPath) -> Iterator[tuple[KeyPath, int, Number]]:
    if isinstance(shape, Number):
        yield path, value, shape
    elif isinstance(shape, Several):
        for nth, item in enumerate(value, 1):
            yield from _in_field(shape.item, item, (*path, nth))
    elif isinstance(shape, Part):
        for key, inner, held in given_inputs(value):
            yield from () if key in _MEANING else _in_field(inner, held, (*path, key))


def _on_card(card: CardSpec) -> Iterator[CardNumber]:
    for key, least, most in (("workers", 1, BASE_WORKER_LIMIT), ("coins", 0, LIMIT)):
        if hasattr(card, key):
            yield CardNumber(f"{card.id}.{key}", getattr(card, key), least, most)
    for name, abilities in zip(card.list_names, card.ability_lists, strict=True):
        for nth, ability in enumerate(abilities, 1):
            whole = Part("", type(ability))
            for path, value, shape in _in_field(whole, ability, (card.id, name, nth)):
                # An amount keeps its sign, since at 0 its ability would be gone. A slot can be free.
                floor = 0 if ability.key == "slot" and path[3:] == ("coins",) else 1
                span = (max(shape.least, floor), shape.most) if value > 0 else (shape.least, -1)
                if value and span[0] < span[1]:
                    yield CardNumber(".".join(map(str, path)), value, *span)


def numbers_in(
    pack: Pack, locks: Iterable[str] = (), bounds: Iterable[str] = ()
) -> list[CardNumber]:
    """List the numbers that tuning may change.

    Raises `ValueError` if a lock or a bound is malformed, or names nothing.
    """
    allowed = {each.name: each for card in pack.spec.cards for each in _on_card(card)}
    bounded: dict[str, CardNumber] = {}
    for bound in bounds:
        if not (parts := re.fullmatch(r"(.+)=\s*(-?\d{1,3})\s*\.\.\s*(-?\d{1,3})\s*", bound)):
            raise ValueError(f"--bound is written as NAME=LEAST..MOST, not {quote(bound)}")
        if int(parts[2]) > int(parts[3]):
            raise ValueError(f"--bound {quote(bound)} has its larger number first")
        for name in _matching(pack, allowed, "--bound", parts[1]):
            old = bounded.get(name, allowed[name])
            least, most = max(old.least, int(parts[2])), min(old.most, int(parts[3]))
            bounded[name] = old._replace(least=least, most=most)
            if least > most and name == parts[1].strip().lower():
                raise ValueError(f"--bound {quote(bound)} leaves no value for {name}")
    locked = {name for lock in locks for name in _matching(pack, allowed, "--lock", lock)}
    found = _within_usual_sizes(pack, allowed) | bounded
    return [each for name, each in found.items() if name not in locked and each.least <= each.most]


def _within_usual_sizes(pack: Pack, numbers: Mapping[str, CardNumber]) -> dict[str, CardNumber]:
    def kind(each: CardNumber) -> tuple[str, ...]:
        return pack.find(each.card).section, *each.name.split(".")[1:][-2:]

    largest: dict[tuple[str, ...], int] = {}
    for each in numbers.values():
        largest[kind(each)] = max(largest.get(kind(each), 0), abs(each.value))
    return {
        name: each._replace(least=max(each.least, -size), most=min(each.most, size))
        for name, each in numbers.items()
        for size in [max(largest[kind(each)], abs(each.value) + HEADROOM)]
    }


def _matching(pack: Pack, names: Iterable[str], flag: str, pattern: str) -> list[str]:
    """Return the names that a pattern matches in whole, at the start or at the end.

    A kind of card can stand for a card's id.
    """
    steps = pattern.strip().lower().split(".")
    wanted = ".".join(
        step if step in pack.numbers else _AS_IN_SHEETS.get(step, step) for step in steps
    )
    forms = (wanted, f"{wanted}.*", f"*.{wanted}")

    def fits(name: str) -> bool:
        card, _, rest = name.partition(".")
        by_kind = f"{pack.find(card).section}.{rest}"
        return any(fnmatchcase(each, form) for each in (name, by_kind) for form in forms)

    if (found := list(filter(fits, names))) or wanted in pack.numbers:
        return found
    guess = near_miss(wanted, [*pack.numbers, *names])
    hint = f"did you mean {guess}?" if guess else "--list shows their names"
    raise ValueError(f"{flag} {quote(pattern)} names no number in the pack: {hint}")


def edited(pack: Pack, edits: Edits) -> Pack:
    if not edits:
        return pack
    data = json.loads(pack.json)
    for name, value in edits:
        card_id, *steps, last = name.split(".")
        place = next(each for each in data[pack.find(card_id).section] if each["id"] == card_id)
        for step in steps:
            # An option with nothing but gains is written without the key `gain`.
            place = place[int(step) - 1] if step.isdecimal() else place.get(step, place)
        place[last] = value
    return pack_from_data(data, pack.id)
