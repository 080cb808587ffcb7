"""What one player can do about the people at a table."""

from dataclasses import dataclass

from ageofciv.tables.model.absences import can_hand_over
from ageofciv.tables.model.hosting import is_protected
from ageofciv.tables.model.names import names_for
from ageofciv.tables.model.result_text import rating_text, stand_in_warning
from ageofciv.tables.model.seat import Seat
from ageofciv.tables.model.table import Table
from ageofciv.web.http.context import RequestContext
from ageofciv.web.play.terms import terms_of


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
    def __init__(self, table: Table, context: RequestContext, now: float) -> None:
        own, is_host = table.seats_of(context.player_id), table.may_host(context.player_id)
        names = names_for(table, context.player_id, context.language)
        self.link = f"{context.site_url}games/{table.id}"
        self.terms = terms_of(table, context.language)
        self.rating = rating_text(table.unrated_because, context.language)
        turns = max((seat.stand_in_turns for seat in own), default=0)
        self.is_decided = bool(table.result)
        self.warning = stand_in_warning(turns, context.language)
        self.has_begun, self.is_seated = table.has_begun, bool(own)
        self.can_leave = not table.result and any(seat.is_playing for seat in own)
        self.can_resign = table.is_running and any(not seat.is_out for seat in own)
        manages = is_host and not table.is_over
        self.people = [
            Person(
                name,
                seat,
                is_me=seat in own,
                is_host=seat.holder == table.acting_host,
                is_muted=(context.player_id, seat.colour) in table.chat.mutes,
                can_hand_over=can_hand_over(table, context.player_id, seat, now),
                can_reissue=manages and not seat.is_out and not is_protected(table, seat),
                can_remove=manages
                and seat.holder not in table.barred
                and not is_protected(table, seat),
            )
            for name, seat in zip(names, table.seats, strict=True)
            if seat.holder
        ]
