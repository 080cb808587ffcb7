"""These routes show and start the daily deal, on its day or later from the archive."""

from calendar import Calendar
from contextlib import suppress
from datetime import date, timedelta
from typing import Annotated, Any

from babel.dates import format_skeleton, get_day_names
from fastapi import APIRouter, Depends, Response

from ageofciv.server.errors import NoStorage
from ageofciv.solo import daily
from ageofciv.text.language import Language
from ageofciv.web.http.dependencies import Add, Context, Deals, Ranks
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.pages.games.deal_views import TOP, Views, shown

router = APIRouter(prefix="/solo")
WEEK = 7


async def _day(day: str, deals: Deals) -> date:
    return await deals.offered_day(day)


Day = Annotated[date, Depends(_day)]


def _weekdays(language: Language) -> list[str]:
    names = get_day_names("abbreviated", "stand-alone", language.code)
    return [names[n] for n in range(WEEK)]


async def _section(context: Context, deals: Deals, ranks: Ranks, views: Views) -> dict[str, Any]:
    """Return what `parts/daily.html` shows."""
    today = daily.today()
    try:
        deal = await deals.of_day(today)  # Storing it starts the work on its par.
    except NoStorage:  # The page is still of use when the disk is full.
        deal = await deals.preview_of(today)
    week = [today - timedelta(n) for n in reversed(range(WEEK))]
    return {
        "view": await views.overview(deal),
        "today": today,
        "week": await ranks.on_days(context.player_id, week),
        "weekdays": _weekdays(context.language),
        "challenges": await ranks.challenges(context.player_id),
    }


DailySection = Annotated[dict[str, Any], Depends(_section)]


@router.post("/daily")
async def begin_todays(context: Context, deals: Deals, add: Add) -> Response:
    return await begin_daily(daily.today(), context, deals, add)


@router.post("/daily/{day}")
async def begin_daily(day: Day, context: Context, deals: Deals, add: Add) -> Response:
    table_id = await deals.begin(await deals.of_day(day), context.player_id, context.network, add)
    return redirect(f"/games/{table_id}" if table_id else f"/solo/daily/{day}", context)


@router.get("/daily/{day}")
async def day_page(day: Day, context: Context, deals: Deals, views: Views) -> Response:
    view = await views.overview(await deals.preview_of(day))
    standings = view["standings"]
    clubs = [
        (club, shown(standings.board(club), len(club.members), ())) for club in standings.clubs
    ]
    board = shown(standings.board(), TOP, [standings.own])
    return page("daily.html", context, view=view, today=daily.today(), board=board, clubs=clubs)


@router.get("/daily/{day}/par")
async def par_page(day: Day, context: Context, deals: Deals, views: Views) -> Response:
    view = await views.overview(deal := await deals.preview_of(day))
    game = await deals.par_game(deal, context.network)
    if not (comparison := await views.comparison(deal, view["own"], game)):
        return redirect(f"/solo/daily/{day}", context)
    return page("par.html", context, view=view, comparison=comparison)


@router.get("/daily")
async def archive(context: Context, deals: Deals, ranks: Ranks, month: str = "") -> Response:
    today, first = daily.today(), await deals.first_day()
    start = today.replace(day=1)
    with suppress(ValueError):
        start = min(max(date.fromisoformat(f"{month}-01"), first.replace(day=1)), start)
    grid = list(Calendar().itermonthdates(start.year, start.month))
    offered = [day for day in grid if day.month == start.month and first <= day <= today]
    before, after = start - timedelta(1), (start + timedelta(31)).replace(day=1)
    return page(
        "archive.html",
        context,
        today=today,
        start=start,
        title=format_skeleton("yMMMM", start, locale=context.language.code),
        grid=grid,
        days={each.day: each for each in await ranks.on_days(context.player_id, offered)},
        weekdays=_weekdays(context.language),
        earlier=f"{before:%Y-%m}" if before >= first else "",
        later=f"{after:%Y-%m}" if after <= today else "",
        streak=await ranks.streak(context.player_id),
    )
