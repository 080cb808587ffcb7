"""These routes show the page for playing alone, and start the tutorial and the scenarios."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from ageofciv.server.tables.model import create
from ageofciv.server.tables.model.modes import Mode, ScenarioMode, TutorialMode
from ageofciv.solo.scenarios import scenarios
from ageofciv.web.http.dependencies import Add, Context, Solo
from ageofciv.web.http.errors import NoPage
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.pages.games.daily import DailySection
from ageofciv.web.pages.games.puzzles import PuzzleSection
from ageofciv.web.play.goals import count_label, need_text

router = APIRouter(prefix="/solo")
Replaces = Annotated[str, Form()]  # the id of an unfinished attempt that the player gives up


@router.get("")
async def solo_page(
    context: Context, solo: Solo, daily: DailySection, puzzles: PuzzleSection
) -> Response:
    attempts = await solo.attempts(context.player_id, [*map(ScenarioMode, scenarios())])
    return page(
        "solo.html",
        context,
        daily=daily,
        scenarios=[
            (name, each, attempts[ScenarioMode(name)]) for name, each in scenarios().items()
        ],
        puzzles=puzzles,
        count_label=count_label,
        need_text=need_text,
    )


@router.post("/tutorial")
async def begin_tutorial(
    context: Context, solo: Solo, add: Add, replaces: Replaces = ""
) -> Response:
    table = create.tutorial_table(context.player_id)
    return _go_to(await solo.begin(table, add, replaces), context)


@router.post("/scenarios/{name}")
async def begin_scenario(
    name: str, context: Context, solo: Solo, add: Add, replaces: Replaces = ""
) -> Response:
    table = create.scenario_table(context.player_id, _scenario(name).name)
    return _go_to(await solo.begin(table, add, replaces), context)


@router.get("/tutorial")
async def ask_about_tutorial(context: Context, solo: Solo) -> Response:
    return await _ask(TutorialMode(), "/learn", context, solo)


@router.get("/scenarios/{name}")
async def ask_about_scenario(name: str, context: Context, solo: Solo) -> Response:
    return await _ask(_scenario(name), "/solo", context, solo)


def _scenario(name: str) -> ScenarioMode:
    if name not in scenarios():
        raise NoPage
    return ScenarioMode(name)


def _go_to(table_id: str | None, context: Context) -> Response:
    """Redirect to the table or, with none, to this address, whose page asks about the unfinished attempt."""
    return redirect(f"/games/{table_id}" if table_id else context.page.removeprefix("."), context)


async def _ask(mode: Mode, otherwise: str, context: Context, solo: Solo) -> Response:
    attempts = (await solo.attempts(context.player_id, [mode]))[mode]
    if not attempts.is_running:
        return redirect(otherwise, context)
    return page("unfinished.html", context, mode=mode, table_id=attempts.table_id)
