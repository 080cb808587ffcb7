"""Make pages and redirects, which also renew the player's cookie."""

from typing import Any

from starlette.responses import HTMLResponse, RedirectResponse, Response

from ageofciv.web.http.context import RequestContext
from ageofciv.web.templating import render


def page(template: str, context: RequestContext, /, status: int = 200, **values: Any) -> Response:
    html = render(template, context.language, context=context, **values)
    # Never stored, so that the back button cannot show an old table.
    return context.remember(HTMLResponse(html, status, {"Cache-Control": "no-store"}))


def redirect(path: str, context: RequestContext) -> Response:
    return context.remember(RedirectResponse(context.public_url.base + path.lstrip("/"), 303))
