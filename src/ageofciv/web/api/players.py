"""Tokens, and a player's own games."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from ageofciv.tables.keys import new_secret
from ageofciv.web.api.shapes import NEEDS_TOKEN, Player, TableSummary, api_router, summary
from ageofciv.web.visitor import TheHall, Who

router = api_router("", "players")
PAGE = 50


class Token(BaseModel):
    token: str = Field(description="Keep it secret: it is the player, with its seats and rating.")


class Me(BaseModel):
    name: str
    rating: int | None
    games: int = Field(description="Rated games.")
    wins: int


@router.post("/players", status_code=201)
async def new_player() -> Token:
    """Become a new player."""
    return Token(token=new_secret())


@router.get("/me", dependencies=NEEDS_TOKEN)
async def me(who: Player, hall: TheHall) -> Me:
    """Your last name at a table, and your rating."""
    return Me.model_validate(vars(await hall.storage.read(hall.players.profile, who.id)))


@router.get("/me/tables", dependencies=NEEDS_TOKEN)
async def my_tables(
    who: Player, hall: TheHall, skip: Annotated[int, Query(ge=0, le=10**6)] = 0
) -> list[TableSummary]:
    """Up to 50 of your tables: those that wait for you, then unfinished ones, then the newest."""
    found = await hall.storage.read(hall.store.games_of, who.id, skip, PAGE)
    return [summary(table, who) for table in found.values() if table]


@router.get("/lobby")
async def lobby(who: Who, hall: TheHall) -> list[TableSummary]:
    """Public tables that wait for players, then public games in play."""
    return [summary(table, who) for table in await hall.lobby()]
