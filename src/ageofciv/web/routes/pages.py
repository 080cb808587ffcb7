"""The pages around the table."""

import asyncio
import contextlib
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse

from ageofciv.bots import LEVELS
from ageofciv.cards.loading import load_pack
from ageofciv.tables.errors import Refused, UnknownPack
from ageofciv.tables.shelf import Shelf
from ageofciv.web.new_game import CLOCKS, FRIEND, NewGame
from ageofciv.web.rendering import page, redirect
from ageofciv.web.views.listing import clock_text, listed
from ageofciv.web.visitor import TheHall, TheShelf, Visitor, Who

router = APIRouter()
GAMES_A_PAGE = 12
Skip = Annotated[int, Query(ge=0, le=10**6)]


@router.get("/")
async def home(who: Who, hall: TheHall, skip: Skip = 0) -> Response:
    tables = await hall.storage.read(hall.store.games_of, who.id, skip, GAMES_A_PAGE + 1)
    profile = await hall.storage.read(hall.players.profile, who.id)
    games = [listed(table_id, table, who) for table_id, table in tables.items()]
    older = skip + GAMES_A_PAGE if len(games) > GAMES_A_PAGE else None
    return page(
        "home.html", who, games=games[:GAMES_A_PAGE], older=older, profile=profile, pack=load_pack()
    )


@router.get("/lobby")
async def lobby(who: Who, hall: TheHall) -> Response:
    games = [listed(table.id, table, who) for table in await hall.lobby()]
    return page("lobby.html", who, games=games)


def _form(who: Visitor, shelf: Shelf, form: NewGame, error: str = "") -> Response:
    offered, key = shelf.offered_to(who.id), form.values.setdefault("pack", shelf.default_key)
    if key not in [each.key for each in offered]:  # someone's link to their pack
        with contextlib.suppress(UnknownPack):
            offered.append(shelf.get(key))
    clocks = {seconds: clock_text(seconds, who.language) for seconds in CLOCKS}
    choices = {"offered": offered, "levels": LEVELS, "clocks": clocks}
    return page("new.html", who, 422 if error else 200, form=form, error=error, **choices)


@router.get("/new")
def new_game_form(
    who: Who, hall: TheHall, shelf: TheShelf, pack: str = "", public: bool = False
) -> Response:
    form = NewGame()
    form.values["pack"] = shelf.get(pack or shelf.default_key).key
    form.values["name0"] = hall.players.profile(who.id).name
    if public:
        form.values |= {f"seat{n}": FRIEND for n in (1, 2, 3)}
        form.values |= {"listed": "on", "start": "random", "clock": "120"}
    return _form(who, shelf, form)


@router.post("/new")
async def new_game(request: Request, who: Who, hall: TheHall, shelf: TheShelf) -> Response:
    form = NewGame.from_form(await request.form(max_files=0))
    try:
        shelved = await hall.storage.read(shelf.get, form.values.get("pack", shelf.default_key))
        profile = await hall.storage.read(hall.players.profile, who.id)
        table = form.table(who.id, profile.rating, shelved.pack)
        who.spend_table()
        await hall.add(table)
    except (Refused, UnknownPack) as error:
        return await asyncio.to_thread(_form, who, shelf, form, error.text(who.language))
    await hall.remember_name(table, who.id)
    return redirect(f"/games/{table.id}", who)


@router.get("/manifest.json")
async def manifest(who: Who) -> Response:
    """What lets a phone put the site on its home screen."""
    about = who.language.say("An unofficial edition of the board game")
    icons = [
        {"src": f"static/art/app-{n}.png", "sizes": f"{n}x{n}", "purpose": "any maskable"}
        for n in (192, 512)
    ]
    app = {
        "name": "ageofciv",
        "description": f"{about}: Age of Civilization",
        "start_url": "./",
        "display": "standalone",
        "background_color": "#ead9b5",
        "theme_color": "#38281a",
        "icons": icons,
    }
    return JSONResponse(app, media_type="application/manifest+json")


@router.get("/rules")
async def rules(who: Who) -> Response:
    return page("rules.html", who, pack=load_pack())
