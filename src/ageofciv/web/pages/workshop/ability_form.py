"""Read and change an ability as the editor's form holds it, going by its verbs' inputs alone.

It is a pack's data with no shorthand, whose values may be any text that was typed.
"""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import accumulate
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ageofciv.cards.normalising import whole_number
from ageofciv.cards.verbs import ABILITY, KINDS
from ageofciv.cards.verbs.base import COMMON, Place
from ageofciv.cards.verbs.inputs import Input, Menu, Name, Number, Part, Several, Tick, inputs_of

Data = dict[str, Any]

SPARE = "spare"  # what an ability held as other kinds, in case it is changed back
_UNREADABLE = 1000  # as a number of faults
_MAX_TRIED_LENGTH = 600  # characters. Trying every addition to a larger node would be slow.


class Sent:
    """These are a form's fields, whose names are paths such as `main.0.gain.coins`."""

    def __init__(self, form: Mapping[str, Any]) -> None:
        self._form = form
        steps = (name[:200].split(".")[:16] for name in form)
        self._paths = {path for each in steps for path in accumulate(each, "{}.{}".format)}

    def __contains__(self, path: str) -> bool:
        return path in self._paths

    def __getitem__(self, path: str) -> str:
        return str(self._form.get(path, "")).replace("\r\n", "\n").strip()

    def items_of(self, path: str, limit: int) -> list[str]:
        return [f"{path}.{n}" for n in range(limit) if f"{path}.{n}" in self]


def kinds_for(place: Place) -> list[str]:
    return [key for key, kind in KINDS.items() if kind.is_for_all or place.section not in COMMON]


def kind_of(ability: Data) -> str:
    return next((key for key in KINDS if key in ability), "")


def part_of(kind: str) -> Part:
    return Part(inputs_of(KINDS[kind])[kind].input.label, KINDS[kind])


@cache
def defaults_of(spec: type) -> Data:
    return {key: field.default for key, field in zip(inputs_of(spec), fields(spec), strict=True)}


def in_full(value: Any) -> Any:
    """Return a checked ability, or a part of one, as the form holds it."""
    if isinstance(value, tuple):
        return [in_full(item) for item in value]
    if not is_dataclass(value):
        return value
    spec: type = type(value)
    pairs = zip(inputs_of(spec), fields(spec), strict=True)
    return {
        key: in_full(held)
        for key, field in pairs
        if (held := getattr(value, field.name)) != field.default
    }


def for_pack(ability: Data) -> Data:
    kind = kind_of(ability)
    return _cleaned(part_of(kind), ability) if kind else {}


def _cleaned(shape: Input, value: Any, *, mends: bool = False) -> Any:
    """Drop the emptied numbers, so that they mean what their placeholders say.

    `mends` also replaces mistyped ones.
    """
    if isinstance(shape, Several):
        return [_cleaned(shape.item, item, mends=mends) for item in value]
    if isinstance(shape, Part):
        entries, needed = inputs_of(shape.spec), needed_keys(shape, value)
        return {
            key: _cleaned(entries[key].input, item, mends=mends)
            for key, item in value.items()
            if key in entries and (item != "" or key in needed)
        }
    if not isinstance(shape, Number):
        return value
    if mends and whole_number(value) not in range(shape.least, shape.most + 1):
        return shape.most
    return max(shape.least, 0) if value == "" else value


def form_of(part: Part, data: Data) -> tuple[str, ...]:
    return next((form for form in part.forms if form[0] in data), ())


def needed_keys(part: Part, data: Data) -> list[str]:
    required = [key for key, entry in inputs_of(part.spec).items() if entry.is_required]
    return [*required, *form_of(part, data), *filter(None, [part.short_key])]


def choices(shape: Menu | Name, place: Place) -> list[str]:
    if isinstance(shape, Menu):
        return list(shape.terms)
    return place.actions if shape.refers_to == "action" else place.regions


def _starts(shape: Input, place: Place) -> list[Any]:
    """List the values that a new field can begin with, the best first."""
    if isinstance(shape, Number):
        first = min(max(shape.least, 1), shape.most)
        return list(range(first, shape.most + 1)) if shape.most < 10 else [first]
    if isinstance(shape, Menu | Name):
        return choices(shape, place)[:5]
    if isinstance(shape, Several):
        return [[_starts(shape.item, place)[0] for _ in range(shape.least)]]
    if isinstance(shape, Part):
        return [_completed(shape, {}, place, shape.forms[0] if shape.forms else ())]
    return [True]


