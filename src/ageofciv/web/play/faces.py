"""What the table's page needs once for a pack and a language: card faces, and its own messages."""

import gzip
import hashlib
from typing import Any, NamedTuple

from pydantic_core import to_json

from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.schema import CardSpec, InnovationSpec, TechSpec
from ageofciv.cards.verbs import AbilitySpec
from ageofciv.game.ability_facts import facts_of
from ageofciv.game.position import INNOVATION_PRICE, LIMITS
from ageofciv.text.decisions import QUESTIONS
from ageofciv.text.language import Language, script_messages
from ageofciv.web.card_faces import KINDS, CardFaces, card_faces, icon_key
from ageofciv.web.pictures import picture_url


class Faces(NamedTuple):
    stamp: str  # it changes with the contents, so browsers keep them for good
    url: str
    gzipped: bytes


@per_pack
def faces_for(pack: Pack, language: Language) -> Faces:
    faces = card_faces(pack, language)
    contents = to_json(
        {
            "cards": {card.id: _face(card, faces, language) for card in pack.spec.cards},
            "permanent": [card.id for card in pack.spec.permanent],
            "techs": [card.id for card in pack.spec.tech],
            "limits": LIMITS,
            "is_built_in": faces.is_built_in,
            "questions": {number: language.say(text) for number, text in QUESTIONS.items()},
            "key": icon_key(language),
            "messages": script_messages(language.code),
        }
    )
    stamp = hashlib.sha256(contents).hexdigest()[:12]
    url = f"faces/{pack.digest}/{stamp}?lang={language.code}"
    return Faces(stamp, url, gzip.compress(contents, 6))


def _face(card: CardSpec, faces: CardFaces, language: Language) -> dict[str, Any]:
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
                _ability(spec, numbers.get(place), faces)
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
    return {key: value for key, value in face.items() if value or key == "price"}


def _ability(spec: AbilitySpec, number: int | None, faces: CardFaces) -> dict[str, Any]:
    html = str(faces.short(spec)).replace("static/art/icons.svg#", "#icon-")
    face: dict[str, Any] = {"html": html, "text": faces.sentence(spec)}
    return face | facts_of(faces.pack, spec, number)
