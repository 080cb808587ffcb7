"""Turn every refusal into a clear message, as a page for a browser or as JSON for a script."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, Response

from ageofciv.cards.faults import Fault, PackError, clip, fault
from ageofciv.server.errors import NoStorage, NotAllowed, TableError, Unavailable, UnplayedDeal
from ageofciv.text.faults import fault_text
from ageofciv.text.language import ENGLISH, N_
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.limits import TooMany
from ageofciv.web.http.responses import page

STATUSES = {
    "no_token": 401,
    "not_allowed": 403,
    "unplayed_deal": 403,
    "not_found": 404,
    "stale": 409,
    "damaged": 410,
    "too_large": 413,
    "too_many": 429,
    "no_storage": 503,
    "unavailable": 503,
}
_NOT_UNDERSTOOD = N_("The request was not understood: {cause}")


class NoToken(TableError):
    code = "no_token"
    message = N_(
        "The request does not say whose it is. A browser must allow cookies, and a program must "
        "send its token."
    )


class NoPage(TableError):
    code = "not_found"
    message = N_("There is no page at this address.")


class FromAnotherSite(NotAllowed):
    message = N_("The request came from another site, so it was refused.")


class TooLarge(TableError):
    code = "too_large"
    message = N_(
        "The request is too large. The limit is 16 kB, 1 MB for an edit, 8 MB for a record, "
        "10 MB for a picture, or 40 MB for a pack with its pictures."
    )


def install(app: FastAPI) -> None:
    app.exception_handler(TableError)(refusal)
    app.exception_handler(PackError)(_pack_error)
    app.exception_handler(HTTPException)(_http_error)
    app.exception_handler(RequestValidationError)(_bad_request)
    # A page that is left while it sends an edit is no fault of the server's, and nobody hears this.
    app.exception_handler(ClientDisconnect)(lambda *_: Response(status_code=400))


def body_of(error: TableError, context: RequestContext) -> dict[str, str]:
    return {"error": error.text(context.language), "code": error.code}


async def refusal(request: Request, error: TableError, status: int | None = None) -> Response:
    context, status = RequestContext.of(request), status or STATUSES.get(error.code, 422)
    if context.wants_page and isinstance(error, UnplayedDeal) and request.method == "GET":
        back = context.page + context.query_with().rstrip("?")
        response = page("unplayed.html", context, status, error=error, back=back)
    elif context.wants_page:
        response = page("error.html", context, status, message=error.text(context.language))
        # Another site's request comes without the cookie, and a new one would replace it.
        del response.headers["set-cookie"]
    else:
        response = JSONResponse(body_of(error, context), status)
    if isinstance(error, TooMany | NoStorage | Unavailable):
        response.headers["Retry-After"] = str(getattr(error, "retry_after", 1))
    if isinstance(error, NoToken):
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


async def _pack_error(request: Request, error: PackError) -> Response:
    cause = fault_text(error.faults[0], RequestContext.of(request).language)
    return await refusal(request, TableError(_NOT_UNDERSTOOD, cause=cause))


async def _http_error(request: Request, error: HTTPException) -> Response:
    known = {404: NoPage(), 413: TooLarge()}.get(error.status_code)
    plainly = fault("its form is not the one that this address takes")
    why = known or _not_understood(request, error.detail, plainly)
    return await refusal(request, why, error.status_code)


async def _bad_request(request: Request, error: RequestValidationError) -> Response:
    found = [
        (clip(".".join(map(str, each["loc"][1:] or each["loc"]))), each["msg"])
        for each in error.errors()[:5]
    ]
    detail = "; ".join(f"{field}: {message}" for field, message in found)
    plainly = fault("check {fields}", fields=", ".join(field for field, _ in found))
    return await refusal(request, _not_understood(request, detail, plainly))


def _not_understood(request: Request, detail: str, plainly: Fault) -> TableError:
    """Choose the cause to tell. A library's `detail` says more, but only in English."""
    is_english = RequestContext.of(request).language is ENGLISH
    return TableError(_NOT_UNDERSTOOD, cause=detail if is_english else plainly)
