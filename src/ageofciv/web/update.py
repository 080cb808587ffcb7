"""The one message that brings a page up to date."""

from collections.abc import Sequence
from typing import Any

from ageofciv.tables.hall import Hall
from ageofciv.tables.table import Table
from ageofciv.tables.trial import Trial
from ageofciv.web.painter import Group, Parts, painter_for
from ageofciv.web.views.board import Board
from ageofciv.web.views.gathering import Gathering
from ageofciv.web.visitor import Visitor


def seconds_left(hall: Hall, deadline: float | None) -> float | None:
    return None if deadline is None else round(max(deadline - hall.pulse.now, 0), 1)


class Update:
    def __init__(self, hall: Hall, table: Table, who: Visitor, trial: Trial | None = None) -> None:
        memo = hall.rooms.enter(table.id, who.id).memo
        view = Board(table, who, memo, trial) if table.has_begun else Gathering(table, who)
        self._painter = painter_for(table.pack, who.language)
        can_talk = bool(table.seats_of(who.id)) and who.id not in table.barred
        chat: Parts = {
            "chat": ("chat.chat", table.is_shared, can_talk),
            "lines": ("chat.lines", table.chat.heard_by(who.id)),
        }
        self.groups = (Group(chat), *view.groups())
        self._facts = {
            "version": table.version,
            "revision": table.revision,
            "title": f"{view.whose} · ageofciv",
            "clock": seconds_left(hall, table.deadline),
            **view.facts(),
        }

    def whole(self) -> dict[str, Any]:
        return {**self._facts, "html": self._painter.whole(self.groups)}

    def since(self, sent: Sequence[Group]) -> dict[str, Any]:
        """For a socket, whose page keeps the parts that it has been sent."""
        return {**self._facts, "parts": self._painter.changes(self.groups, sent)}
