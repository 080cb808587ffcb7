"""Send a table's changes over a WebSocket, to pages and to programs."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Mapping
from inspect import isawaitable

from fastapi import WebSocket, WebSocketDisconnect
from pydantic_core import to_json

from ageofciv.server.deals.live.deals import DealService
from ageofciv.server.errors import NoStorage, TableError, Unavailable
from ageofciv.server.identity.live.devices import DeviceService
from ageofciv.server.tables.live.cache import TableCache
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model.table import Table
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.dependencies import identify, service
from ageofciv.web.http.errors import body_of

Describe = Callable[[Table], object]  # it returns the message, or an awaitable of it
InHeartbeat = Callable[[], Mapping[str, object]]  # it returns more fields for a heartbeat
Answer = Callable[[str], Awaitable[object]]


async def serve_socket(
    socket: WebSocket,
    table_id: str,
    describe: Describe,
    answer: Answer | None = None,
    in_heartbeat: InHeartbeat = dict,
) -> None:
    """Send the table now and after each change, and a heartbeat in between."""
    await socket.accept()
    sending = asyncio.create_task(_send_until_refused(socket, table_id, describe, in_heartbeat))
    try:
        with contextlib.suppress(TableError, WebSocketDisconnect, RuntimeError):
            while (message := await socket.receive())["type"] != "websocket.disconnect":
                RequestContext.of(socket).spend("requests")
                if answer and (reply := await answer(message.get("text") or "")):
                    await _send(socket, reply)
    finally:
        sending.cancel()


async def _send(socket: WebSocket, message: object) -> None:
    """Send a message. Bytes go as they are, which spares a large one its decoding and encoding again."""
    if isinstance(message, bytes):
        await socket.send({"type": "websocket.send", "bytes": message})
    else:
        await socket.send({"type": "websocket.send", "text": to_json(message).decode()})


async def _send_until_refused(
    socket: WebSocket, table_id: str, describe: Describe, in_heartbeat: InHeartbeat
) -> None:
    context = RequestContext.of(socket)
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # either means it has gone
        try:
            with context.limits.connection(context.key, context.address):
                await _send_changes(
                    socket, table_id, await identify(socket), describe, in_heartbeat
                )
        except TableError as error:
            await _send(socket, {"type": "error", **body_of(error, context)})
        finally:
            await socket.close()


async def _send_changes(
    socket: WebSocket,
    table_id: str,
    context: RequestContext,
    describe: Describe,
    in_heartbeat: InHeartbeat,
) -> None:
    tables, cache = service(socket, TableService), service(socket, TableCache)
    devices, viewer = service(socket, DeviceService), (context.key, context.player_id)
    sent, deadline, turn_seconds = None, None, 0
    with cache.watching(table_id, context.player_id) as (entry, changed):
        await tables.load(table_id)  # a reconnect starts from the database
        await service(socket, DealService).check_sight(table_id, context.player_id)
        # After a link or a sign-out the socket closes, and the next is the other player's.
        while not devices.has_moved(*viewer):
            changed.clear()
            cache.visit(table_id, context.player_id)
            message: object
            if entry.row_version == sent:
                clock = tables.seconds_left(deadline, turn_seconds)
                message = {"type": "heartbeat", "revision": sent, "clock": clock, **in_heartbeat()}
            else:
                try:
                    async with entry.loading:  # one read for all who watch
                        table = await tables.latest(table_id)
                    message = describe(table)
                    message = await message if isawaitable(message) else message
                    sent, deadline = table.row_version, table.deadline
                    turn_seconds = table.turn_seconds
                    del table  # an idle socket must not keep the game in memory
                except (NoStorage, Unavailable) as error:
                    message = {"type": "error", **body_of(error, context)}
            await _send(socket, message)
            del message
            await changed.wait()
