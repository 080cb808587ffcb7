"""Put the application together."""

import mimetypes
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from ageofciv.reports.balance import STATIC as REPORT_STYLES
from ageofciv.server.services import Services
from ageofciv.web import api, pages, pictures
from ageofciv.web.api import operations
from ageofciv.web.http import errors
from ageofciv.web.http.limits import Limits
from ageofciv.web.http.metrics import Metrics
from ageofciv.web.http.middleware import Middleware
from ageofciv.web.http.public_url import PublicUrl
from ageofciv.web.http.spoilers import NO_SPOILERS
from ageofciv.web.play import routes as play


def create_app(
    services: AbstractAsyncContextManager[Services],
    public_url: PublicUrl,
    limits: Mapping[str, int],
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with services as app.state.services:
            yield

    app = FastAPI(
        lifespan=lifespan,
        dependencies=NO_SPOILERS,
        redirect_slashes=False,
        docs_url=None,  # these pages would load scripts from another site
        redoc_url=None,
        servers=[{"url": public_url.base}],
        **api.DESCRIPTION,
    )
    app.state.limits, app.state.metrics = Limits(limits), Metrics()
    app.state.public_url = public_url
    routers = [play.router, *pages.ROUTERS, operations.router, pictures.router]
    for router in routers:
        app.include_router(router, include_in_schema=False)
    for router in api.ROUTERS:
        app.include_router(router)
    mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain
    app.mount("/static/reports", StaticFiles(directory=REPORT_STYLES))
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    errors.install(app)
    paths = (getattr(route, "path", "/") for router in routers for route in router.routes)
    # Metrics are never under the public path, so no spelling of it gets them past a proxy.
    sections = {"api", "static", *(path.split("/")[1] for path in paths)} - {"metrics"}
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(Middleware, public_url, app.state.metrics, sections)
    return app
