"""For whoever runs the server."""

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from ageofciv.web.visitor import TheHall

router = APIRouter()


@router.get("/healthz")
async def health(hall: TheHall) -> dict[str, str]:
    await hall.storage.read(hall.store.ping)
    return {"status": "ok"}


@router.get("/metrics")
async def metrics(request: Request) -> Response:
    return Response(request.app.state.metrics.text(), media_type=CONTENT_TYPE_LATEST)
