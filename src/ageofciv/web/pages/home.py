"""The home page, the lobby and the rules."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from ageofciv.cards.loading import load_pack
from ageofciv.web.http.dependencies import Context, Lists, Players
from ageofciv.web.http.responses import page
from ageofciv.web.pages.listing import GAMES_A_PAGE, Skip, listed, paged

router = APIRouter()


@router.get("/")
async def home(context: Context, lists: Lists, players: Players, skip: Skip = 0) -> Response:
    games = await listed(lists.games_of(context.player_id, skip, GAMES_A_PAGE + 1), context)
    profile = await players.profile(context.player_id)
    return page("home.html", context, profile=profile, pack=load_pack(), **paged(games, skip))


@router.get("/lobby")
async def lobby(context: Context, lists: Lists) -> Response:
    return page("lobby.html", context, games=await listed(lists.lobby(), context))


@router.get("/manifest.json")
async def manifest(context: Context) -> Response:
    """What lets a phone put the site on its home screen."""
    about = context.language.say("An unofficial edition of the board game")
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
async def rules(context: Context) -> Response:
    return page("rules.html", context, pack=load_pack())
