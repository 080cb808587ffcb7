"""This route serves a card's own picture."""

from typing import Annotated

from fastapi import APIRouter, Path, Response

from ageofciv.web.http.dependencies import Context, Pictures
from ageofciv.web.http.responses import redirect
from ageofciv.web.pictures import scene_url

router = APIRouter()
Word = Annotated[str, Path(pattern="^[a-z0-9-]{1,64}$")]


@router.get("/own-pictures/{picture_id}/{setting}/{emblem}")
async def own_picture(
    picture_id: Word, setting: Word, emblem: Word, context: Context, pictures: Pictures
) -> Response:
    if (webp := await pictures.get(picture_id)) is None:
        return redirect(scene_url(setting, emblem), context)
    caching = {"cache-control": "public, max-age=31536000, immutable"}
    return Response(webp, media_type="image/webp", headers=caching)
