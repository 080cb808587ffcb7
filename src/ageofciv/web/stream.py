"""A table's changes over a WebSocket, for pages and for programs."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from fastapi import WebSocket, WebSocketDisconnect
from pydantic_core import to_json

from ageofciv.tables.errors import NoStorage, TableError
from ageofciv.tables.hall import Hall
from ageofciv.tables.table import Table
from ageofciv.web.errors import body_of
from ageofciv.web.update import seconds_left
from ageofciv.web.visitor import Visitor, identify

Describe = Callable[[Table], object]
Answer = Callable[[str], Awaitable[object]]


async def stream(
    socket: WebSocket, table_id: str, describe: Describe, answer: Answer | None = None
) -> None:
    """Send the table now and after each change, and a heartbeat in between."""
    await socket.accept()
    sending = asyncio.create_task(_send_until_refused(socket, table_id, describe))
    try:
        with contextlib.suppress(TableError, WebSocketDisconnect, RuntimeError):
            while (message := await socket.receive())["type"] != "websocket.disconnect":
                Visitor.of(socket).spend("requests")
                if answer and (reply := await answer(message.get("text") or "")):
                    await _send(socket, reply)
    finally:
        sending.cancel()


async def _send(socket: WebSocket, message: object) -> None:
    """Bytes go as they are, which spares a large message its decoding and encoding again."""
    if isinstance(message, bytes):
        await socket.send({"type": "websocket.send", "bytes": message})
    else:
        await socket.send({"type": "websocket.send", "text": to_json(message).decode()})


async def _send_until_refused(socket: WebSocket, table_id: str, describe: Describe) -> None:
    who = Visitor.of(socket)
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # either means it has gone
        try:
            with who.limits.connection(who.key, who.address):
                await identify(socket)
                await _send_changes(socket, table_id, who, describe)
        except TableError as error:
            await _send(socket, {"type": "error", **body_of(error, who)})
        finally:
            await socket.close()


async def _send_changes(socket: WebSocket, table_id: str, who: Visitor, describe: Describe) -> None:
    hall: Hall = socket.app.state.hall
    sent = deadline = None
    with hall.rooms.watching(table_id, who.id) as (room, changed):
        await hall.load(table_id)  # a reconnect starts from the database
        while True:
            changed.clear()
            room.see(who.id)
            message: object
            if room.revision == sent:
                message = {
                    "type": "heartbeat",
                    "revision": sent,
                    "clock": seconds_left(hall, deadline),
                }
            else:
                try:
                    table = await hall.table_in(room, table_id)
                    message, sent, deadline = describe(table), table.revision, table.deadline
                    del table  # an idle socket must not keep the game in memory
                except NoStorage as error:
                    message = {"type": "error", **body_of(error, who)}
            await _send(socket, message)
            del message
            await changed.wait()
