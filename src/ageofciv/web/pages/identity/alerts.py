"""Give a browser the service worker and the key that alerts need, and take its subscription."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from ageofciv.server.alerts.model.subscriptions import Subscription
from ageofciv.web.api.schemas import Player
from ageofciv.web.http.dependencies import Alerts

router = APIRouter()
WORKER = Path(__file__).parents[2] / "static" / "js" / "notifier.js"
Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_=-]{20,90}$")]


class Keys(BaseModel):
    p256dh: Key
    auth: Key


class PushSubscription(BaseModel):
    endpoint: str
    keys: Keys


@router.get("/notifier.js")
async def service_worker() -> Response:
    """Serve the service worker from the top of the site, since its scope is its folder."""
    return FileResponse(WORKER, media_type="text/javascript")


@router.get("/me/alerts")
async def subscription(context: Player, alerts: Alerts) -> dict[str, str | None]:
    own, stopped = await alerts.subscription(context.key)
    return {
        "key": await alerts.public_key(),
        "endpoint": own.endpoint if own else None,
        "language": own.language if own else None,
        "stopped": stopped or None,
    }


@router.post("/me/alerts")
async def subscribe(body: PushSubscription, context: Player, alerts: Alerts) -> dict[str, str]:
    wanted = Subscription(body.endpoint, body.keys.p256dh, body.keys.auth, context.language.code)
    await alerts.subscribe(context.device, wanted)
    return {}


@router.delete("/me/alerts")
async def unsubscribe(context: Player, alerts: Alerts) -> dict[str, str]:
    await alerts.unsubscribe(context.key)
    return {}
