"""Send the pieces of a pack, which the page draws, and lays out for paper or turns into images."""

from tempfile import TemporaryFile
from typing import IO

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from ageofciv.cards.pack import Pack
from ageofciv.web.card_faces import KINDS
from ageofciv.web.http.dependencies import Context, Packs
from ageofciv.web.http.middleware import CONTENT_POLICY
from ageofciv.web.http.visitors import visitor_of
from ageofciv.web.pages.transfers import chunks_of
from ageofciv.web.pages.workshop.printed_pieces import own_pieces, pieces_of, stamps_of
from ageofciv.web.templating import rendering

router = APIRouter()


@router.get("/packs/{key}/print")
async def print_and_play(key: str, context: Context, packs: Packs) -> Response:
    def draw(pack: Pack) -> IO[bytes]:
        """Write the page to disk, since that of a large pack takes many megabytes."""
        pieces = list(pieces_of(pack, context.language))
        stamps, own = stamps_of(pack, context.language), own_pieces(pack, context.language)
        values = {"pieces": pieces, "stamps": stamps, "own": own, "kinds": KINDS}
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
