"""A player's own pages, and the private links that carry seats to another browser.

A link keeps its secret after the `#`, which no proxy logs and no link preview sends. Using it
takes a click, so opening it changes nothing.
"""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from ageofciv.tables.model import hosting
from ageofciv.tables.model.profile import PROVISIONAL_GAMES
from ageofciv.web.http.dependencies import Context, Lists, Players, Tables
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.pages.listing import GAMES_A_PAGE, Skip, listed, paged

router = APIRouter()
Secret = Annotated[str, Form()]


@router.get("/games")
async def own_games(context: Context, lists: Lists, skip: Skip = 0) -> Response:
    games = await listed(lists.games_of(context.player_id, skip, GAMES_A_PAGE + 1), context)
    return page("games.html", context, **paged(games, skip))


@router.get("/me")
async def own_page(context: Context, lists: Lists, players: Players, skip: Skip = 0) -> Response:
    games = await listed(lists.history_of(context.player_id, skip, GAMES_A_PAGE + 1), context)
    profile = await players.profile(context.player_id)
    return page(
        "me.html",
        context,
        profile=profile,
        career=await lists.career_of(context.player_id),
        is_provisional=profile.games < PROVISIONAL_GAMES,
        changes=await players.rating_changes(context.player_id, [game.id for game in games]),
        **paged(games, skip),
    )


@router.post("/me/link")
async def new_link(context: Context, players: Players) -> Response:
    secret = await players.new_link(context.player_id)
    return page("link_made.html", context, link=f"{context.site_url}link#{secret}")


@router.get("/link")
async def link_page(context: Context) -> Response:
    return page("link.html", context, is_for_seat=False)


@router.post("/link")
async def follow_link(context: Context, players: Players, secret: Secret = "") -> Response:
    context.secret = await players.follow_link(secret, context.player_id)
    return redirect("/", context)


@router.get("/games/{table_id}/claim")
async def claim_page(table_id: str, context: Context, tables: Tables) -> Response:
    await tables.load(table_id)
    return page("link.html", context, is_for_seat=True)


@router.post("/games/{table_id}/claim")
async def claim(table_id: str, context: Context, tables: Tables, secret: Secret = "") -> Response:
    await tables.change(table_id, lambda t: hosting.claim(t, context.player_id, secret, tables.now))
    return redirect(f"/games/{table_id}", context)
