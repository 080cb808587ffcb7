"""These routes serve the home page, the ways into a game with friends, and the pages that teach."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from ageofciv.importing.packs import load_pack
from ageofciv.server.durations import DAY
from ageofciv.server.tables.model.modes import TutorialMode
from ageofciv.solo.ladder import level_for
from ageofciv.web.http.dependencies import Context, Lists, Players, Solo
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.pages.listing import Skip, listed, own_listed

router = APIRouter()
GAMES_AT_HOME = 3


@router.get("/")
async def home(context: Context, lists: Lists, players: Players, skip: Skip = 0) -> Response:
    if skip:
        return redirect(f"/games?skip={skip}", context)
    games = await own_listed(lists.games_of(context.player_id, 0, GAMES_AT_HOME), context, lists)
    rating = (await players.profile(context.player_id)).solo_rating
    level = level_for(rating)
    return page("home.html", context, games=games, pack=load_pack(), rating=rating, level=level)


@router.get("/friends")
async def with_friends(context: Context, players: Players) -> Response:
    profile = await players.profile(context.player_id)
    return page("friends.html", context, profile=profile, pack=load_pack(), day=DAY)


@router.get("/learn")
async def learn(context: Context, solo: Solo) -> Response:
    attempts = await solo.attempts(context.player_id, [TutorialMode()])
    return page("learn.html", context, tutorial=attempts[TutorialMode()], pack=load_pack())


@router.get("/lobby")
async def lobby(context: Context, lists: Lists) -> Response:
    return page("lobby.html", context, games=await listed(lists.lobby(), context, lists.now))


@router.get("/manifest.json")
async def manifest(context: Context) -> Response:
    """Serve the manifest that lets a phone put the site on its home screen."""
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
