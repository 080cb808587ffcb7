"""These routes give a server's health and metrics to its operator."""

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from ageofciv.web.http.dependencies import Monitoring

router = APIRouter()


@router.get("/healthz")
async def health(monitor: Monitoring) -> dict[str, str]:
    await monitor.check_health()
    return {"status": "ok"}


@router.get("/metrics")
async def metrics(request: Request, monitor: Monitoring) -> Response:
    text = request.app.state.metrics.text(monitor, request.app.state.limits.connected)
    return Response(text, media_type=CONTENT_TYPE_LATEST)
