"""The table's page gets card faces and its own messages once for a pack and a language."""

import gzip
import hashlib
from typing import NamedTuple, TypedDict

from pydantic_core import to_json

from ageofciv.cards.pack import Pack, per_pack
from ageofciv.game.sections import LIMITS, Limits
from ageofciv.text.decisions import QUESTIONS
from ageofciv.text.language import Language, script_messages
from ageofciv.text.levels import LevelText, level_texts
from ageofciv.web.card_faces import Face, card_faces, icon_key


class Faces(TypedDict):
    cards: dict[str, Face]
    permanent: list[str]
    techs: list[str]
    limits: Limits
    is_built_in: bool
    is_earlier: bool  # the built-in cards of an earlier release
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
            cards={card.id: faces.face(card) for card in pack.spec.cards},
            permanent=[card.id for card in pack.spec.permanent],
            techs=[card.id for card in pack.spec.tech],
            limits=LIMITS,
            is_built_in=faces.is_built_in,
            is_earlier=faces.is_earlier,
            questions={number: language.say(text) for number, text in QUESTIONS.items()},
            key=icon_key(language),
            levels=level_texts(language),
            messages=script_messages(language.code),
        )
    )
    stamp = hashlib.sha256(contents).hexdigest()[:12]
    url = f"faces/{pack.digest}/{stamp}?lang={language.code}"
    return FacesFile(stamp, url, gzip.compress(contents, 6))
