"""Define the keys, types and ranges of a pack.

`verbs` defines the abilities, and `checks.py` has the rules between cards.
"""

from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    StrictStr,
    WithJsonSchema,
    field_validator,
)

from ageofciv.cards.formats import NEWEST
from ageofciv.cards.normalising import flag, keyword, whole_number
from ageofciv.cards.regions import MAX_OWN_REGIONS
from ageofciv.cards.verbs import AbilitySpec
from ageofciv.cards.verbs.inputs import ID_PATTERN, LIMIT
from ageofciv.engine import constants as c

# Stored games may hold longer texts, so `checks.py` applies these to new ones only.
LONGEST = {"id": 200, "name": 200, "note": 2000, "text": 400}
# The editor's menus offer the numbers from 1 up to these.
RANGES = {"workers": c.BASE_WORKER_LIMIT, "column": c.MAX_COLUMNS, "row": c.TECH_ROWS}
MAX_ABILITIES = c.MAX_LIST  # This limits each list of abilities.

T = TypeVar("T")
Keyword = Annotated[T, BeforeValidator(keyword)]
Flag = Annotated[StrictBool, BeforeValidator(flag)]
_NUMBER = BeforeValidator(whole_number)
Id = Annotated[StrictStr, Field(pattern=ID_PATTERN)]
# A file has a path here, which loading replaces with the hash of the picture.
PictureId = Annotated[
    StrictStr, Field(pattern=r"^[0-9a-f]{64}$"), WithJsonSchema({"type": "string"})
]
Words = Annotated[StrictStr, Field(pattern=r"\S")]
Price = Annotated[StrictInt, Field(ge=0, le=LIMIT), _NUMBER]
Workers = Annotated[StrictInt, Field(ge=1, le=c.BASE_WORKER_LIMIT), _NUMBER]


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Translated(Spec):
    """A text in English, Japanese or both."""

    en: Words | None = None
    ja: Words | None = None

    def in_language(self, code: str, longest: int = LONGEST["note"]) -> str:
        text = (self.ja or self.en if code == "ja" else self.en or self.ja) or ""
        return text if len(text) <= longest else text[: longest - 1] + "…"


Abilities = Annotated[list[AbilitySpec], Field(max_length=c.MAX_LIST, default_factory=list)]


class Named(Spec):
    id: Id
    name: Translated
    note: Translated | None = None

    @field_validator(
        "name",
        "note",
        "text",
        mode="before",
        check_fields=False,
        json_schema_input_type=Words | Translated | None,
    )
    @classmethod
    def _plain_string_is_english(cls, value: Any) -> Any:
        return {"en": value} if isinstance(value, str) else value


class CardSpec(Named):
    section: ClassVar[str]
    kind: ClassVar[int]
    list_names: ClassVar[tuple[str, ...]] = ("abilities",)

    emblem: Id | None = None
    picture: PictureId | None = None
    # This is a rule that abilities cannot express, so nothing enforces it.
    text: Translated | None = None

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
    region: Keyword[Id] | None = None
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

    format: Annotated[StrictInt, Field(ge=1, le=NEWEST), _NUMBER]
    starting_coins: Price = c.STARTING_COINS
    regions: Annotated[list[Named], Field(max_length=MAX_OWN_REGIONS, default_factory=list)]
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
