"""One page holds a table, whether for a game, its replay or its review."""

from functools import partial

from cachetools import LRUCache
from fastapi import Response

from ageofciv.server.tables.model.table import Table
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.text.language import Language
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.responses import page
from ageofciv.web.http.visitors import visitor_of
from ageofciv.web.play.faces import FacesFile, faces_for
from ageofciv.web.templating import DRAWING, static_files

_faces = LRUCache[tuple[str, Language], FacesFile](10_000_000, lambda faces: len(faces.gzipped))


def json_response(body: bytes) -> Response:
    return Response(body, media_type="application/json")


async def faces_of(digest: str, context: RequestContext, packs: PackService) -> FacesFile:
    """Faces outlast their pack in memory, so that opening a table seldom waits for a turn."""
    if not (found := _faces.get(key := (digest, context.language))):
        draw = partial(faces_for, language=context.language)
        found = _faces[key] = await packs.using_in_games(digest, visitor_of(context), draw)
    return found


async def table_page(
    table: Table, update: bytes, context: RequestContext, packs: PackService, script: str
) -> Response:
    return page(
        "table.html",
        context,
        table=table,
        script=script,
        faces=(await faces_of(table.pack.digest, context, packs)).url,
        # Nothing in it may end the element that holds it.
        update=update.decode().replace("<", "\\u003c"),
        styles=static_files("css/table/*.css"),
        modules=static_files("js/table/*/*.js", *DRAWING),
    )
