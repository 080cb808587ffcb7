"""These are the base classes of verbs, and the helpers that their methods are given."""

import importlib
import pkgutil
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from types import ModuleType
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar, dataclass_transform

import tomli

from ageofciv.cards.faults import Fault, KeyPath, fault
from ageofciv.cards.verbs.inputs import Input, Phrase
from ageofciv.engine import structs

T = TypeVar("T")
Trait = tuple[str, float]
LARGEST_TRAIT = 10  # the network has seen nothing larger, and would go wild on it
COMMON = ("permanent", "action")  # the kinds of card that nobody holds


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def spec_dataclass(cls: type[T]) -> type[T]:
    """Make a frozen dataclass. It has slots, since a pack can hold 14,000 abilities."""
    return dataclass(frozen=True, slots=True, kw_only=True)(cls)


class Topic(Enum):
    """A topic is something that a pack can have, which calls for a caveat on its other cards."""

    SURCHARGE = auto()  # about a target
    PRICED_SLOT = auto()  # about a target
    PLACE_TRIGGER = auto()
    NAMES_RED_SLOTS = auto()
    TRIGGERED_GAIN = auto()  # about a moment and a key of `gain`, as in "turn_end coins"


class Words(Protocol):
    """Words write a card's text in one language, as sentences or `compact` with icons."""

    compact: bool
    section: str  # of the card that the text is for, or "" if it is for none

    def tell(self, phrase: Phrase, /, **values: object) -> str: ...
    def amount(self, noun: str, n: int) -> str: ...
    def change(self, noun: str, n: int) -> str: ...
    def plural(self, noun: str) -> str: ...
    def unit(self, noun: str) -> str: ...
    def joined(self, amounts: Iterable[str]) -> str: ...
    def listed(self, items: Iterable[str]) -> str: ...
    def all_of(self, items: Iterable[str]) -> str: ...
    def together(self, text: str) -> str: ...
    def marked(self, timing: str, text: str) -> str: ...
    def card_name(self, card_id: str) -> str: ...
    def region_name(self, region: str) -> str: ...
    def slot_count(self, card_id: str) -> int: ...
    def pack_has(self, topic: Topic, about: str = "") -> bool: ...


class PackIndex(Protocol):
    numbers: dict[str, int]

    def region_bit(self, region: str | None) -> int: ...
    def spaces_in(self, column: int | None, row: int | None) -> int: ...
    def count_number(self, count: structs.Count) -> int: ...
    def slots_on(self, card_id: str) -> tuple[int, list[structs.Ability]]: ...


class Place(NamedTuple):
    """A place is the section in which an ability stands, with the ids that it can name."""

    section: str
    actions: list[str]
    regions: list[str]
    spaces: list[tuple[int, int]]  # the technologies' columns and rows


@dataclass
class Draft:
    """A draft collects an ability's fields and rows while it is compiled for the engine."""

    pack: PackIndex
    fields: dict[str, int] = field(default_factory=dict)  # of a `structs.Ability`
    sums: dict[str, int] = field(default_factory=dict)  # flat statics, of a `structs.AbilityList`
    effects: list[structs.Effect] = field(default_factory=list)
    tests: list[structs.Test] = field(default_factory=list)
    options: Sequence["Ability"] = ()

    def set(self, **fields: int) -> None:
        self.fields |= fields

    def effect(self, operation: int, amount: int = 0, **more: int) -> None:
        self.effects.append(structs.Effect(operation, amount, **more))


class Likeness(Counter[str]):
    """A likeness is what a verb is about as good as, in coins, points and workers."""

    @property
    def worth(self) -> int:
        """Return the whole likeness in hundredths of a point."""
        worth = 50 * self["coins"] + 100 * self["points"] + 130 * self["workers"]
        return max(-2000, min(round(worth), 2000))


def like(**amounts: float) -> Likeness:
    return Likeness(amounts)


def size(amount: float) -> float:
    """Scale an amount down to the size of a trait."""
    return max(-LARGEST_TRAIT, min(amount, LARGEST_TRAIT)) / 2


