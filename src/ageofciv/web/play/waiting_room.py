"""A table that waits for its players, as one player sees it."""

from typing import Any

from ageofciv.game.setup import MIN_PLAYERS
from ageofciv.tables.model.hosting import is_protected
from ageofciv.tables.model.names import names_for
from ageofciv.tables.model.result_text import stand_in_warning
from ageofciv.tables.model.seat import Away
from ageofciv.tables.model.table import REMOVED, Table
from ageofciv.web.http.context import RequestContext
from ageofciv.web.play.fragments import TEXT, Group, Parts
from ageofciv.web.play.terms import terms_of


class WaitingRoom:
    def __init__(self, table: Table, context: RequestContext) -> None:
        self._table, self._context = table, context
        self._own = table.seats_of(context.player_id)
        self._is_host = table.may_host(context.player_id)
        self._ready = sum(bool(seat.bot or seat.is_playing) for seat in table.seats)
        self._has_invited = any(seat.away == Away.INVITED for seat in table.seats)
        self.whose = context.language.say("Waiting for players")

    def facts(self) -> dict[str, Any]:
        nothing: dict[str, Any] = {"news": [], "choices": [], "refusals": {}, "own_moves": None}
        return {"round": 0, "is_my_turn": False, "moves": 0, **nothing}

    def groups(self) -> list[Group]:
        return [Group(self._parts())]

    def _parts(self) -> Parts:
        table, context = self._table, self._context
        seats = tuple(
            (
                name,
                s.colour,
                s.bot,
                s.is_open,
                s.away == Away.INVITED,
                s.rating,
                s in self._own,
                is_protected(table, s),
                s.holder == table.host and bool(table.stand_in_host),
            )
            for name, s in zip(
                names_for(table, context.player_id, context.language), table.seats, strict=True
            )
        )
        link = f"{context.site_url}games/{table.id}"
        terms = terms_of(table, context.language)
        can_start = self._ready >= MIN_PLAYERS
        return {
            "table": (
                "waiting_room.room",
                self._role(),
                terms,
                table.is_listed,
                stand_in_warning(0, context.language),
            ),
            "seats": ("waiting_room.seats", seats, self._is_host),
            "start": (
                "waiting_room.start",
                self._is_host,
                self._ready if can_start else 0,
                self._has_invited,
            ),
            "invitation": ("waiting_room.invitation", link, context.is_site_local),
            "dock": ("dock.before_the_start", self._own[0].colour if self._own else None),
            "whose": (TEXT, self.whose),
            "what": (TEXT, self._advice()),
        }

    def _role(self) -> str:
        if self._own:
            return "invited" if self._own[0].away == Away.INVITED else "seated"
        can_sit = self._context.player_id not in self._table.barred
        return "guest" if can_sit and any(s.is_open for s in self._table.seats) else "watcher"

    def _advice(self) -> str:
        say, role = self._context.language.say, self._role()
        if self._context.player_id in self._table.barred:
            return say(REMOVED)
        if role == "invited":
            return say("You are invited to a rematch")
        if self._has_invited:
            return say("The rematch starts when the others have joined it.")
        if self._context.player_id == self._table.stand_in_host:
            return say("The host is away, so you can start the game.")
        if self._is_host:
            return say("Share the link. The game starts when every seat is taken, or when you say.")
        if role == "guest":
            return say("Take a seat to play, or stay to watch.")
        return say("The game starts when every seat is taken, or when the host says.")
