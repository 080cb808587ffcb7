"""Every refusal as a clear message: a page for a browser, JSON for a script."""

import logging

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import SQLAlchemyError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from ageofciv.cards.faults import PackError
from ageofciv.tables.errors import (
    DamagedTable,
    NotAllowed,
    Stale,
    TableError,
    UnknownPack,
    UnknownTable,
)
from ageofciv.text.faults import fault_text
from ageofciv.text.language import later
from ageofciv.web.rendering import page
from ageofciv.web.visitor import Visitor

logger = logging.getLogger(__name__)
_STATUSES = {UnknownTable: 404, UnknownPack: 404, NotAllowed: 403, Stale: 409, DamagedTable: 410}
_HTTP = {
    403: later("The request came from another site, so it was refused."),
    404: later("There is no page at this address."),
    413: later("The request is too large. A pack’s file may be up to 4 MB."),
}


def install(app: FastAPI) -> None:
    app.exception_handler(TableError)(_table_error)
    app.exception_handler(PackError)(_pack_error)
    app.exception_handler(HTTPException)(http_error)
    app.exception_handler(RequestValidationError)(_bad_request)
    app.exception_handler(SQLAlchemyError)(_database_error)


def _refuse(request: Request, status: int, error: TableError) -> Response:
    who = Visitor(request)
    message = error.text(who.tongue)
    if "text/html" in request.headers.get("accept", ""):
        return page("error.html", who, status, message=message)
    return JSONResponse({"error": message}, status)


def _table_error(request: Request, error: TableError) -> Response:
    return _refuse(request, _STATUSES.get(type(error), 422), error)


def _pack_error(request: Request, error: PackError) -> Response:
    cause = fault_text(error.faults[0], Visitor(request).tongue)
    return http_error(request, HTTPException(422, cause))


def http_error(request: Request, error: HTTPException) -> Response:
    message = _HTTP.get(error.status_code, later("The request was not understood: {cause}"))
    return _refuse(request, error.status_code, TableError(message, cause=error.detail))


def _bad_request(request: Request, error: RequestValidationError) -> Response:
    cause = "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors()[:5])
    return http_error(request, HTTPException(422, cause))


def _database_error(request: Request, error: SQLAlchemyError) -> Response:
    logger.error("The database failed: %s", getattr(error, "orig", error))
    message = later("The server cannot reach its storage, so nothing was changed. Try again.")
    return _refuse(request, 503, TableError(message))
