"""An input is the type of a verb's field. It validates a value, labels it, and can make one up."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields
from functools import cache
from random import Random
from types import GenericAlias
from typing import Annotated, Any, Literal, NamedTuple, get_type_hints

from pydantic import (
    BeforeValidator,
    Field,
    GetCoreSchemaHandler,
    SerializerFunctionWrapHandler,
    StrictBool,
    StrictInt,
    StrictStr,
    WrapSerializer,
)
from pydantic_core import CoreSchema

from ageofciv.cards.normalising import flag, keyword, whole_number

LIMIT = 99
ID_PATTERN = r"^[a-z0-9-]+$"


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

    def python_type(self) -> Any:
        raise NotImplementedError

    def sample(self, context: SampleContext) -> object:
        raise NotImplementedError

    def __get_pydantic_core_schema__(self, _: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return handler.generate_schema(self.python_type())


@dataclass(frozen=True)
class Number(Input):
    least: int = -LIMIT
    most: int = LIMIT

    def python_type(self) -> Any:
        bounds = Field(ge=self.least, le=self.most)
        return Annotated[StrictInt, bounds, BeforeValidator(whole_number)]

    def sample(self, context: SampleContext) -> int:
        wild = context.rng.randint(
            max(self.least, -context.largest), min(self.most, context.largest)
        )
        return context.rng.choice([wild, min(context.rng.randint(1, 3), self.most)])


@dataclass(frozen=True)
class Tick(Input):
    is_always: bool = False  # for a kind of ability that needs no value

    def python_type(self) -> Any:
        return Annotated[Literal[True] if self.is_always else StrictBool, BeforeValidator(flag)]

    def sample(self, context: SampleContext) -> bool:
        return True


@dataclass(frozen=True, eq=False)
class Menu(Input):
    terms: Mapping[str, Term]

    __eq__, __hash__ = object.__eq__, object.__hash__

    def python_type(self) -> Any:
        literal: Any = Literal
        return Annotated[literal[tuple(self.terms)], BeforeValidator(keyword)]

    def sample(self, context: SampleContext) -> str:
        return context.rng.choice(list(self.terms))


@dataclass(frozen=True)
class Name(Input):
    """A name is the id of something else in the pack."""

    refers_to: Literal["action", "region"]

    def python_type(self) -> Any:
        text = Annotated[StrictStr, Field(pattern=ID_PATTERN)]
        return Annotated[text, BeforeValidator(keyword)] if self.refers_to == "region" else text

    def sample(self, context: SampleContext) -> str:
        return context.rng.choice(context.names[self.refers_to])


@dataclass(frozen=True)
class Part(Input):
    """A part is a TOML table. A value that `is_short` stands for one with only `short_key`."""

    spec: type
    short_key: str = ""
    is_short: Callable[[Any], bool] = lambda value: not isinstance(value, dict)
    forms: tuple[tuple[str, ...], ...] = ()  # for the editor: it has the keys of just one of these

    def python_type(self) -> Any:
        if not self.short_key:
            return self.spec
        short = inputs_of(self.spec)[self.short_key].input.python_type()
        widen = BeforeValidator(self._widen, json_schema_input_type=self.spec | short)
        return Annotated[self.spec, widen, WrapSerializer(self._shorten)]

    def _widen(self, value: Any) -> Any:
        is_short = not isinstance(value, self.spec) and self.is_short(value)
        return {self.short_key: value} if is_short else value

    def _shorten(self, value: Any, dump: SerializerFunctionWrapHandler) -> Any:
        data = dump(value)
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

    def python_type(self) -> Any:
        item, bounds = self.item.python_type(), Field(min_length=self.least, max_length=self.most)
        many: Any = Annotated[GenericAlias(tuple, (item, ...)), bounds]
        if self.least > 1:
            return many
        widen = BeforeValidator(self._widen, json_schema_input_type=many | item)
        return Annotated[many, widen, WrapSerializer(self._shorten)]

    @staticmethod
    def _widen(value: Any) -> Any:
        return value if isinstance(value, list | tuple) else [value]

    @staticmethod
    def _shorten(value: Any, dump: SerializerFunctionWrapHandler) -> Any:
        items = dump(value)
        return items[0] if len(items) == 1 else list(items)

    def sample(self, context: SampleContext) -> list[object]:
        size = context.rng.choice(
            [self.least, self.least, context.rng.randint(self.least, self.most)]
        )
        return [self.item.sample(context) for _ in range(size)]


class Entry(NamedTuple):
    input: Input
    is_required: bool


@cache
def inputs_of(spec: type) -> dict[str, Entry]:
    """Return the inputs of a spec's fields, by their keys in a pack's file."""
    hints = get_type_hints(spec, include_extras=True)
    return {
        "if" if field.name == "condition" else field.name: Entry(
            next(each for each in hints[field.name].__metadata__ if isinstance(each, Input)),
            field.default is MISSING,
        )
        for field in fields(spec)
    }


def given_inputs(spec: Any) -> Iterator[tuple[str, Input, Any]]:
    """Yield the key, the input and the value of each field that is not at its default."""
    kind: type = type(spec)
    for field, (key, entry) in zip(fields(spec), inputs_of(kind).items(), strict=True):
        if (value := getattr(spec, field.name)) != field.default:
            yield key, entry.input, value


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
