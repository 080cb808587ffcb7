"""Where a card's picture is."""

import re
import zlib

from fastapi import APIRouter, HTTPException, Response

from ageofciv.cards.schema import CardSpec, CivSpec, TechSpec
from ageofciv.web.pictures.art import art
from ageofciv.web.pictures.drawing import draw

router = APIRouter()


def picture_url(card: CardSpec) -> str:
    """Relative to the site's base. With no known emblem, the card's id picks a seal."""
    setting, emblem = card.section, card.emblem
    if isinstance(card, CivSpec) and card.region:
        setting = card.region
    elif isinstance(card, TechSpec):
        setting = f"column-{card.column}"
    if emblem not in art().emblems:
        seals = [name for name in art().emblems if name.startswith("seal-")]
        emblem = seals[zlib.crc32(card.id.encode()) % len(seals)]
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
