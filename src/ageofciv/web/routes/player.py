"""A player's own page, and the private links that carry seats to another browser.

A link keeps its secret after the `#`, which no proxy logs and no link preview sends. Using it
takes a click, so opening it changes nothing.
"""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from ageofciv.tables import seating
from ageofciv.tables.ratings import PROVISIONAL_GAMES
from ageofciv.web.rendering import page, redirect
from ageofciv.web.routes.pages import GAMES_A_PAGE, Skip
from ageofciv.web.views.listing import listed
from ageofciv.web.visitor import TheHall, Who

router = APIRouter()
Secret = Annotated[str, Form()]


@router.get("/me")
async def own_page(who: Who, hall: TheHall, skip: Skip = 0) -> Response:
    read = hall.storage.read
    tables = await read(hall.store.history_of, who.id, skip, GAMES_A_PAGE + 1)
    games = [listed(table_id, table, who) for table_id, table in tables.items()]
    profile = await read(hall.players.profile, who.id)
    return page(
        "me.html",
        who,
        profile=profile,
        is_provisional=profile.games < PROVISIONAL_GAMES,
        games=games[:GAMES_A_PAGE],
        older=skip + GAMES_A_PAGE if len(games) > GAMES_A_PAGE else None,
        changes=await read(hall.players.rating_changes, who.id, list(tables)),
    )


@router.post("/me/link")
async def new_link(who: Who, hall: TheHall) -> Response:
    secret = await hall.storage.write(hall.players.new_link, who.id)
    link = f"{who.site_url}link#{secret}"
    return page("link_made.html", who, link=link)


@router.get("/link")
async def link_page(who: Who) -> Response:
    return page("link.html", who, is_for_seat=False)


@router.post("/link")
async def follow_link(who: Who, hall: TheHall, secret: Secret = "") -> Response:
    who.secret = await hall.follow_link(secret, who.id)
    return redirect("/", who)


@router.get("/games/{table_id}/claim")
async def claim_page(table_id: str, who: Who, hall: TheHall) -> Response:
    await hall.load(table_id)
    return page("link.html", who, is_for_seat=True)


@router.post("/games/{table_id}/claim")
async def claim(table_id: str, who: Who, hall: TheHall, secret: Secret = "") -> Response:
    await hall.change(table_id, lambda table: seating.claim(table, who.id, secret, hall.pulse.now))
    return redirect(f"/games/{table_id}", who)
