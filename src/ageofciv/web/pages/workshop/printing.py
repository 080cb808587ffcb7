"""Draw the pieces of a pack, which the page lays out for paper or turns into images."""

import hashlib
from tempfile import TemporaryFile
from typing import IO

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from ageofciv.cards.editions import base_of, changed_cards
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CardSpec
from ageofciv.web.card_faces import KINDS, icon_key
from ageofciv.web.http.dependencies import Context, Packs
from ageofciv.web.http.middleware import CONTENT_POLICY
from ageofciv.web.http.visitors import visitor_of
from ageofciv.web.pages.transfers import chunks_of
from ageofciv.web.templating import rendering

router = APIRouter()


def _stamp(*cards: CardSpec) -> str:
    """Hash these cards, so that a browser knows what has changed since it last printed."""
    return hashlib.sha256(
        "".join(c.model_dump_json(exclude_defaults=True) for c in cards).encode()
    ).hexdigest()[:8]


@router.get("/packs/{key}/print")
async def print_and_play(key: str, context: Context, packs: Packs) -> Response:
    def draw(pack: Pack) -> IO[bytes]:
        """Write the page to disk, since that of a large pack takes many megabytes."""
        own, legend = set(changed_cards(base_of(pack), pack)), icon_key(context.language)
        values = {"own": own, "stamp": _stamp, "kinds": KINDS, "legend": legend, "is_printed": True}
        file = TemporaryFile()  # noqa: SIM115 - the response closes it
        parts = rendering(
            "print.html", context.language, context=context, pack=pack, key=key, **values
        )
        file.writelines(part.encode() for part in parts)
        return file

    html = chunks_of(await packs.using(key, visitor_of(context), draw))
    response = StreamingResponse(html, 200, {"Cache-Control": "no-store"}, "text/html")
    # A piece becomes an image by way of an SVG, which the page makes.
    response.headers["content-security-policy"] = CONTENT_POLICY.replace("img-src", "img-src data:")
    return context.remember(response)
