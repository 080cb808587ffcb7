"""An input is the type of a verb's field. It reads, writes, labels and makes up a value.

`cards/validation.py` checks a user's data against the inputs.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields
from functools import cache
from random import Random
from typing import Any, Literal, NamedTuple

LIMIT = 99
ID_PATTERN = r"^[a-z0-9-]+$"
_KEYS = {"condition": "if", "arrows": "from"}  # These keys cannot be the names of fields.
_NAMES = {key: name for name, key in _KEYS.items()}


def N_(message: str) -> str:  # noqa: N802 - gettext's usual name
    """Mark a message for the catalogue."""
    return message


class Phrase(NamedTuple):
    """A phrase has a full form, and a short one for card faces, where `{noun}` is an icon."""

    full: str
    short: str | None = None  # by default the same


class Term(NamedTuple):
    """A term is one value of a menu."""

    code: int
    label: str
    phrase: Phrase = Phrase("")


class SampleContext(NamedTuple):
    """Random values for inputs are drawn with this generator, bound, names and weights."""

    rng: Random
    largest: int
    names: Mapping[str, list[str]]  # by what a `Name` refers to
    weight: Callable[[str], float] = lambda key: 1  # how likely a kind or an optional key is


@dataclass(frozen=True)
class Input:
    label: str

    def read(self, data: Any) -> Any:
        """Make a value from data that is known to be valid, and is spelt as `write` spells it."""
        return data

    def write(self, value: Any) -> Any:
        """Return a value as plain data, in its shortest form."""
        return value

    def sample(self, context: SampleContext) -> object:
        raise NotImplementedError


@dataclass(frozen=True)
class Number(Input):
    least: int = -LIMIT
    most: int = LIMIT

    def sample(self, context: SampleContext) -> int:
        wild = context.rng.randint(
            max(self.least, -context.largest), min(self.most, context.largest)
        )
        return context.rng.choice([wild, min(context.rng.randint(1, 3), self.most)])


@dataclass(frozen=True)
class Tick(Input):
    is_always: bool = False  # for a kind of ability that needs no value

    def sample(self, context: SampleContext) -> bool:
        return True


@dataclass(frozen=True, eq=False)
class Menu(Input):
    terms: Mapping[str, Term]

    __eq__, __hash__ = object.__eq__, object.__hash__

    def sample(self, context: SampleContext) -> str:
        return context.rng.choice(list(self.terms))


@dataclass(frozen=True)
class Name(Input):
    """A name is the id of something else in the pack."""

    refers_to: Literal["action", "region"]

    def sample(self, context: SampleContext) -> str:
        return context.rng.choice(context.names[self.refers_to])


@dataclass(frozen=True)
class Part(Input):
    """A part is a TOML table. A value that `is_short` stands for one with only `short_key`."""

    spec: type
    short_key: str = ""
    is_short: Callable[[Any], bool] = lambda value: not isinstance(value, dict)
    forms: tuple[tuple[str, ...], ...] = ()  # for the editor: it has the keys of just one of these

    def widen(self, value: Any) -> Any:
        is_short = self.short_key and not isinstance(value, self.spec) and self.is_short(value)
        return {self.short_key: value} if is_short else value

    def read(self, data: Any) -> Any:
        return read(self.spec, self.widen(data))

    def write(self, value: Any) -> Any:
        data = written(value)
        return data[self.short_key] if list(data) == [self.short_key] else data

    def sample(self, context: SampleContext) -> object:
        if not self.short_key:
            return sample(self.spec, context)
        short = inputs_of(self.spec)[self.short_key].input.sample(context)
        return (
            short
            if context.rng.random() < 0.6
            else sample(self.spec, context) | {self.short_key: short}
        )


@dataclass(frozen=True)
class Several(Input):
    """This input is a list. If it may have a single item, that can stand without brackets."""

    item: Input
    least: int
    most: int

    @staticmethod
    def widen(value: Any) -> Any:
        return value if isinstance(value, list | tuple) else [value]

    def read(self, data: Any) -> Any:
        return tuple(map(self.item.read, self.widen(data)))

    def write(self, value: Any) -> Any:
        items = list(map(self.item.write, value))
        return items[0] if len(items) == 1 else items

    def sample(self, context: SampleContext) -> list[object]:
        size = context.rng.choice(
            [self.least, self.least, context.rng.randint(self.least, self.most)]
        )
        return [self.item.sample(context) for _ in range(size)]


@dataclass(frozen=True)
class Text(Input):
    pattern: str


@dataclass(frozen=True)
class ListOf(Input):
    """This list always has its brackets, and may be empty."""

    item: Input
    most: int

    def read(self, data: Any) -> Any:
        return list(map(self.item.read, data))

    def write(self, value: Any) -> Any:
        return list(map(self.item.write, value))


class Entry(NamedTuple):
    input: Input
    is_required: bool
    name: str  # of the field
    default: object


def inputs_of(spec: type) -> dict[str, Entry]:
    """Return the inputs of a spec's fields, by their keys in a pack's file."""
    return _entries(spec)  # mypy takes some classes for unhashable, and keeps them from a cache.


@cache
def _entries(spec: type) -> dict[str, Entry]:
    entries = {}
    for field in fields(spec):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        hint: Any = field.type
        entry = Entry(hint.__metadata__[0], default is MISSING, field.name, default)
        entries[_KEYS.get(field.name, field.name)] = entry
    return entries


def given_inputs(spec: Any) -> Iterator[tuple[str, Input, Any]]:
    """Yield the key, the input and the value of each field that is not at its default."""
    for key, (its_input, _, name, default) in inputs_of(type(spec)).items():
        if (value := getattr(spec, name)) != default:
            yield key, its_input, value


def read(spec: type, data: dict[str, Any]) -> Any:
    """Make a spec from what `written` returned, without checking it."""
    entries = inputs_of(spec)
    return spec(**{entries[key].name: entries[key].input.read(data[key]) for key in data})


def written(spec: object) -> dict[str, Any]:
    """Return a spec as a pack's file has it, without the defaults."""
    return {key: its_input.write(value) for key, its_input, value in given_inputs(spec)}


def by_field_names(data: Any) -> Any:
    """Return written data with the fields' own names as its keys."""
    if isinstance(data, dict):
        return {_NAMES.get(key, key): by_field_names(value) for key, value in data.items()}
    return list(map(by_field_names, data)) if isinstance(data, list) else data


def sample(spec: type, context: SampleContext) -> dict[str, object]:
    """Draw the required keys and a few others. The checks between fields may still refuse them."""
    entries = inputs_of(spec)
    optional = [key for key, entry in entries.items() if not entry.is_required]
    weights, count = list(map(context.weight, optional)), context.rng.choice([0, 1, 1, 1, 2, 2, 3])
    keys = context.rng.choices(optional, weights, k=count) if any(weights) else []
    return {
        key: entry.input.sample(context)
        for key, entry in entries.items()
        if entry.is_required or key in keys
    }
