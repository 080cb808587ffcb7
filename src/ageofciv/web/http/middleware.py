"""Check every request, and put headers on every response."""

import time
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ageofciv.importing import pictures
from ageofciv.importing.folders import MAX_ZIP_BYTES
from ageofciv.importing.text_files import MAX_RECORD
from ageofciv.server.errors import TableError
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.errors import FromAnotherSite, TooLarge, refusal
from ageofciv.web.http.metrics import Metrics
from ageofciv.web.http.public_url import PublicUrl

MAX_BODY_BYTES, MAX_REPLAY_BYTES, MAX_EDIT_BYTES = 16_000, 200_000, 1_000_000
CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; worker-src 'self'; base-uri 'self'; "
    "manifest-src 'self'; form-action 'self'; frame-ancestors 'none'"
)
HEADERS = [
    (b"content-security-policy", CONTENT_POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


def _largest_body(scope: Scope) -> int:
    path = scope["path"]
    if path.startswith("/packs/") and path.endswith("/edit"):
        return MAX_EDIT_BYTES
    if not Headers(scope=scope).get("content-type", "").lower().startswith("multipart/form-data"):
        return MAX_BODY_BYTES
    if path.startswith("/packs/") and path.endswith("/picture"):
        return MAX_BODY_BYTES + pictures.MAX_FILE_BYTES
    if path.startswith("/packs/") and path.endswith("/balance/replay"):
        return MAX_REPLAY_BYTES
    return MAX_BODY_BYTES + {"/packs": MAX_ZIP_BYTES, "/records": MAX_RECORD}.get(path, 0)


class Middleware:
    def __init__(
        self, app: ASGIApp, public_url: PublicUrl, metrics: Metrics, sections: set[str]
    ) -> None:
        """`sections` are the first segments of the routes' paths."""
        self._app = app
        self._public_url = public_url
        self._metrics = metrics
        self._sections = sections

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        if scope.get("method") == "HEAD":  # the server leaves the body out by its own scope
            scope = {**scope, "method": "GET"}
        try:
            await self._handle(scope, receive, send)
        finally:
            scope.pop("context", None)  # it refers to the scope, and a cycle is freed late

    async def _handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["path"] = self._own_path(scope["path"])
        began, received = time.monotonic(), 0
        limit = _largest_body(scope)

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = {name for name, _ in message["headers"]}
                message["headers"] = [*message["headers"], *(h for h in HEADERS if h[0] not in own)]
                route = getattr(scope.get("route"), "path", "other")
                self._metrics.answered(route, message["status"], time.monotonic() - began)
            await send(message)

        try:
            self._check(HTTPConnection(scope), limit)
        except TableError as error:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                await (await refusal(Request(scope), error))(scope, receive, send_with_headers)
            return
        if scope["type"] == "websocket":
            await self._app(scope, receive, send)
        else:
            await self._app(scope, receive_within_limit, send_with_headers)

    def _own_path(self, path: str) -> str:
        """Return the path without the site's sub-path, which a proxy may have passed on or stripped."""
        base = self._public_url.base
        if f"{path}/".startswith(base) and path[len(base) :].partition("/")[0] in self._sections:
            path = "/" + path[len(base) :]
        return path.rstrip("/") or "/"

    def _check(self, connection: HTTPConnection, largest: int) -> None:
        scope = connection.scope
        is_read = scope.get("method") == "GET"
        if is_read and scope["path"].startswith(("/static/", "/pictures/", "/healthz", "/metrics")):
            return
        if not is_read and self._is_from_another_site(connection):
            raise FromAnotherSite
        size = connection.headers.get("content-length", "")
        if size.isdecimal() and int(size[:12]) > largest:
            raise TooLarge
        context = RequestContext.of(connection)
        context.spend("requests")
        if not is_read and scope["type"] == "http":
            context.spend("changes")

    def _is_from_another_site(self, connection: HTTPConnection) -> bool:
        origin = connection.headers.get("origin")
        if origin is None:  # a program, unless the browser says otherwise
            return connection.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        try:
            is_own_host = urlsplit(origin).netloc == connection.headers.get("host")
        except ValueError:
            return True
        return not (is_own_host or (self._public_url.origin and origin == self._public_url.origin))
