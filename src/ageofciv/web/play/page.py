"""One page holds a table, whether for a game, its replay or its review."""

from functools import cache, partial
from pathlib import Path

from cachetools import LRUCache
from fastapi import Response

from ageofciv.server.tables.model.table import Table
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.text.language import Language
from ageofciv.web.card_faces import icon_sprite
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.responses import page
from ageofciv.web.http.visitors import visitor_of
from ageofciv.web.play.faces import FacesFile, faces_for

_STATIC = Path(__file__).parents[1] / "static"
_faces = LRUCache[tuple[str, Language], FacesFile](10_000_000, lambda faces: len(faces.gzipped))


def json_response(body: bytes) -> Response:
    return Response(body, media_type="application/json")


async def faces_of(digest: str, context: RequestContext, packs: PackService) -> FacesFile:
    """Faces outlast their pack in memory, so that opening a table seldom waits for a turn."""
    if not (found := _faces.get(key := (digest, context.language))):
        draw = partial(faces_for, language=context.language)
        found = _faces[key] = await packs.using_in_games(digest, visitor_of(context), draw)
    return found


@cache
def _files(pattern: str) -> list[str]:
    return sorted(
        f"static/{path.relative_to(_STATIC).as_posix()}" for path in _STATIC.glob(pattern)
    )


async def table_page(
    table: Table, update: bytes, context: RequestContext, packs: PackService, script: str
) -> Response:
    return page(
        "table.html",
        context,
        table=table,
        script=script,
        icons=icon_sprite(),
        faces=(await faces_of(table.pack.digest, context, packs)).url,
        # Nothing in it may end the element that holds it.
        update=update.decode().replace("<", "\\u003c"),
        styles=_files("css/table/*.css"),
        modules=[*_files("js/table/*/*.js"), *_files("vendor/lit-html/**/*.js")],
    )
