"""The tutorial, the daily deal and the scenarios."""

from fastapi import APIRouter, Response

from ageofciv.solo import daily
from ageofciv.solo.scenarios import scenarios
from ageofciv.tables.model import create
from ageofciv.tables.model.modes import DailyMode, ScenarioMode
from ageofciv.web.http.dependencies import Add, Context, Solo, Tables
from ageofciv.web.http.errors import NoPage
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.play.banner import count_label, daily_result, need_text

router = APIRouter(prefix="/solo")


@router.get("")
async def solo_page(context: Context, solo: Solo, tables: Tables) -> Response:
    today = DailyMode(daily.today().isoformat())
    attempts = await solo.attempts(context.player_id, [today, *map(ScenarioMode, scenarios())])
    played = attempts[today]
    is_done = played.table_id and not played.is_running
    return page(
        "solo.html",
        context,
        day=today.name,
        daily=played,
        result=daily_result(await tables.load(played.table_id), context) if is_done else "",
        scenarios=[
            (name, each, attempts[ScenarioMode(name)]) for name, each in scenarios().items()
        ],
        count_label=count_label,
        need_text=need_text,
    )


@router.post("/tutorial")
async def begin_tutorial(context: Context, solo: Solo, add: Add) -> Response:
    table = create.tutorial_table(context.player_id)
    return redirect(f"/games/{await solo.begin(table, add)}", context)


@router.post("/scenarios/{name}")
async def begin_scenario(name: str, context: Context, solo: Solo, add: Add) -> Response:
    if name not in scenarios():
        raise NoPage
    table = create.scenario_table(context.player_id, name)
    return redirect(f"/games/{await solo.begin(table, add)}", context)


@router.post("/daily")
async def begin_daily(context: Context, solo: Solo, add: Add) -> Response:
    table = await solo.daily_table(context.player_id)
    return redirect(f"/games/{await solo.begin(table, add)}", context)
