"""What the players are called. A default name is translated; a typed one is kept."""

from ageofciv.tables.seat import Seat
from ageofciv.tables.table import Table
from ageofciv.text.language import N_, Language

_BOTS = (N_("Red bot"), N_("Blue bot"), N_("Green bot"), N_("Violet bot"))
_PEOPLE = (N_("Red player"), N_("Blue player"), N_("Green player"), N_("Violet player"))


def names_for(table: Table, visitor: str, language: Language) -> tuple[str, ...]:
    seats = table.seats
    is_alone = sum(seat.holder == visitor for seat in seats) == 1

    def name(seat: Seat) -> str:
        if seat.name:
            return seat.name
        if seat.is_open and not table.has_begun:
            return language.say("Open seat")
        if is_alone and seat.holder == visitor:
            return language.say("You")
        return language.say((_BOTS if seat.bot else _PEOPLE)[seat.colour])

    return tuple([name(seat) for seat in seats])
