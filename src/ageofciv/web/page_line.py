"""A page's socket: updates go down it, and moves come up it."""

from collections.abc import Sequence

from fastapi import WebSocket
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from ageofciv.tables.errors import TableError
from ageofciv.tables.hall import Hall
from ageofciv.tables.table import Table
from ageofciv.web.api.shapes import RequestId
from ageofciv.web.painter import Group
from ageofciv.web.update import Update
from ageofciv.web.visitor import Visitor, identify


class _Change(BaseModel):
    version: int
    request: RequestId
    move: str | None = None  # an undo has none


class PageLine:
    def __init__(self, socket: WebSocket, table_id: str) -> None:
        self._socket, self._table_id = socket, table_id
        self._hall: Hall = socket.app.state.hall
        self._sent: Sequence[Group] = ()
        self._revision = -1
        self._played: str | None = None  # the page's last request that was stored

    def describe(self, table: Table) -> bytes:
        update = Update(self._hall, table, Visitor.of(self._socket))
        message = update.since(self._sent)
        self._sent, self._revision = update.groups, table.revision
        return to_json({**message, "request": self._played})

    async def answer(self, text: str) -> object:
        """Nothing, if the coming update will do. With no revision, the page tries HTTP instead."""
        request = revision = None
        try:
            change = _Change.model_validate_json(text)
            request, who = change.request, await identify(self._socket)
            who.spend("changes")
            table = await self._hall.play(
                self._table_id, who.id, change.version, request, change.move
            )
        except (TableError, ValidationError):
            pass
        else:
            self._played, revision = request, table.revision
            if revision > self._revision:
                return None
        return {"type": "answer", "request": request, "revision": revision}
