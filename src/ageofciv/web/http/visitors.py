"""Find the visitor whose turn a request's costly work takes, and provide the worker for files."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from ageofciv.server.jobs.fair_queue import Visitor
from ageofciv.server.jobs.worker_pool import FileWorker
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.dependencies import service


def visitor_of(context: RequestContext) -> Visitor:
    """Return who is asking. All requests from one address that have no identity count as one visitor."""
    return Visitor(context.network, "" if context.is_new else context.player_id)


def paying_for_analysis(context: RequestContext) -> Visitor:
    context.spend("analyses")
    return visitor_of(context)


async def _files(connection: HTTPConnection) -> FileWorker:
    return service(connection, FileWorker)


Files = Annotated[FileWorker, Depends(_files)]