def _completed(part: Part, data: Data, place: Place, form: tuple[str, ...] = ()) -> Data:
    missing = [key for key in (*needed_keys(part, data), *form) if key not in data]
    return data | {key: _starts(inputs_of(part.spec)[key].input, place)[0] for key in missing}


def _shared(data: Data, old: type, new: type) -> Data:
    """Keep the values that mean the same in a node of another type."""

    def meaning(spec: type, key: str) -> object:
        shape = inputs_of(spec)[key].input if key in inputs_of(spec) else None
        return shape.spec if isinstance(shape, Part) else shape

    return {key: value for key, value in data.items() if meaning(old, key) == meaning(new, key)}


@cache
def _adapter(spec: type) -> TypeAdapter[Any]:
    return TypeAdapter(spec)


class FormNode:
    """A node is an ability, or a group of fields inside one. Its `data` is changed in place."""

    def __init__(
        self, part: Part, data: Data, path: str, place: Place, judge: "FormNode | None" = None
    ) -> None:
        self.part, self.data, self.path, self.place = part, data, path, place
        self.entries = inputs_of(part.spec)
        self._judge = judge or self  # the nearest ability or item of a list, whose checks apply

    def inner(self, part: Part, key: str, nth: int | None = None) -> "FormNode":
        if nth is None:
            return FormNode(part, self.data[key], f"{self.path}.{key}", self.place, self._judge)
        return FormNode(part, self.data[key][nth], f"{self.path}.{key}.{nth}", self.place)

    def fault_count(self) -> int:
        judge = self._judge
        data = _cleaned(
            judge.part, judge.data, mends=True
        )  # a typo must not change what is offered
        try:
            spec = _adapter(judge.part.spec).validate_python(data)
        except ValidationError:
            return _UNREADABLE
        return len(list(spec.faults(self.place))) if hasattr(spec, "faults") else 0

    def allows(self, changed: Data) -> bool:
        """Tell whether the ability would have no more faults with this in place of the node's data."""
        if len(repr(self._judge.data)) > _MAX_TRIED_LENGTH:
            return True
        before, held = self.fault_count(), dict(self.data)
        self._become(changed)
        after = self.fault_count()
        self._become(held)
        return after <= before

    def _become(self, data: Data) -> None:
        self.data.clear()
        self.data.update(data)

    def without(self, key: str) -> Data:
        return {other: value for other, value in self.data.items() if other != key}

    def can_add(self, key: str) -> bool:
        return any(map(self.allows, self._additions(key)))

    def _additions(self, key: str) -> Iterator[Data]:
        shape, data = self.entries[key].input, self.data
        if isinstance(shape, Several) and key in data:
            starts = _starts(shape.item, self.place) if len(data[key]) < shape.most else []
            unused = [start for start in starts if start not in data[key]] or starts
            yield from (data | {key: [*data[key], start]} for start in unused)
        elif key not in data and (item := self._alternative(key)):
            # What it gives now becomes the first alternative, and its conditions stay on the whole.
            shared = _shared(self.without(SPARE), self.part.spec, item.spec)
            moved = {k: value for k, value in shared.items() if not isinstance(value, list)}
            first, *others = _starts(shape, self.place)[0]
            yield {k: data[k] for k in data if k not in moved} | {key: [first | moved, *others]}
        elif key not in data:
            default = defaults_of(self.part.spec)[key]
            yield from (data | {key: s} for s in _starts(shape, self.place) if s != default)

    def _alternative(self, key: str) -> Part | None:
        """Return the shape of this list's items, if each stands in for some of the node's own keys."""
        shape = self.entries[key].input
        item = shape.item if isinstance(shape, Several) else None
        return item if isinstance(item, Part) and item.short_key in self.entries else None

    def press(self, action: str, path: str) -> None:
        """Carry out a press of `add` or `drop` on what is at this path from the node."""
        key, _, rest = path.partition(".")
        if key not in self.entries:
            return
        shape = self.entries[key].input
        if not rest and action == "add":
            additions = list(self._additions(key)) or [dict(self.data)]
            self._become(next(filter(self.allows, additions), additions[0]))
        elif not rest and key not in needed_keys(self.part, self.data):
            self.data.pop(key, None)
        elif isinstance(shape, Part) and key in self.data:
            self.inner(shape, key).press(action, rest)
        elif isinstance(shape, Several):
            step, _, rest = rest.partition(".")
            nth = {str(n): n for n in range(len(self.data.get(key, ())))}.get(step)
            if nth is not None and rest and isinstance(shape.item, Part):
                self.inner(shape.item, key, nth).press(action, rest)
            elif nth is not None and not rest and action == "drop":
                self._drop_item(key, nth)

    def _drop_item(self, key: str, nth: int) -> None:
        items = self.data[key]
        if len(items) > 1:
            del items[nth]
        elif not self.entries[key].is_required:
            del self.data[key]
        if len(items) == 1 and key in self.data and (item := self._alternative(key)):
            # One alternative is no choice, so it moves out if all that it holds has a place.
            [last] = items
            if _shared(last, item.spec, self.part.spec) == last and not last.keys() & self.data:
                self._become(self.without(key) | last)


