"""What the players are called. A default name is translated; a typed one is kept."""

from ageofciv.tables.seat import Seat
from ageofciv.tables.table import Table
from ageofciv.text.language import Language, later

_BOTS = (later("Red bot"), later("Blue bot"), later("Green bot"), later("Violet bot"))
_PEOPLE = (later("Red player"), later("Blue player"), later("Green player"), later("Violet player"))


def names_for(table: Table, visitor: str, tongue: Language) -> tuple[str, ...]:
    seats = table.seats
    is_alone = sum(seat.holder == visitor for seat in seats) == 1

    def name(seat: Seat) -> str:
        if seat.name:
            return seat.name
        if seat.is_open and not table.has_begun:
            return tongue.say("Open seat")
        if is_alone and seat.holder == visitor:
            return tongue.say("You")
        return tongue.say((_BOTS if seat.bot else _PEOPLE)[seat.colour])

    return tuple([name(seat) for seat in seats])
