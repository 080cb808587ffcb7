"""The table's page gets card faces and its own messages once for a pack and a language."""

import gzip
import hashlib
from typing import NamedTuple, NotRequired, TypedDict, cast

from pydantic_core import to_json

from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.schema import CardSpec, InnovationSpec, TechSpec
from ageofciv.cards.verbs import AbilitySpec
from ageofciv.game.ability_facts import AbilityFacts, facts_of
from ageofciv.game.sections import INNOVATION_PRICE, LIMITS, Limits
from ageofciv.text.decisions import QUESTIONS
from ageofciv.text.language import Language, script_messages
from ageofciv.text.levels import LevelText, level_texts
from ageofciv.web.card_faces import KINDS, CardFaces, card_faces, icon_key
from ageofciv.web.pictures import picture_url


class Ability(AbilityFacts):
    html: str
    text: str


class Face(TypedDict):
    id: str
    kind: str  # its section of the pack
    kind_name: str
    name: str
    picture: str
    price: int
    lists: list[list[Ability]]
    has_long_name: NotRequired[bool]
    text: NotRequired[str]  # a rule that nothing enforces
    note: NotRequired[str]
    origin: NotRequired[str]
    region: NotRequired[str]
    workers: NotRequired[int]
    war: NotRequired[bool]
    plague: NotRequired[bool]
    row: NotRequired[int]
    column: NotRequired[int]
    arrows: NotRequired[list[str]]
    covers: NotRequired[list[str]]


class Faces(TypedDict):
    cards: dict[str, Face]
    permanent: list[str]
    techs: list[str]
    limits: Limits
    is_built_in: bool
    questions: dict[int, str]  # what a decision asks, by the engine's operation
    key: list[tuple[str, str]]  # each icon, and what it means
    levels: dict[str, LevelText]
    messages: dict[str, str]


class FacesFile(NamedTuple):
    stamp: str  # it changes with the contents, so browsers keep them for good
    url: str
    gzipped: bytes


@per_pack
def faces_for(pack: Pack, language: Language) -> FacesFile:
    faces = card_faces(pack, language)
    contents = to_json(
        Faces(
            cards={card.id: _face(card, faces, language) for card in pack.spec.cards},
            permanent=[card.id for card in pack.spec.permanent],
            techs=[card.id for card in pack.spec.tech],
            limits=LIMITS,
            is_built_in=faces.is_built_in,
            questions={number: language.say(text) for number, text in QUESTIONS.items()},
            key=icon_key(language),
            levels=level_texts(language),
            messages=script_messages(language.code),
        )
    )
    stamp = hashlib.sha256(contents).hexdigest()[:12]
    url = f"faces/{pack.digest}/{stamp}?lang={language.code}"
    return FacesFile(stamp, url, gzip.compress(contents, 6))


def _face(card: CardSpec, faces: CardFaces, language: Language) -> Face:
    pack, is_tile = faces.pack, isinstance(card, InnovationSpec)
    first = pack.layout.cards[pack.numbers[card.id]].ability_list
    face = {
        "id": card.id,
        "kind": card.section,
        "kind_name": language.say(KINDS[card.section]),
        "name": language.name(card),
        "has_long_name": faces.has_long_name(card),
        "region": faces.look(card),
        "origin": faces.regions.get(getattr(card, "region", "")),
        "picture": picture_url(card),
        "price": INNOVATION_PRICE if is_tile else getattr(card, "coins", 0),
        "note": card.note and card.note.in_language(language.code),
        "text": card.text and card.text.in_language(language.code),
        "lists": [
            [
                _ability(spec, card.section, numbers.get(place), faces)
                for numbers in [pack.layout.abilities_of(first + nth)]
                for place, spec in enumerate(specs)
            ]
            for nth, specs in enumerate(card.ability_lists)
        ],
    }
    face |= {key: getattr(card, key, None) for key in ("workers", "war", "plague", "row")}
    if isinstance(card, TechSpec):
        face |= {"column": faces.columns.index(card.column) + 1, "arrows": card.arrows}
    if isinstance(card, InnovationSpec):
        face["covers"] = [space.id for space in pack.layout.covered(card)]
    return cast("Face", {key: value for key, value in face.items() if value or key == "price"})


def _ability(spec: AbilitySpec, section: str, number: int | None, faces: CardFaces) -> Ability:
    html = str(faces.short(spec, section)).replace("static/art/icons.svg#", "#icon-")
    return {
        "html": html,
        "text": faces.sentence(spec, section),
        **facts_of(faces.pack, spec, number),
    }
