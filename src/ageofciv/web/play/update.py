"""The one message that brings a page up to date."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import Depends

from ageofciv.tables.model.table import Table
from ageofciv.tables.model.try_out import TryOut
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.dependencies import Cache, Context, Tables
from ageofciv.web.play.board import Board, RenderCache
from ageofciv.web.play.fragments import Group, Parts, fragments_for
from ageofciv.web.play.waiting_room import WaitingRoom


class Update:
    def __init__(
        self, view: Board | WaitingRoom, table: Table, context: RequestContext, clock: float | None
    ) -> None:
        self._fragments, player_id = fragments_for(table.pack, context.language), context.player_id
        can_talk = bool(table.seats_of(player_id)) and player_id not in table.barred
        chat: Parts = {
            "chat": ("chat.chat", table.is_shared, can_talk),
            "lines": ("chat.lines", table.chat.heard_by(player_id)),
        }
        self.groups = (Group(chat), *view.groups())
        title = f"{view.whose} · ageofciv"
        self._facts = {**stamp_of(table, clock), "title": title, **view.facts()}

    def whole(self) -> dict[str, Any]:
        return {**self._facts, "html": self._fragments.whole(self.groups)}

    def since(self, sent: Sequence[Group]) -> dict[str, Any]:
        """For a socket, whose page keeps the parts that it has been sent."""
        return {**self._facts, "parts": self._fragments.changes(self.groups, sent)}


def stamp_of(table: Table, clock: float | None) -> dict[str, Any]:
    return {"version": table.position_version, "revision": table.row_version, "clock": clock}


class Updater:
    """Draws tables for one request or socket."""

    def __init__(self, context: RequestContext, cache: Cache, tables: Tables) -> None:
        self._context, self._cache, self._tables = context, cache, tables

    def __call__(self, table: Table, try_out: TryOut | None = None) -> Update:
        entry, context = self._cache.entries.get(table.id), self._context
        drawn = entry.attached(RenderCache) if entry and entry.table else RenderCache()
        view = (
            Board(table, context, drawn, try_out)
            if table.has_begun
            else WaitingRoom(table, context)
        )
        return Update(view, table, context, self._tables.seconds_left(table.deadline))


async def _updater(context: Context, cache: Cache, tables: Tables) -> Updater:
    return Updater(context, cache, tables)


Updates = Annotated[Updater, Depends(_updater)]
