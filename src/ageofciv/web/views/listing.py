"""A game as the home page lists it."""

import time
from dataclasses import dataclass, field
from datetime import timedelta

from babel.dates import format_timedelta

from ageofciv.game.game import state_of
from ageofciv.game.view import winners
from ageofciv.tables.errors import DamagedTable
from ageofciv.tables.table import Table
from ageofciv.text.language import Language
from ageofciv.web.views.names import names_for
from ageofciv.web.visitor import Visitor


@dataclass(frozen=True)
class Listed:
    id: str
    status: str
    players: list[tuple[str, int, int]] = field(default_factory=list)  # name, colour, points
    age: str = ""
    is_my_turn: bool = False


def listed(table_id: str, table: Table | None, who: Visitor) -> Listed:
    tongue = who.tongue
    if table is None:
        return Listed(table_id, DamagedTable().text(tongue))
    s, names = state_of(table.game), names_for(table.seats, who.id, tongue)
    if table.game.is_over:
        status = result_text([names[seat] for seat in winners(s)], tongue)
    elif table.is_turn_of(who.id):
        status = tongue.say("Round {round}: your turn", round=s.round)
    else:
        status = tongue.say("Round {round}", round=s.round)
    players = [(names[n], seat.colour, s.points[n]) for n, seat in enumerate(table.seats)]
    since = timedelta(seconds=min(table.updated_at - time.time(), -1))
    age = format_timedelta(since, add_direction=True, locale=tongue.code)
    return Listed(table_id, status, players, age, table.is_turn_of(who.id))


def result_text(winning: list[str], tongue: Language) -> str:
    if len(winning) == 1:
        return tongue.say("{who} won", who=winning[0])
    return tongue.say("{who} shared the win", who=tongue.all_of(winning))
