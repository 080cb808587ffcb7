"""A page's socket: updates go down it, and moves come up it, with word that the page is in sight."""

from fastapi import WebSocket
from pydantic import TypeAdapter, ValidationError

from ageofciv.server.errors import TableError
from ageofciv.server.tables.live.presence import Presence
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model.table import Table
from ageofciv.web.api.schemas import Move, Undo
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.dependencies import identify, service
from ageofciv.web.play.update import Updater

LOOKING = "looking"
_REQUEST = TypeAdapter[Move | Undo](Move | Undo)


class PageSocket:
    def __init__(
        self, socket: WebSocket, table_id: str, tables: TableService, update: Updater
    ) -> None:
        self._socket, self._table_id, self._tables, self._update = socket, table_id, tables, update
        self._row_version = -1
        self._played: str | None = None  # the page's last request that was stored

    async def describe(self, table: Table) -> bytes:
        self._row_version = table.row_version
        return await self._update(table, request=self._played)

    def in_heartbeat(self) -> dict[str, object]:
        return {"disconnected": self._update.disconnected_at(self._table_id)}

    async def answer(self, text: str) -> object:
        """Nothing, if the coming update will do. With no revision, the page tries HTTP instead."""
        if text == LOOKING:
            player_id = RequestContext.of(self._socket).player_id
            service(self._socket, Presence).look(self._table_id, player_id)
            return None
        request = revision = None
        try:
            body = _REQUEST.validate_json(text)
            request, context = body.request, await identify(self._socket)
            context.spend("changes")
            table = await self._tables.play(self._table_id, context.player_id, **vars(body))
        except (TableError, ValidationError):
            pass
        else:
            self._played, revision = request, table.row_version
            if revision > self._row_version:
                return None
        return {"type": "answer", "request": request, "revision": revision}
