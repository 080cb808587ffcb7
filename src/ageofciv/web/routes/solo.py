"""The tutorial, the daily deal and the scenarios."""

from contextlib import suppress

from fastapi import APIRouter, Response

from ageofciv.solo import daily
from ageofciv.solo.scenarios import scenarios
from ageofciv.tables import prepared
from ageofciv.tables.errors import UnknownTable
from ageofciv.tables.hall import Hall
from ageofciv.tables.purpose import DAILY, SCENARIO, Purpose
from ageofciv.tables.solo_games import Attempts
from ageofciv.tables.table import Table
from ageofciv.web.errors import NoPage
from ageofciv.web.rendering import page, redirect
from ageofciv.web.views.banner import count_label, daily_result, need_text
from ageofciv.web.visitor import TheHall, Visitor, Who

router = APIRouter()


@router.get("/solo")
async def solo(who: Who, hall: TheHall) -> Response:
    today = Purpose(DAILY, daily.today().isoformat())
    attempts = await hall.storage.read(hall.solo.attempts, who.id, today)
    played = attempts.get(today, Attempts())
    is_done = played.latest and not played.is_running
    return page(
        "solo.html",
        who,
        day=today.name,
        daily=played,
        result=daily_result(await hall.load(played.latest), who) if is_done else "",
        scenarios=[
            (name, each, attempts.get(Purpose(SCENARIO, name), Attempts()))
            for name, each in scenarios().items()
        ],
        count_label=count_label,
        need_text=need_text,
    )


@router.post("/solo/tutorial")
async def begin_tutorial(who: Who, hall: TheHall) -> Response:
    return await _begin(hall, prepared.tutorial_table(who.id), who)


@router.post("/solo/scenarios/{name}")
async def begin_scenario(name: str, who: Who, hall: TheHall) -> Response:
    if name not in scenarios():
        raise NoPage
    return await _begin(hall, prepared.scenario_table(who.id, name), who)


@router.post("/solo/daily")
async def begin_daily(who: Who, hall: TheHall) -> Response:
    secret = await hall.storage.write(hall.solo.daily_secret)
    return await _begin(hall, prepared.daily_table(who.id, daily.today(), secret), who)


async def _begin(hall: Hall, table: Table, who: Visitor) -> Response:
    """The daily deal has one attempt. Anything else replaces an unfinished one."""
    attempts = await hall.storage.read(hall.solo.attempts, who.id, table.purpose)
    earlier = attempts.get(table.purpose, Attempts())
    if earlier.latest and table.purpose.kind == DAILY:
        return redirect(f"/games/{earlier.latest}", who)
    who.spend_table()
    if earlier.is_running:
        with suppress(UnknownTable):
            await hall.delete(earlier.latest, who.id)
    return redirect(f"/games/{(await hall.add(table)).id}", who)
