"""Define the keys, types and ranges of a pack.

`verbs` defines the abilities, and `checks.py` has the rules between cards.
"""

from dataclasses import field
from typing import Annotated, Any, ClassVar

from ageofciv.cards.formats import NEWEST
from ageofciv.cards.regions import MAX_OWN_REGIONS
from ageofciv.cards.verbs import AnyAbility
from ageofciv.cards.verbs.base import Ability, spec_dataclass
from ageofciv.cards.verbs.inputs import ID_PATTERN, ListOf, Name, Number, Part, Text, Tick, written
from ageofciv.engine import constants as c

# Stored games may hold longer texts, so `checks.py` applies these to new ones only.
LONGEST = {"id": 200, "name": 200, "note": 2000, "text": 400}
# The editor's menus offer the numbers from 1 up to these.
RANGES = {"workers": c.BASE_WORKER_LIMIT, "column": c.MAX_COLUMNS, "row": c.TECH_ROWS}
MAX_ABILITIES = c.MAX_LIST  # This limits each list of abilities.

_ID, _WORDS = Text("", ID_PATTERN), Text("", r"\S")
PICTURE_ID = Text("", r"^[0-9a-f]{64}$")
Id = Annotated[str, _ID]
Flag = Annotated[bool, Tick("")]
Price = Annotated[int, Number("", 0)]
Abilities = Annotated[list[Ability], ListOf("", AnyAbility(""), c.MAX_LIST)]


class Spec:
    __slots__ = ()


@spec_dataclass
class Translated(Spec):
    """A text in English, Japanese or both."""

    en: Annotated[str | None, _WORDS] = None
    ja: Annotated[str | None, _WORDS] = None

    def in_language(self, code: str, longest: int = LONGEST["note"]) -> str:
        text = (self.ja or self.en if code == "ja" else self.en or self.ja) or ""
        return text if len(text) <= longest else text[: longest - 1] + "…"


class _Texts(Part):
    def write(self, value: Translated) -> dict[str, Any]:
        return written(value)


_TEXTS = _Texts("", Translated, "en", lambda value: isinstance(value, str))  # A string is English.


@spec_dataclass
class Named(Spec):
    id: Id
    name: Annotated[Translated, _TEXTS]
    note: Annotated[Translated | None, _TEXTS] = None


@spec_dataclass
class CardSpec(Named):
    section: ClassVar[str]
    kind: ClassVar[int]
    list_names: ClassVar[tuple[str, ...]] = ("abilities",)

    emblem: Annotated[str | None, _ID] = None
    # A file has a path here, which loading replaces with the hash of the picture.
    picture: Annotated[str | None, PICTURE_ID] = None
    # This is a rule that abilities cannot express, so nothing enforces it.
    text: Annotated[Translated | None, _TEXTS] = None

    @property
    def ability_lists(self) -> list[list[Ability]]:
        return [getattr(self, name) for name in self.list_names]


@spec_dataclass
class PermanentSpec(CardSpec):
    section = "permanent"
    kind = c.PERMANENT
    abilities: Abilities = field(default_factory=list)


@spec_dataclass
class ActionSpec(CardSpec):
    section = "action"
    kind = c.ACTION
    war: Flag = False
    plague: Flag = False
    abilities: Abilities = field(default_factory=list)


@spec_dataclass
class CivSpec(CardSpec):
    section = "civ"
    kind = c.CIV
    list_names = ("main", "legacy")
    region: Annotated[str | None, Name("", "region")] = None
    workers: Annotated[int, Number("", 1, c.BASE_WORKER_LIMIT)]
    main: Abilities = field(default_factory=list)
    legacy: Abilities = field(default_factory=list)


@spec_dataclass
class WonderSpec(CardSpec):
    section = "wonder"
    kind = c.WONDER
    coins: Price = 0
    abilities: Abilities = field(default_factory=list)


@spec_dataclass
class TechSpec(CardSpec):
    section = "tech"
    kind = c.TECH
    column: Annotated[int, Number("", 1, c.MAX_COLUMNS)]
    row: Annotated[int, Number("", 1, c.TECH_ROWS)]
    arrows: Annotated[list[str], ListOf("", _ID, c.MAX_SECTION)] = field(default_factory=list)
    coins: Price = 0
    abilities: Abilities = field(default_factory=list)


@spec_dataclass
class EventSpec(CardSpec):
    section = "event"
    kind = c.EVENT
    abilities: Abilities = field(default_factory=list)


@spec_dataclass
class InnovationSpec(CardSpec):
    section = "innovation"
    kind = c.INNOVATION
    list_names = ("bottom", "middle")
    top: Id
    bottom: Abilities = field(default_factory=list)
    middle: Abilities = field(default_factory=list)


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


def _list_of(spec: type, most: int = c.MAX_SECTION) -> ListOf:
    return ListOf("", Part("", spec), most)


@spec_dataclass
class PackSpec(Named):
    """A pack of cards for ageofciv."""

    format: Annotated[int, Number("", 1, NEWEST)]
    starting_coins: Price = c.STARTING_COINS
    regions: Annotated[list[Named], _list_of(Named, MAX_OWN_REGIONS)] = field(default_factory=list)
    permanent: Annotated[list[PermanentSpec], _list_of(PermanentSpec)] = field(default_factory=list)
    action: Annotated[list[ActionSpec], _list_of(ActionSpec)] = field(default_factory=list)
    civ: Annotated[list[CivSpec], _list_of(CivSpec)] = field(default_factory=list)
    wonder: Annotated[list[WonderSpec], _list_of(WonderSpec)] = field(default_factory=list)
    tech: Annotated[list[TechSpec], _list_of(TechSpec)] = field(default_factory=list)
    event: Annotated[list[EventSpec], _list_of(EventSpec)] = field(default_factory=list)
    innovation: Annotated[list[InnovationSpec], _list_of(InnovationSpec)] = field(
        default_factory=list
    )

    @property
    def cards(self) -> list[CardSpec]:
        return [card for section in CARD_TYPES for card in getattr(self, section)]
