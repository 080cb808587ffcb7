"""The shape of a pack: keys, types and ranges. `checks.py` holds the rules between fields."""

from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    StrictStr,
    field_validator,
)
from pydantic.dataclasses import dataclass

from ageofciv.cards.normalising import flag, keyword, whole_number
from ageofciv.engine import constants as c

FORMAT = 1
LIMIT = 99

# Stored games may hold longer texts, so `checks.py` applies these to new ones only.
LONGEST = {"id": 200, "name": 200, "note": 2000}
# What the editor's menus offer
RANGES = {"workers": c.MAX_WORKERS, "round": c.ROUNDS, "column": c.MAX_COLUMNS, "row": c.TECH_ROWS}
MOST_ABILITIES = c.MAX_LIST  # in one list

T = TypeVar("T")
Keyword = Annotated[T, BeforeValidator(keyword)]
Flag = Annotated[StrictBool, BeforeValidator(flag)]
_NUMBER = BeforeValidator(whole_number)
Id = Annotated[StrictStr, Field(pattern=r"^[a-z0-9-]+$")]
Words = Annotated[StrictStr, Field(pattern=r"\S")]
Number = Annotated[StrictInt, Field(ge=-LIMIT, le=LIMIT), _NUMBER]
Price = Annotated[StrictInt, Field(ge=0, le=LIMIT), _NUMBER]
Workers = Annotated[StrictInt, Field(ge=1, le=c.MAX_WORKERS), _NUMBER]
One = Annotated[StrictInt, Field(ge=1, le=1), _NUMBER]
Round = Annotated[StrictInt, Field(ge=1, le=c.ROUNDS), _NUMBER]
Count = Literal["shield", "tech", "wonder", "civ", "worker", "coin", "weaker_rival"]
Holding = Literal["shield", "tech", "wonder", "civ", "worker", "coin", "point"]
SlotKind = Literal["white", "red", "permanent", "action", "civ", "tech"]
Moment = Literal[
    "gained",
    "decline",
    "rest",
    "research",
    "build",
    "turn_end",
    "war_won",
    "war_lost",
    "game_end",
    "annex",
    "pass",
    "place",
]
Region = Literal["west-asia", "africa", "europe", "south-asia", "east-asia", "americas", "oceania"]


# A pack can hold 14,000 abilities. As dataclasses with slots, they take a sixth of the memory.
_PART = ConfigDict(extra="forbid", defer_build=True)


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Translated(Spec):
    """A text in English, Japanese or both."""

    en: Words | None = None
    ja: Words | None = None

    def in_language(self, code: str, longest: int = LONGEST["note"]) -> str:
        text = (self.ja or self.en if code == "ja" else self.en or self.ja) or ""
        return text if len(text) <= longest else text[: longest - 1] + "…"


@dataclass(frozen=True, slots=True, config=_PART)
class Gain:
    """What an ability gives. A negative amount is a loss."""

    coins: Number = 0
    points: Number = 0
    workers: Number = 0
    tech: One | None = None
    wonder: One | None = None
    tribute: Price = 0
    plunder: Price = 0


@dataclass(frozen=True, slots=True, config=_PART)
class Payment:
    """What an exchange costs."""

    coins: Price = 0
    points: Price = 0
    workers: Annotated[StrictInt, Field(ge=0, le=c.MAX_WORKERS), _NUMBER] = 0


@dataclass(frozen=True, slots=True, config=_PART)
class Condition:
    """Exactly one test. at_least and at_most need `of`."""

    most: Keyword[Holding] | None = None
    fewest: Keyword[Holding] | None = None
    at_least: Price | None = None
    at_most: Price | None = None
    of: Keyword[Holding] | None = None
    round: Round | None = None
    from_round: Round | None = None


