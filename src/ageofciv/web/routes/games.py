"""A table's page, and the requests that change it."""

from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from ageofciv.tables.errors import NotAllowed, Refused
from ageofciv.tables.table import PACES
from ageofciv.text.language import later
from ageofciv.web.rendering import page, redirect, render
from ageofciv.web.update import update_for
from ageofciv.web.views.board import Board
from ageofciv.web.visitor import TheHall, Who

router = APIRouter(prefix="/games/{table_id}")


class Change(BaseModel):
    version: int  # of the table that the player saw
    request: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]  # the same on a retry


class MoveChange(Change):
    move: str


class PaceChange(BaseModel):
    pace: str


@router.get("")
async def table_page(table_id: str, who: Who, hall: TheHall) -> Response:
    board = Board(await hall.load(table_id), who)
    update = update_for(board)
    return page(
        "table.html", who, board=board, pack=board.pack, html=update.pop("html"), update=update
    )


@router.get("/players/{seat}")
async def player_board(table_id: str, seat: int, who: Who, hall: TheHall) -> Response:
    board = Board(await hall.load(table_id), who)
    if not 0 <= seat < len(board.players):
        raise HTTPException(404)
    return HTMLResponse(
        render(
            "table/visit.html", who.tongue, board=board, pack=board.pack, player=board.players[seat]
        )
    )


@router.post("/moves")
async def play(table_id: str, change: MoveChange, who: Who, hall: TheHall) -> Response:
    table = await hall.play(table_id, who.id, change.version, change.request, change.move)
    return JSONResponse(update_for(Board(table, who)))


@router.post("/undo")
async def undo(table_id: str, change: Change, who: Who, hall: TheHall) -> Response:
    table = await hall.undo(table_id, who.id, change.version, change.request)
    return JSONResponse(update_for(Board(table, who)))


@router.post("/pace")
async def set_pace(table_id: str, change: PaceChange, who: Who, hall: TheHall) -> Response:
    if change.pace not in PACES:
        raise Refused(later("The pace must be one of {known}."), known=", ".join(PACES))
    await hall.set_pace(table_id, who.id, change.pace)
    return JSONResponse(update_for(Board(await hall.load(table_id), who)))


@router.post("/again")
async def play_again(table_id: str, who: Who, hall: TheHall) -> Response:
    table = await hall.play_again(table_id, who.id)
    return redirect(f"/games/{table.id}", who)


@router.post("/delete")
async def delete(table_id: str, who: Who, hall: TheHall) -> Response:
    await hall.delete(table_id, who.id)
    return redirect("/", who)


@router.get("/record")
async def record(table_id: str, hall: TheHall) -> Response:
    table = await hall.load(table_id)
    if not table.game.is_over:
        raise NotAllowed(later("A record shows the deck, so it waits until the game is over."))
    headers = {"Content-Disposition": f'attachment; filename="ageofciv-{table.id}.json"'}
    return JSONResponse(table.game.record(), headers=headers)
