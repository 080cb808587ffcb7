"""A game as the home page, the lobby and a player's history list it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from babel.dates import format_timedelta

from ageofciv.game.game import setup_of, state_of
from ageofciv.tables.errors import DamagedTable
from ageofciv.tables.hall import may_delete
from ageofciv.tables.purpose import DAILY, RECORD, TUTORIAL, Purpose
from ageofciv.tables.seat import Away
from ageofciv.tables.table import DAY, Table
from ageofciv.text import nouns
from ageofciv.text.language import N_, Language
from ageofciv.web.views.names import names_for
from ageofciv.web.visitor import Visitor

_PURPOSES = {TUTORIAL: N_("Tutorial"), DAILY: N_("Daily deal"), RECORD: N_("Uploaded")}


@dataclass(frozen=True)
class Listed:
    id: str
    status: str
    # Name, colour, and the points or, before the start, the rating
    players: list[tuple[str, int, int | None]] = field(default_factory=list)
    age: str = ""
    terms: Sequence[str] = ()
    is_my_turn: bool = False
    is_gathering: bool = False
    may_delete: bool = True


def listed(table_id: str, table: Table | None, who: Visitor) -> Listed:
    language = who.language
    if table is None:
        return Listed(table_id, DamagedTable().text(language))
    names, points = names_for(table, who.id, language), state_of(table.game).points
    players = [
        (names[n], seat.colour, points[n] if table.has_begun else seat.rating)
        for n, seat in enumerate(table.seats)
        if table.has_begun or not seat.is_open
    ]
    since = timedelta(seconds=min(table.updated_at - time.time(), -1))
    return Listed(
        table_id,
        _with_purpose(_status(table, names, who), table.purpose, language),
        players,
        format_timedelta(since, add_direction=True, locale=language.code),
        terms_of(table, language),
        table.is_turn_of(who.id),
        not table.has_begun,
        may_delete(table, who.id),
    )


def _with_purpose(status: str, purpose: Purpose, language: Language) -> str:
    if scenario := purpose.scenario:
        label = scenario.title.in_language(language.code)
    else:
        label = language.say(_PURPOSES.get(purpose.kind, ""))
    return f"{label} · {status}" if label else status


def _status(table: Table, names: Sequence[str], who: Visitor) -> str:
    language, own = who.language, table.seats_of(who.id)
    if any(seat.away == Away.INVITED for seat in own):
        return language.say("You are invited to a rematch")
    if not table.has_begun:
        free = sum(seat.is_open for seat in table.seats)
        if free:
            return language.plural("{n} open seat", "{n} open seats", free)
        return language.say("Waiting for players")
    if table.game.is_over:
        return result_text(table, names, language)
    number = state_of(table.game).round
    if table.is_turn_of(who.id):
        return language.say("Round {round}: your turn", round=number)
    if any(seat.can_return for seat in own):
        return language.say("Round {round}: your seat is waiting", round=number)
    return language.say("Round {round}", round=number)


def result_text(table: Table, names: Sequence[str], language: Language) -> str:
    winning = [name for name, place in zip(names, table.places, strict=True) if place == 1]
    if len(winning) == 1:
        return language.say("{who} won", who=winning[0])
    return language.say("{who} shared the win", who=language.all_of(winning))


def clock_text(seconds: int, language: Language) -> str:
    if not seconds:
        return language.say("No clock")
    if seconds % DAY == 0:
        return language.plural("{n} day a turn", "{n} days a turn", seconds // DAY)
    if seconds % 60 == 0:
        return language.plural("{n} minute a turn", "{n} minutes a turn", seconds // 60)
    return language.say("{n} seconds a turn", n=seconds)


def terms_of(table: Table, language: Language) -> tuple[str, ...]:
    setup = setup_of(table.game)
    is_richer = setup.options["bonus_coins"] == "every_round"
    return (
        clock_text(table.turn_seconds, language),
        language.name(setup.pack.spec),
        *(nouns.expansion(name, language) for name in setup.expansions),
        *([language.say("Bonus coins every round")] if is_richer else []),
    )