def income(coins: float) -> Iterator[Trait]:
    """Yield the traits of a static that is about as good as these coins in every turn."""
    yield from (("is turn_end", 1), ("turn_end coins", size(coins)), ("coins", size(coins)))


class Ability(ABC):
    """Each subclass is a kind of ability. Its `key` is the one field that no other kind has."""

    __slots__ = ()

    key: ClassVar[str]
    order: ClassVar[int]  # in menus and in the manual
    example: ClassVar[str]  # in TOML
    is_for_all: ClassVar[bool] = False  # whether a card that nobody holds can have it

    @abstractmethod
    def compile(self, draft: Draft) -> None: ...

    @abstractmethod
    def text(self, words: Words) -> str:
        """Return the ability's sentence, with no full stop."""

    @abstractmethod
    def traits(self, pack: PackIndex) -> Iterator[Trait]:
        """Describe the ability in traits that the bots' network was trained on."""

    @classmethod
    @cache
    def example_data(cls) -> dict[str, Any]:
        return dict(tomli.loads(f"example = {cls.example}")["example"])

    def remarks(self, words: Words) -> Iterator[Phrase]:
        """Yield any sentences that follow the ability's own."""
        yield from ()

    def topics(self) -> Iterator[tuple[Topic, str]]:
        """Yield what the words of other abilities must allow for, since this is in the pack."""
        yield from ()

    def faults(self, place: Place) -> Iterator[Fault]:
        """Yield the faults between the ability's fields, with paths that start at the ability."""
        yield from ()

    def needs(self) -> Iterator[tuple[str, int]]:
        """Yield each thing that a player must be able to have for it to work, and how many."""
        yield from ()

    @property
    def is_empty(self) -> bool:
        return False


class Gain(ABC):
    """Each subclass is one key of `gain`."""

    key: ClassVar[str]
    order: ClassVar[int]  # in a sentence, in menus and in the manual
    input: ClassVar[Input]
    default: ClassVar[object] = None
    example: ClassVar[str]  # its value, in TOML
    is_counted: ClassVar[bool] = True  # whether `per` multiplies it
    is_amount: ClassVar[bool] = False  # whether its text is one signed number of one noun
    needs_holder: ClassVar[bool] = False
    needs: ClassVar[tuple[str, ...]] = ()  # see `Ability.needs`
    operation: ClassVar[int] = 0  # the engine's, if it compiles to an effect
    question: ClassVar[str] = ""  # if it leaves a decision
    answer: ClassVar[str] = ""  # a choice in that decision, if it is of a card
    log_message: ClassVar[str] = ""  # if the engine logs it as `EFFECT_APPLIED`

    def compile(self, value: Any, draft: Draft) -> None:
        draft.effect(self.operation, value)

    def needs_mover(self, value: Any) -> bool:
        """Return whether the gain is about the rival whose move triggered it."""
        return False

    @abstractmethod
    def text(self, value: Any, words: Words) -> str: ...

    def remarks(self, value: Any, words: Words) -> Iterator[Phrase]:
        """Yield any sentences that follow those of an ability with this gain."""
        yield from ()

    @abstractmethod
    def likeness(self, value: Any) -> Likeness: ...


def found_in(package: ModuleType, base: type) -> list[Any]:
    """List the subclasses of `base` that a package's modules define with a `key` of their own."""
    names = (f"{package.__name__}.{each.name}" for each in pkgutil.iter_modules(package.__path__))
    return [
        value
        for name in names
        for value in vars(importlib.import_module(name)).values()
        if isinstance(value, type) and issubclass(value, base)
        if value.__module__ == name and "key" in vars(value)
    ]


def within(path: KeyPath, faults: Iterable[Fault]) -> Iterator[Fault]:
    return (Fault(each.message, each.values, (*path, *each.path)) for each in faults)


def needing(path: KeyPath, key: str, other: str) -> Fault:
    return fault("{key} needs {other}", path, key=key, other=other)


def clash(key: str, other: str) -> Fault:
    return fault("{key} does not go with {other}", (key,), key=key, other=other)
