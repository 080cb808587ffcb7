"""Checks on every request, and headers on every response."""

from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ageofciv.cards.reading import MAX_BYTES
from ageofciv.web.errors import http_error

LARGEST_BODY = 16_000
LARGEST_PACK_BODY = MAX_BYTES + LARGEST_BODY
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def _is_from_another_site(connection: HTTPConnection) -> bool:
    origin = connection.headers.get("origin")
    try:
        return origin is not None and urlsplit(origin).netloc != connection.headers.get("host")
    except ValueError:
        return True


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        received = 0
        limit = LARGEST_PACK_BODY if scope["path"].startswith("/packs") else LARGEST_BODY

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        is_read = scope.get("method") in ("GET", "HEAD")
        if is_read or not _is_from_another_site(HTTPConnection(scope)):
            await self._app(scope, receive_within_limit, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            response = http_error(Request(scope), HTTPException(403))
            await response(scope, receive, send_with_headers)
