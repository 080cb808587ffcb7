"""Put the application together."""

import mimetypes
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

import sqlalchemy as sa
from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from ageofciv.cards.pack import Pack
from ageofciv.tables.hall import Hall
from ageofciv.tables.keeper import Keeper
from ageofciv.tables.shelf import Shelf
from ageofciv.web import api, errors
from ageofciv.web.guard import Guard
from ageofciv.web.limits import Limits
from ageofciv.web.metrics import Metrics
from ageofciv.web.routes import (
    balance,
    editor,
    games,
    operations,
    packs,
    pages,
    player,
    replays,
    solo,
)
from ageofciv.web.site import Site


@dataclass(frozen=True)
class Settings:
    served: Sequence[Pack] = ()
    site: Site = field(default_factory=Site)
    limits: Mapping[str, int] = field(default_factory=dict)
    trusted_proxies: str = "127.0.0.1,::1"


def create_app(database: sa.Engine, settings: Settings) -> FastAPI:
    limits = Limits(settings.limits)
    hall = Hall(database, limits.most["unfinished"])

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        async with Keeper(hall).at_work():
            yield
        await hall.close()
        database.dispose()

    app = FastAPI(
        lifespan=lifespan,
        redirect_slashes=False,
        docs_url=None,  # these pages would load scripts from another site
        redoc_url=None,
        servers=[{"url": settings.site.base}],
        **api.DESCRIPTION,
    )
    app.state.hall, app.state.limits, app.state.site = hall, limits, settings.site
    app.state.shelf = Shelf(database, settings.served)
    app.state.metrics = Metrics(hall, limits)
    modules = (games, replays, solo, pages, player, operations, packs, editor, balance)
    routers = [each.router for each in modules]
    for router in routers:
        app.include_router(router, include_in_schema=False)
    for router in api.ROUTERS:
        app.include_router(router)
    mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    errors.install(app)
    paths = (getattr(route, "path", "/") for router in routers for route in router.routes)
    sections = {"api", "static", *(path.split("/")[1] for path in paths)}
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(Guard, site=settings.site, metrics=app.state.metrics, sections=sections)
    return app
