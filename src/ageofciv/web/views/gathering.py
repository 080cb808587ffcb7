"""A table that waits for its players, as one visitor sees it."""

from typing import Any

from ageofciv.engine.constants import MIN_PLAYERS
from ageofciv.tables.seat import Away
from ageofciv.tables.table import Table
from ageofciv.web.painter import TEXT, Group, Parts
from ageofciv.web.views.listing import terms_of
from ageofciv.web.views.names import names_for
from ageofciv.web.visitor import Visitor


class Gathering:
    def __init__(self, table: Table, who: Visitor) -> None:
        self._table, self._who = table, who
        self._own = table.seats_of(who.id)
        self._is_host = table.acting_host == who.id
        self._ready = sum(bool(seat.bot or seat.is_playing) for seat in table.seats)
        self._has_invited = any(seat.away == Away.INVITED for seat in table.seats)
        self.whose = who.language.say("Waiting for players")

    def facts(self) -> dict[str, Any]:
        nothing: dict[str, Any] = {"news": [], "choices": [], "refusals": {}, "own_moves": None}
        return {"round": 0, "is_my_turn": False, "moves": 0, **nothing}

    def groups(self) -> list[Group]:
        return [Group(self._parts())]

    def _parts(self) -> Parts:
        table, who = self._table, self._who
        seats = tuple(
            (name, s.colour, s.bot, s.is_open, s.away == Away.INVITED, s.rating, s in self._own)
            for name, s in zip(names_for(table, who.id, who.language), table.seats, strict=True)
        )
        link = f"{who.site_url}games/{table.id}"
        terms = terms_of(table, who.language)
        can_start = self._ready >= MIN_PLAYERS
        return {
            "table": ("gathering.room", self._role(), terms, table.is_listed),
            "seats": ("gathering.seats", seats, self._is_host),
            "start": (
                "gathering.start",
                self._is_host,
                self._ready if can_start else 0,
                self._has_invited,
            ),
            "invitation": ("gathering.invitation", link, who.is_site_local),
            "dock": ("dock.before_the_start", self._own[0].colour if self._own else None),
            "whose": (TEXT, self.whose),
            "what": (TEXT, self._advice()),
        }

    def _role(self) -> str:
        if self._own:
            return "invited" if self._own[0].away == Away.INVITED else "seated"
        can_sit = self._who.id not in self._table.barred
        return "guest" if can_sit and any(s.is_open for s in self._table.seats) else "watcher"

    def _advice(self) -> str:
        say, role = self._who.language.say, self._role()
        if self._who.id in self._table.barred:
            return say("The host removed you from this table.")
        if role == "invited":
            return say("You are invited to a rematch")
        if self._has_invited:
            return say("The rematch starts when the others have joined it.")
        if self._is_host:
            return say("Share the link. The game starts when every seat is taken, or when you say.")
        if role == "guest":
            return say("Take a seat to play, or stay to watch.")
        return say("The game starts when every seat is taken, or when the host says.")
