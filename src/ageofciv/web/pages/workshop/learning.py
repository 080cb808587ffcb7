"""This route says how far the bots are with learning a pack."""

from fastapi import APIRouter, Response

from ageofciv.web.http.dependencies import Context, Learner
from ageofciv.web.http.responses import page

router = APIRouter()


@router.get("/packs/{key}/learning")
async def note(key: str, context: Context, learner: Learner) -> Response:
    learning = await learner.status(key, context.network)
    return page("parts/learning.html", context, key=key, learning=learning)
