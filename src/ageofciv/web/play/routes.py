"""A table's page, its moves and its updates. For everything else the page uses the API."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Body, Response, WebSocket
from fastapi.responses import HTMLResponse, JSONResponse

from ageofciv.analysis.plan_text import plan_text
from ageofciv.game.game import state_of
from ageofciv.tables.model.table import PACES, Table
from ageofciv.tables.model.try_out import TryOut
from ageofciv.tables.model.user_text import one_of
from ageofciv.web.api.schemas import Move, Undo
from ageofciv.web.api.tables import record
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.dependencies import (
    Add,
    Analysis,
    Cache,
    Context,
    Packs,
    Players,
    Seats,
    Tables,
)
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.http.socket_loop import serve_socket
from ageofciv.web.play.board import board_of
from ageofciv.web.play.fragments import fragments_for
from ageofciv.web.play.menu import Menu
from ageofciv.web.play.page_socket import PageSocket
from ageofciv.web.play.update import Updater, Updates, stamp_of
from ageofciv.web.templating import render

router = APIRouter(prefix="/games/{table_id}")
router.get("/record")(record)


async def card_details(table: Table, context: RequestContext, packs: Packs) -> str:
    draw = fragments_for(table.pack, context.language).draw
    return await packs.work(len(table.pack.json), context.network, draw, ("board.details",))


@router.get("")
async def table_page(
    table_id: str, context: Context, tables: Tables, players: Players, packs: Packs, update: Updates
) -> Response:
    table = await tables.visit(table_id, context.player_id)
    if not table.mode.is_playable:
        return redirect(f"/games/{table.id}/replay", context)
    name = "" if table.has_begun else (await players.profile(context.player_id)).name
    details, first = await card_details(table, context, packs), update(table).whole()
    html = first.pop("html")
    return page(
        "table.html", context, table=table, details=details, name=name, html=html, update=first
    )


@router.websocket("/live")
async def live(socket: WebSocket, table_id: str, cache: Cache, tables: Tables) -> None:
    update = Updater(RequestContext.of(socket), cache, tables)
    page_socket = PageSocket(socket, table_id, tables, update)
    await serve_socket(socket, table_id, page_socket.describe, page_socket.answer)


@router.post("/moves")
async def play(
    table_id: str, body: Move, context: Context, tables: Tables, update: Updates
) -> Response:
    """With `/undo` and `/update`, this stands in where the socket fails."""
    return JSONResponse(
        update(await tables.play(table_id, context.player_id, **vars(body))).whole()
    )


@router.post("/undo")
async def undo(
    table_id: str, body: Undo, context: Context, tables: Tables, update: Updates
) -> Response:
    return JSONResponse(
        update(await tables.play(table_id, context.player_id, **vars(body))).whole()
    )


@router.get("/update")
async def poll(
    table_id: str, context: Context, tables: Tables, update: Updates, revision: int = -1
) -> Response:
    """In brief if the page has this `revision` already."""
    table = await tables.visit(table_id, context.player_id)
    if table.row_version == revision:
        return JSONResponse(stamp_of(table, tables.seconds_left(table.deadline)))
    return JSONResponse(update(table).whole())


@router.post("/try-out")
async def try_out(
    table_id: str,
    moves: Annotated[list[str], Body(max_length=40, embed=True)],
    context: Context,
    tables: Tables,
    update: Updates,
) -> Response:
    table = await tables.visit(table_id, context.player_id)
    tried = TryOut(table, context.player_id, moves)
    dropped = tried.refusal.text(context.language) if tried.refusal else ""
    return JSONResponse({**update(table, tried).whole(), "tried": tried.moves, "dropped": dropped})


@router.get("/players/{seat}")
async def player_board(table_id: str, seat: int, context: Context, tables: Tables) -> Response:
    return HTMLResponse(board_of(await tables.load(table_id), context, seat))


@router.get("/hint")
async def hint(table_id: str, context: Context, tables: Tables, analysis: Analysis) -> Response:
    table, language = await tables.load(table_id), context.language
    plans = await analysis.hints(table, context.player_id, context.spend_analysis())
    texts = [plan_text(table.pack, state_of(table.game), plan, language) for plan in plans]
    html = render("parts/hints.html", language, plans=texts)
    return JSONResponse({"version": table.position_version, "plans": html})


@router.get("/menu")
async def menu(table_id: str, context: Context, tables: Tables) -> Response:
    shown = Menu(await tables.load(table_id), context, tables.now)
    return HTMLResponse(render("table/menu.html", context.language, menu=shown, context=context))


@router.post("/pace")
async def set_pace(
    table_id: str,
    pace: Annotated[str, Body(embed=True)],
    context: Context,
    tables: Tables,
    update: Updates,
) -> Response:
    def how(table: Table) -> Table:
        table.check_host(context.player_id)
        return replace(table, pace=one_of("pace", pace, *PACES))

    return JSONResponse(update(await tables.command(table_id, context.player_id, how)).whole())


@router.post("/again")
async def play_again(table_id: str, context: Context, seats: Seats, add: Add) -> Response:
    return redirect(f"/games/{(await seats.rematch(table_id, context.player_id, add)).id}", context)


@router.post("/delete")
async def delete(table_id: str, context: Context, tables: Tables) -> Response:
    await tables.delete(table_id, context.player_id)
    return redirect("/games", context)
