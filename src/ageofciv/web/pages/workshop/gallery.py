"""The gallery shows a pack's cards, searched and filtered, a page at a time."""

import unicodedata
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from ageofciv.cards.pack import Pack
from ageofciv.cards.regions import NO_REGION
from ageofciv.cards.schema import CardSpec
from ageofciv.text.language import LANGUAGES, N_, Language, get_language
from ageofciv.web.card_faces import card_faces
from ageofciv.web.http.dependencies import Context, Packs
from ageofciv.web.http.responses import page
from ageofciv.web.http.visitors import visitor_of
from ageofciv.web.pages.listing import Skip

router = APIRouter()
CARDS_A_PAGE = 12
KINDS = {
    "civ": N_("Civilizations"),
    "wonder": N_("Wonders"),
    "action": N_("Actions"),
    "tech": N_("Technologies"),
    "event": N_("Events"),
    "innovation": N_("Special technologies"),
}
_TO_KATAKANA = {code: code + ord("ァ") - ord("ぁ") for code in range(ord("ぁ"), ord("ゖ") + 1)}
_ACCENTS = "".join(map(chr, range(0x300, 0x370)))
# Unicode does not take these letters apart into a plain one and an accent.
_PLAIN = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
_UNMARKED = str.maketrans({**_PLAIN, **dict.fromkeys(f"{_ACCENTS}'‘’ʻʼʾʿ`´-‐–・=")})


class Search(BaseModel):
    q: str = ""
    kind: str = ""
    region: str = ""
    skip: Skip = 0


@router.get("/cards")
async def default_gallery(
    search: Annotated[Search, Query()], context: Context, packs: Packs
) -> Response:
    return await gallery(packs.default_key, search, context, packs)


@router.get("/packs/{key}/cards")
async def gallery(
    key: str, search: Annotated[Search, Query()], context: Context, packs: Packs
) -> Response:
    def draw(pack: Pack) -> Response:
        found = matching(pack, search, context.language)
        regions = card_faces(pack, context.language).regions | {
            NO_REGION: context.language.say("No region")
        }
        used = {civ.region or NO_REGION for civ in pack.spec.civ}
        return page(
            "gallery.html",
            context,
            pack=pack,
            key=key,
            search=search,
            found=found,
            size=CARDS_A_PAGE,
            kinds={kind: title for kind, title in KINDS.items() if _of_kind(pack, kind)},
            regions={region: name for region, name in regions.items() if region in used},
        )

    return await packs.using(key, visitor_of(context), draw)


def matching(pack: Pack, search: Search, language: Language) -> list[CardSpec]:
    """List the cards that match.

    Those whose name has every word come before those that have them elsewhere.
    """
    cards = [card for kind in KINDS if search.kind in ("", kind) for card in _of_kind(pack, kind)]
    if search.region and search.kind in ("", "civ"):
        cards = [civ for civ in pack.spec.civ if (civ.region or NO_REGION) == search.region]
    if not (words := _folded(search.q[:100]).split()):
        return cards
    faces = card_faces(pack, language)
    by_name, by_text = list[CardSpec](), list[CardSpec]()
    for card in cards:
        names = _folded(" ".join(get_language(code).name(card) for code in LANGUAGES))
        if missing := [word for word in words if word not in names]:
            sentences = [
                faces.sentence(each, card.section) for specs in card.ability_lists for each in specs
            ]
            sentences += [card.text.in_language(language.code)] if card.text else []
            text = _folded(" ".join([*faces.facts(card), *sentences, *faces.remarks(card)]))
            if all(word in text for word in missing):
                by_text.append(card)
        else:
            by_name.append(card)
    return by_name + by_text


def _of_kind(pack: Pack, kind: str) -> list[CardSpec]:
    return [*(pack.spec.permanent if kind == "action" else ()), *getattr(pack.spec, kind)]


def _folded(text: str) -> str:
    """Fold text so that case, accents, apostrophes, width and the kind of kana make no difference."""
    letters = unicodedata.normalize("NFKD", text.translate(_UNMARKED)).casefold()
    # Composing again keeps a kana's voicing mark with it, since that makes another syllable.
    return unicodedata.normalize("NFC", letters.translate(_UNMARKED | _TO_KATAKANA))