def new_ability(kind: str, place: Place, kept: Data) -> Data:
    """Make an ability of `kept`, with as little of the kind's example as it needs."""
    example = in_full(ABILITY.validate_python(KINDS[kind].example_data()))
    node = FormNode(part_of(kind), example | kept, "", place)
    for key in example.keys() - kept.keys():
        if not node.entries[key].is_required and node.allows(node.without(key)):
            del node.data[key]
    return node.data


def read_ability(sent: Sent, path: str, place: Place) -> Data:
    """Read an ability as typed, and apply a change of its `type` or a button that adds or drops a part."""
    kind, was = sent[f"{path}.type"], sent[f"{path}.was"]
    if kind not in KINDS:
        return {}
    spare = {
        key: _read_keys(KINDS[key], sent, f"{path}.{SPARE}.{key}", place)
        for key in KINDS
        if f"{path}.{SPARE}.{key}" in sent
    }
    if kind == was:
        ability = _read(part_of(kind), sent, path, place)
    else:
        if was in KINDS:
            for key, data in spare.items():  # what the form showed is newer
                stale = _shared(data, KINDS[key], KINDS[was])
                spare[key] = {k: value for k, value in data.items() if k not in stale}
            spare[was] = _read(part_of(was), sent, path, place)
        kept: Data = {}
        for key, data in spare.items():
            kept |= _shared(data, KINDS[key], KINDS[kind])
        ability = new_ability(kind, place, kept)
    for action in ("add", "drop"):
        if sent[action].startswith(f"{path}."):
            node = FormNode(part_of(kind), ability, path, place)
            node.press(action, sent[action].removeprefix(f"{path}."))
    return ability | ({SPARE: spare} if spare else {})  # type: ignore[no-any-return]


def _read_keys(spec: type, sent: Sent, path: str, place: Place) -> Data:
    return {
        key: _read(entry.input, sent, f"{path}.{key}", place)
        for key, entry in inputs_of(spec).items()
        if f"{path}.{key}" in sent
    }


def _read(shape: Input, sent: Sent, path: str, place: Place) -> Any:
    if isinstance(shape, Several):
        return [_read(shape.item, sent, at, place) for at in sent.items_of(path, shape.most)]
    if not isinstance(shape, Part):
        return True if isinstance(shape, Tick) else sent[path]
    data = _read_keys(shape.spec, sent, path, place)
    form = next((form for form in shape.forms if form[0] == sent[f"{path}.type"]), ())
    if form and form != form_of(shape, data):
        data = _in_form(shape, data, form)
    return _completed(shape, data, place, form)


def _in_form(part: Part, data: Data, form: tuple[str, ...]) -> Data:
    """Move each value of the old form to a key of the new one that takes its type."""
    types = {key: type(entry.input) for key, entry in inputs_of(part.spec).items()}
    old = {types[key]: data.pop(key) for key in form_of(part, data) if key in data}
    return data | {key: old[types[key]] for key in form if types[key] in old}
