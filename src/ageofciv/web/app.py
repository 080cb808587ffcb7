"""Put the application together."""

import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import sqlalchemy as sa
from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from ageofciv.cards.pack import Pack
from ageofciv.tables.hall import Hall
from ageofciv.tables.shelf import Shelf
from ageofciv.tables.store import Store
from ageofciv.web import errors
from ageofciv.web.guard import Guard
from ageofciv.web.routes import editor, games, live, packs, pages


def create_app(database: sa.Engine, served: Sequence[Pack] = ()) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        hall = app.state.hall = Hall(Store(database))
        await hall.open()
        yield
        await hall.close()
        database.dispose()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.shelf = Shelf(database, served)
    for module in (pages, games, live, packs, editor):
        app.include_router(module.router)
    mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    errors.install(app)
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(Guard)
    return app
