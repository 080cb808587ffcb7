"""These routes give out tokens, and list a player's own games."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from ageofciv.server.keys import new_secret
from ageofciv.web.api.schemas import NEEDS_TOKEN, Player, TableSummary, api_router, summary
from ageofciv.web.http.dependencies import Context, Lists, Players

router = api_router("", "players")
PAGE = 50


class Token(BaseModel):
    token: str = Field(description="Keep it secret: it is the player, with its seats and rating.")


class Me(BaseModel):
    name: str
    rating: int | None
    games: int = Field(description="Rated games.")
    wins: int
    solo_rating: int | None = Field(description="Against bots. Null before a rated game.")
    solo_games: int = Field(description="Rated games against bots.")


@router.post("/players", status_code=201)
async def new_player() -> Token:
    """Become a new player."""
    return Token(token=new_secret())


@router.get("/me", dependencies=NEEDS_TOKEN)
async def me(context: Player, players: Players) -> Me:
    """Get the name that you last used at a table, and your ratings."""
    return Me.model_validate(vars(await players.profile(context.player_id)))


@router.get("/me/tables", dependencies=NEEDS_TOKEN)
async def my_tables(
    context: Player, lists: Lists, skip: Annotated[int, Query(ge=0, le=10**6)] = 0
) -> list[TableSummary]:
    """List up to 50 of your tables: those that wait for you, then unfinished ones, then the newest."""
    found = lists.games_of(context.player_id, skip, PAGE)
    return [summary(table, context) async for _, table in found if table]


@router.get("/lobby")
async def lobby(context: Context, lists: Lists) -> list[TableSummary]:
    """List the public tables that wait for players, and then public games in play."""
    return [summary(table, context) async for _, table in lists.lobby() if table]
