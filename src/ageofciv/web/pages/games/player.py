"""These pages show a player's own games and career."""

from contextlib import suppress

from fastapi import APIRouter, Response

from ageofciv.importing.packs import load_pack
from ageofciv.server.errors import TableError
from ageofciv.server.players.model import PROVISIONAL_GAMES
from ageofciv.solo import ladder
from ageofciv.web.http.dependencies import CareerBook, Context, Lists, Players, Tables
from ageofciv.web.http.responses import page
from ageofciv.web.pages.games.rating_chart import rating_chart
from ageofciv.web.pages.listing import GAMES_A_PAGE, Skip, own_listed, paged

router = APIRouter()


@router.get("/games")
async def own_games(context: Context, lists: Lists, skip: Skip = 0) -> Response:
    games = await own_listed(
        lists.games_of(context.player_id, skip, GAMES_A_PAGE + 1), context, lists
    )
    return page("games.html", context, **paged(games, skip))


@router.get("/me")
async def own_page(
    context: Context,
    lists: Lists,
    players: Players,
    careers: CareerBook,
    tables: Tables,
    skip: Skip = 0,
) -> Response:
    games = await own_listed(
        lists.history_of(context.player_id, skip, GAMES_A_PAGE + 1), context, lists
    )
    profile = await players.profile(context.player_id)
    career, history = (
        await careers.of(context.player_id),
        await players.solo_history(context.player_id),
    )
    shown = context.player_id, [game.id for game in games]
    changes, steps = await players.rating_changes(*shown), await players.solo_steps(*shown)
    civs, best_civs = load_pack().spec.civ, []
    if best := career.best:
        with suppress(TableError):
            best_civs = list(map((await tables.load(best.table_id)).pack.find, best.civs))
    return page(
        "me.html",
        context,
        profile=profile,
        career=career,
        best_civs=best_civs,
        civs=civs,
        won_with={civ for civ, tally in career.civs.items() if tally.wins} & {c.id for c in civs},
        level=ladder.level_for(profile.solo_rating),
        level_ratings=ladder.RATINGS,
        provisional_games=ladder.PROVISIONAL_GAMES,
        chart=rating_chart(history, context.language) if history else None,
        is_provisional=profile.games < PROVISIONAL_GAMES,
        changes=changes | {step.result.table_id: (step.before, step.after) for step in steps},
        **paged(games, skip),
    )
