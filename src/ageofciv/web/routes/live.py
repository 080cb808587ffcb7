"""Updates as they happen: by WebSocket, or by polling where that fails."""

import asyncio
import contextlib

from fastapi import APIRouter, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse
from sqlalchemy.exc import SQLAlchemyError

from ageofciv.tables.errors import TableError
from ageofciv.tables.hall import Hall
from ageofciv.web.update import update_for
from ageofciv.web.views.board import Board
from ageofciv.web.visitor import TheHall, Visitor, Who

router = APIRouter(prefix="/games/{table_id}")
HEARTBEAT_SECONDS = 5


@router.get("/update")
async def poll(table_id: str, who: Who, hall: TheHall, known: int = -1) -> Response:
    table = await hall.load(table_id)
    if table.version == known:
        return JSONResponse({"version": known})
    return JSONResponse(update_for(Board(table, who)))


@router.websocket("/live")
async def live(socket: WebSocket, table_id: str, who: Who, hall: TheHall) -> None:
    await socket.accept()
    sending = asyncio.create_task(_send_updates(socket, table_id, who, hall))
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        sending.cancel()


async def _send_updates(socket: WebSocket, table_id: str, who: Visitor, hall: Hall) -> None:
    sent = None
    with hall.watching(table_id) as changed, contextlib.suppress(WebSocketDisconnect):
        while True:
            changed.clear()
            try:
                table = await hall.load(table_id)
            except (TableError, SQLAlchemyError):
                await socket.close()  # the page's next poll is told why
                return
            is_news, sent = table.version != sent, table.version
            await socket.send_json(update_for(Board(table, who)) if is_news else {"version": sent})
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)
