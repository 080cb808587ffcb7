"""The pages around the table."""

import asyncio
import contextlib
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from ageofciv.bots import LEVELS
from ageofciv.cards.loading import load_pack
from ageofciv.tables.errors import Refused, UnknownPack
from ageofciv.tables.shelf import Shelf
from ageofciv.tables.table import LONGEST_NAME
from ageofciv.web.new_game import NewGame
from ageofciv.web.rendering import page, redirect
from ageofciv.web.views.listing import listed
from ageofciv.web.visitor import TheHall, TheShelf, Visitor, Who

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


def _form(who: Visitor, shelf: Shelf, form: NewGame, error: str = "") -> Response:
    offered, key = shelf.offered_to(who.id), form.values.setdefault("pack", shelf.default_key)
    if key not in [each.key for each in offered]:  # someone's link to their pack
        with contextlib.suppress(UnknownPack):
            offered.append(shelf.get(key))
    choices = {"offered": offered, "levels": LEVELS, "longest": LONGEST_NAME}
    return page("new.html", who, 422 if error else 200, form=form, error=error, **choices)


@router.get("/new")
def new_game_form(who: Who, shelf: TheShelf, pack: str = "") -> Response:
    form = NewGame()
    form.values["pack"] = shelf.get(pack or shelf.default_key).key
    return _form(who, shelf, form)


@router.post("/new")
async def new_game(request: Request, who: Who, hall: TheHall, shelf: TheShelf) -> Response:
    form = NewGame.from_form(await request.form(max_files=0))
    try:
        shelved = await asyncio.to_thread(shelf.get, form.values.get("pack", shelf.default_key))
        table = await hall.create(who.id, form.game(shelved.pack), form.seats(who.id), form.pace)
    except (Refused, UnknownPack) as error:
        return await asyncio.to_thread(_form, who, shelf, form, error.text(who.tongue))
    return redirect(f"/games/{table.id}", who)


@router.get("/rules")
async def rules(who: Who) -> Response:
    return page("rules.html", who, pack=load_pack())
