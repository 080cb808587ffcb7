"""What one visitor can do about the people at a table."""

from dataclasses import dataclass

from ageofciv.tables import ratings
from ageofciv.tables.seat import Away, Seat
from ageofciv.tables.seating import can_hand_over
from ageofciv.tables.table import Table
from ageofciv.web.views.listing import terms_of
from ageofciv.web.views.names import names_for
from ageofciv.web.visitor import Visitor


@dataclass(frozen=True)
class Person:
    name: str
    seat: Seat
    is_me: bool
    is_host: bool
    is_muted: bool
    can_hand_over: bool
    can_reissue: bool
    can_remove: bool


class Menu:
    def __init__(self, table: Table, who: Visitor, now: float) -> None:
        own, is_host = table.seats_of(who.id), table.acting_host == who.id
        names = names_for(table, who.id, who.language)
        self.link = f"{who.site_url}games/{table.id}"
        self.terms = terms_of(table, who.language)
        self.is_rated = ratings.is_rated(table)
        self.has_begun, self.is_seated = table.has_begun, bool(own)
        self.can_leave = not table.game.is_over and any(seat.is_playing for seat in own)
        self.can_resign = table.is_running and any(not seat.is_out for seat in own)
        rules = is_host and not table.game.is_over
        self.people = [
            Person(
                name,
                seat,
                is_me=seat in own,
                is_host=seat.holder == table.acting_host,
                is_muted=(who.id, seat.colour) in table.chat.mutes,
                can_hand_over=can_hand_over(table, who.id, seat, now),
                can_reissue=rules and not seat.is_out,
                can_remove=rules and seat.away != Away.REMOVED,
            )
            for name, seat in zip(names, table.seats, strict=True)
            if seat.holder
        ]
