"""Prototypes: the pieces of a pack, which the page lays out for paper or turns into images."""

import hashlib

from fastapi import APIRouter, Response

from ageofciv.cards.editing import changed_cards
from ageofciv.cards.editions import base_of
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CardSpec
from ageofciv.web.card_faces import KINDS, icon_key
from ageofciv.web.http.dependencies import Context, Packs
from ageofciv.web.http.middleware import CONTENT_POLICY
from ageofciv.web.http.responses import page

router = APIRouter()


def _stamp(*cards: CardSpec) -> str:
    """By which a browser knows what has changed since it last printed."""
    return hashlib.sha256(
        "".join(c.model_dump_json(exclude_defaults=True) for c in cards).encode()
    ).hexdigest()[:8]


@router.get("/packs/{key}/print")
async def print_and_play(key: str, context: Context, packs: Packs) -> Response:
    def draw(pack: Pack) -> Response:
        own, legend = set(changed_cards(base_of(pack), pack)), icon_key(context.language)
        values = {"own": own, "stamp": _stamp, "kinds": KINDS, "legend": legend}
        return page("print.html", context, 200, pack=pack, key=key, is_printed=True, **values)

    response = await packs.using(key, context.network, draw)
    # A piece becomes an image by way of an SVG, which the page makes.
    response.headers["content-security-policy"] = CONTENT_POLICY.replace("img-src", "img-src data:")
    return response
