"""Give each card's picture its address, and serve the drawn scenes."""

import re
import zlib

from fastapi import APIRouter, HTTPException, Response

from ageofciv.cards.regions import REGIONS
from ageofciv.cards.schema import CardSpec, CivSpec, TechSpec
from ageofciv.web.pictures.art import art
from ageofciv.web.pictures.drawing import draw

router = APIRouter()


def emblem_of(card: CardSpec) -> str:
    """Return the card's own emblem, or else a seal that its id picks."""
    if card.emblem and card.emblem in art().emblems:
        return card.emblem
    seals = [name for name in art().emblems if name.startswith("seal-")]
    return seals[zlib.crc32(card.id.encode()) % len(seals)]


def picture_url(card: CardSpec) -> str:
    """Return the address of a card's picture, relative to the site's base."""
    setting = card.section
    if isinstance(card, CivSpec) and card.region in REGIONS:
        setting = str(card.region)
    elif isinstance(card, TechSpec):
        setting = f"column-{card.column}"
    if card.picture:  # the rest names its scene, for a record that came without the picture
        return f"own-pictures/{card.picture}/{setting}/{emblem_of(card)}"
    return scene_url(setting, emblem_of(card))


def scene_url(setting: str, emblem: str) -> str:
    return f"pictures/{art().version}/{setting}/{emblem}.svg"


@router.get("/pictures/{version}/{setting}/{emblem}.svg")
async def picture(version: str, setting: str, emblem: str) -> Response:
    is_known = setting in art().settings and emblem in art().emblems
    if not (is_known and re.fullmatch("[0-9a-f]{8}", version)):
        raise HTTPException(404)
    # A page that stays open through an upgrade asks for another version, and gets this one.
    caching = "public, max-age=31536000, immutable" if version == art().version else "no-cache"
    return Response(
        draw(setting, emblem), media_type="image/svg+xml", headers={"cache-control": caching}
    )
