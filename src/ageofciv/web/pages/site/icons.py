"""Serve the site's icon at the addresses that browsers try when no page has named one.

They do so for whatever is not HTML, such as a picture or an answer of the API.
"""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse

router = APIRouter()
ICON = Path(__file__).parents[2] / "static" / "art" / "app-192.png"


@router.get("/favicon.ico")
@router.get("/apple-touch-icon-{size}.png")
@router.get("/apple-touch-icon-precomposed.png")
@router.get("/apple-touch-icon.png")
async def icon() -> FileResponse:
    return FileResponse(ICON, headers={"Cache-Control": "max-age=86400"})
