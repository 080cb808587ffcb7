"""The shape of a pack: keys, types and ranges. `checks.py` holds the rules between fields."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from ageofciv.engine import constants as c

FORMAT = 1
LIMIT = 99

Id = Annotated[str, Field(pattern=r"^[a-z0-9-]+$")]
Words = Annotated[str, Field(pattern=r"\S")]
Number = Annotated[int, Field(ge=-LIMIT, le=LIMIT)]
Price = Annotated[int, Field(ge=0, le=LIMIT)]
Workers = Annotated[int, Field(ge=1, le=c.MAX_WORKERS)]
One = Annotated[int, Field(ge=1, le=1)]
Round = Annotated[int, Field(ge=1, le=c.ROUNDS)]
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


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


class Translated(Spec):
    """A text in English, Japanese or both."""

    en: Words | None = None
    ja: Words | None = None

    def in_language(self, code: str) -> str:
        return (self.ja or self.en if code == "ja" else self.en or self.ja) or ""


class Gain(Spec):
    """What an ability gives. A negative amount is a loss."""

    coins: Number = 0
    points: Number = 0
    workers: Number = 0
    tech: One | None = None
    wonder: One | None = None
    tribute: Price = 0
    plunder: Price = 0


class Payment(Spec):
    """What an exchange costs."""

    coins: Price = 0
    points: Price = 0
    workers: Annotated[int, Field(ge=0, le=c.MAX_WORKERS)] = 0


class Condition(Spec):
    """Exactly one test. at_least and at_most need `of`."""

    most: Holding | None = None
    fewest: Holding | None = None
    at_least: Price | None = None
    at_most: Price | None = None
    of: Holding | None = None
    round: Round | None = None
    from_round: Round | None = None


class AbilitySpec(Spec):
    """Exactly one of slot, when, exchange, shields, discount, immune, open and red_as_white."""

    slot: Literal["white", "red"] | None = None
    when: Moment | None = None
    shields: Number | None = None
    discount: Literal["research", "build"] | None = None
    immune: Literal["war", "plague"] | None = None
    exchange: Payment | None = None
    open: Literal["next", "past", "all"] | None = None
    red_as_white: Literal[True] | None = None
    action: Id | None = None
    kind: SlotKind | None = None
    workers: Workers | None = None
    coins: Number | None = None
    gain: Gain | None = None
    per: Count | None = None
    every: Annotated[int, Field(ge=1, le=LIMIT)] | None = None
    free: bool = False
    any_order: bool = False
    condition: Annotated[Condition | None, Field(alias="if")] = None
    once: bool = False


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
    war: bool = False
    plague: bool = False
    abilities: Abilities


class CivSpec(CardSpec):
    section = "civ"
    kind = c.CIV
    list_names = ("main", "legacy")
    region: Region | None = None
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
    column: Annotated[int, Field(ge=1, le=c.MAX_COLUMNS)]
    row: Annotated[int, Field(ge=1, le=c.TECH_ROWS)]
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

    format: Annotated[int, Field(ge=FORMAT, le=FORMAT)]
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
