"""The pages around the table."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from ageofciv.bots import LEVELS
from ageofciv.cards.loading import load_pack
from ageofciv.tables.errors import Refused
from ageofciv.tables.table import LONGEST_NAME
from ageofciv.web.new_game import NewGame
from ageofciv.web.rendering import page, redirect
from ageofciv.web.views.listing import listed
from ageofciv.web.visitor import TheHall, Visitor, Who

router = APIRouter()
GAMES_A_PAGE = 12


@router.get("/healthz")
async def health(hall: TheHall) -> dict[str, str]:
    await asyncio.to_thread(hall.store.ping)
    return {"status": "ok"}


@router.get("/")
async def home(
    who: Who, hall: TheHall, skip: Annotated[int, Query(ge=0, le=10**6)] = 0
) -> Response:
    tables = await hall.hosted_by(who.id, skip, GAMES_A_PAGE + 1)
    games = [listed(table_id, table, who) for table_id, table in tables.items()]
    older = skip + GAMES_A_PAGE if len(games) > GAMES_A_PAGE else None
    return page("home.html", who, games=games[:GAMES_A_PAGE], older=older, pack=load_pack())


def _form(who: Visitor, form: NewGame, error: str = "") -> Response:
    status = 422 if error else 200
    return page(
        "new.html", who, status, form=form, error=error, levels=LEVELS, longest=LONGEST_NAME
    )


@router.get("/new")
async def new_game_form(who: Who) -> Response:
    return _form(who, NewGame())


@router.post("/new")
async def new_game(request: Request, who: Who, hall: TheHall) -> Response:
    form = NewGame.from_form(await request.form())
    try:
        table = await hall.create(who.id, form.game(), form.seats(who.id), form.pace)
    except Refused as error:
        return _form(who, form, error.text(who.tongue))
    return redirect(f"/games/{table.id}", who)


@router.get("/rules")
async def rules(who: Who) -> Response:
    return page("rules.html", who, pack=load_pack())


@router.get("/cards")
async def gallery(who: Who) -> Response:
    return page("gallery.html", who, pack=load_pack())
