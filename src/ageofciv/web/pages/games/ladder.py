"""Play deals a game against the level that suits the player."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from ageofciv.server.tables.model.stake import IDLE_DAYS
from ageofciv.web.http.dependencies import Add, Context, Ladder, Lists, Packs
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.pages.listing import listed

router = APIRouter()


@router.get("/play")
async def unfinished(context: Context, ladder: Ladder, lists: Lists) -> Response:
    """Ask what becomes of the player's unfinished rated game."""
    if not (table := await ladder.at_stake(context.player_id)):
        return redirect("/", context)
    games = await listed(lists.these([table.id]), context, lists.now)
    return page("at_stake.html", context, table_id=table.id, games=games, days=IDLE_DAYS)


@router.post("/play")
async def play(
    context: Context, ladder: Ladder, packs: Packs, add: Add, resigns: Annotated[str, Form()] = ""
) -> Response:
    """Deal, once the player has no rated game left but the one that they agree to resign."""
    player_id = context.player_id
    if (table := await ladder.at_stake(player_id)) and table.id == resigns:
        await ladder.resign(table.id, player_id)
        table = await ladder.at_stake(player_id)
    if table:
        return redirect("/play", context)
    pack = await packs.get(packs.default_key, context.network)
    return redirect(f"/games/{(await ladder.deal(player_id, pack, add)).id}", context)