@dataclass(frozen=True, slots=True, config=_PART)
class AbilitySpec:
    """Exactly one of slot, when, exchange, shields, discount, immune, open and red_as_white."""

    slot: Keyword[Literal["white", "red"]] | None = None
    when: Keyword[Moment] | None = None
    shields: Number | None = None
    discount: Keyword[Literal["research", "build"]] | None = None
    immune: Keyword[Literal["war", "plague"]] | None = None
    exchange: Payment | None = None
    open: Keyword[Literal["next", "past", "all"]] | None = None
    red_as_white: Annotated[Literal[True], BeforeValidator(flag)] | None = None
    action: Id | None = None
    kind: Keyword[SlotKind] | None = None
    workers: Workers | None = None
    coins: Number | None = None
    gain: Gain | None = None
    per: Keyword[Count] | None = None
    every: Annotated[StrictInt, Field(ge=1, le=LIMIT), _NUMBER] | None = None
    free: Flag = False
    any_order: Flag = False
    condition: Annotated[Condition | None, Field(alias="if")] = None
    once: Flag = False


Abilities = Annotated[list[AbilitySpec], Field(max_length=c.MAX_LIST, default_factory=list)]


class Named(Spec):
    id: Id
    name: Translated
    note: Translated | None = None

    @field_validator(
        "name", "note", mode="before", json_schema_input_type=Words | Translated | None
    )
    @classmethod
    def _plain_string_is_english(cls, value: Any) -> Any:
        return {"en": value} if isinstance(value, str) else value


class CardSpec(Named):
    section: ClassVar[str]
    kind: ClassVar[int]
    list_names: ClassVar[tuple[str, ...]] = ("abilities",)

    emblem: Id | None = None

    @property
    def ability_lists(self) -> list[list[AbilitySpec]]:
        return [getattr(self, name) for name in self.list_names]


class PermanentSpec(CardSpec):
    section = "permanent"
    kind = c.PERMANENT
    abilities: Abilities


class ActionSpec(CardSpec):
    section = "action"
    kind = c.ACTION
    war: Flag = False
    plague: Flag = False
    abilities: Abilities


class CivSpec(CardSpec):
    section = "civ"
    kind = c.CIV
    list_names = ("main", "legacy")
    region: Keyword[Region] | None = None
    workers: Workers
    main: Abilities
    legacy: Abilities


class WonderSpec(CardSpec):
    section = "wonder"
    kind = c.WONDER
    coins: Price = 0
    abilities: Abilities


class TechSpec(CardSpec):
    section = "tech"
    kind = c.TECH
    column: Annotated[StrictInt, Field(ge=1, le=c.MAX_COLUMNS), _NUMBER]
    row: Annotated[StrictInt, Field(ge=1, le=c.TECH_ROWS), _NUMBER]
    arrows: Annotated[list[Id], Field(alias="from", max_length=c.MAX_SECTION, default_factory=list)]
    coins: Price = 0
    abilities: Abilities


class EventSpec(CardSpec):
    section = "event"
    kind = c.EVENT
    abilities: Abilities


class InnovationSpec(CardSpec):
    section = "innovation"
    kind = c.INNOVATION
    list_names = ("bottom", "middle")
    top: Id
    bottom: Abilities
    middle: Abilities


_SECTION: Any = Field(max_length=c.MAX_SECTION, default_factory=list)
CARD_TYPES: dict[str, type[CardSpec]] = {
    spec.section: spec
    for spec in (
        PermanentSpec,
        ActionSpec,
        CivSpec,
        WonderSpec,
        TechSpec,
        EventSpec,
        InnovationSpec,
    )
}


class PackSpec(Named):
    """A pack of cards for ageofciv."""

    format: Annotated[StrictInt, Field(ge=FORMAT, le=FORMAT), _NUMBER]
    permanent: Annotated[list[PermanentSpec], _SECTION]
    action: Annotated[list[ActionSpec], _SECTION]
    civ: Annotated[list[CivSpec], _SECTION]
    wonder: Annotated[list[WonderSpec], _SECTION]
    tech: Annotated[list[TechSpec], _SECTION]
    event: Annotated[list[EventSpec], _SECTION]
    innovation: Annotated[list[InnovationSpec], _SECTION]

    @property
    def cards(self) -> list[CardSpec]:
        return [card for section in CARD_TYPES for card in getattr(self, section)]
