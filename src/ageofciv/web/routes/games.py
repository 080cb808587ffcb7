"""A table's page, its moves and its updates. For everything else the page uses the API."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Response, WebSocket
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, Field

from ageofciv.game.game import state_of
from ageofciv.tables.purpose import RECORD
from ageofciv.tables.table import PACES, Table
from ageofciv.tables.trial import Trial
from ageofciv.web.api.shapes import RequestId
from ageofciv.web.api.tables import record
from ageofciv.web.new_game import checked
from ageofciv.web.page_line import PageLine
from ageofciv.web.painter import painter_for
from ageofciv.web.rendering import page, redirect, render
from ageofciv.web.stream import stream
from ageofciv.web.update import Update, seconds_left
from ageofciv.web.views.board import board_of
from ageofciv.web.views.menu import Menu
from ageofciv.web.views.plans import told_plan
from ageofciv.web.visitor import TheHall, Who

router = APIRouter(prefix="/games/{table_id}")


class Change(BaseModel):
    version: int  # of the table that the player saw
    request: RequestId  # the same on a retry


class MoveChange(Change):
    move: str


class PaceChange(BaseModel):
    pace: str


class Tried(BaseModel):
    moves: Annotated[list[str], Field(max_length=40)]


@router.post("/moves")
async def play(table_id: str, change: MoveChange, who: Who, hall: TheHall) -> Response:
    table = await hall.play(table_id, who.id, change.version, change.request, change.move)
    return JSONResponse(Update(hall, table, who).whole())


@router.post("/undo")
async def undo(table_id: str, change: Change, who: Who, hall: TheHall) -> Response:
    table = await hall.play(table_id, who.id, change.version, change.request, None)
    return JSONResponse(Update(hall, table, who).whole())


@router.get("")
async def table_page(table_id: str, who: Who, hall: TheHall) -> Response:
    table = await hall.load(table_id)
    if table.purpose.kind == RECORD:
        return redirect(f"/games/{table.id}/replay", who)
    update = Update(hall, table, who).whole()
    name = "" if table.has_begun else (await hall.storage.read(hall.players.profile, who.id)).name
    return page(
        "table.html",
        who,
        table=table,
        details=painter_for(table.pack, who.language).draw(("board.details",)),
        name=name,
        html=update.pop("html"),
        update=update,
    )


@router.get("/update")
async def poll(
    table_id: str, who: Who, hall: TheHall, known: int = -1, revision: int = -1
) -> Response:
    """In brief if the page has this `revision` already, or its position is the `known` one."""
    hall.rooms.enter(table_id, who.id)
    table = await hall.load(table_id)
    if table.revision == revision or table.version == known:
        clock = seconds_left(hall, table.deadline)
        return JSONResponse({"version": table.version, "revision": table.revision, "clock": clock})
    return JSONResponse(Update(hall, table, who).whole())


@router.websocket("/live")
async def live(socket: WebSocket, table_id: str) -> None:
    line = PageLine(socket, table_id)
    await stream(socket, table_id, line.describe, line.answer)


@router.post("/trial")
async def try_out(table_id: str, tried: Tried, who: Who, hall: TheHall) -> Response:
    table = await hall.load(table_id)
    trial = Trial(table, who.id, tried.moves)
    dropped = trial.refusal.text(who.language) if trial.refusal else ""
    update = Update(hall, table, who, trial).whole()
    return JSONResponse({**update, "tried": trial.moves, "dropped": dropped})


@router.get("/players/{seat}")
async def player_board(table_id: str, seat: int, who: Who, hall: TheHall) -> Response:
    return HTMLResponse(board_of(await hall.load(table_id), who, seat))


@router.get("/hint")
async def hint(table_id: str, who: Who, hall: TheHall) -> Response:
    table = await hall.load(table_id)
    plans = await hall.coach.hints(table, who.id, who.spend_analysis())
    told = [told_plan(table.pack, state_of(table.game), plan, who.language) for plan in plans]
    html = render("parts/hints.html", who.language, plans=told)
    return JSONResponse({"version": table.version, "plans": html})


@router.get("/menu")
async def menu(table_id: str, who: Who, hall: TheHall) -> Response:
    shown = Menu(await hall.load(table_id), who, hall.pulse.now)
    return HTMLResponse(render("table/menu.html", who.language, menu=shown, who=who))


@router.post("/pace")
async def set_pace(table_id: str, change: PaceChange, who: Who, hall: TheHall) -> Response:
    pace = checked("pace", change.pace, *PACES)

    def how(table: Table) -> Table:
        table.check_host(who.id)
        return replace(table, pace=pace)

    return JSONResponse(Update(hall, await hall.change(table_id, how), who).whole())


@router.post("/again")
async def play_again(table_id: str, who: Who, hall: TheHall) -> Response:
    table = await hall.rematch(table_id, who.id, who.spend_table)
    return redirect(f"/games/{table.id}", who)


@router.post("/delete")
async def delete(table_id: str, who: Who, hall: TheHall) -> Response:
    await hall.delete(table_id, who.id)
    return redirect("/", who)


router.get("/record")(record)
