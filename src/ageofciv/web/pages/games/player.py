"""These pages show a player's own games and career."""

from fastapi import APIRouter, Response

from ageofciv.server.players.model import PROVISIONAL_GAMES
from ageofciv.web.http.dependencies import Context, Lists, Players
from ageofciv.web.http.responses import page
from ageofciv.web.pages.listing import GAMES_A_PAGE, Skip, own_listed, paged

router = APIRouter()


@router.get("/games")
async def own_games(context: Context, lists: Lists, skip: Skip = 0) -> Response:
    games = await own_listed(
        lists.games_of(context.player_id, skip, GAMES_A_PAGE + 1), context, lists
    )
    return page("games.html", context, **paged(games, skip))


@router.get("/me")
async def own_page(context: Context, lists: Lists, players: Players, skip: Skip = 0) -> Response:
    games = await own_listed(
        lists.history_of(context.player_id, skip, GAMES_A_PAGE + 1), context, lists
    )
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
