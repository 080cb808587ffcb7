"""Name the players. A default name is translated, and a typed one is kept."""

from collections.abc import Iterable
from typing import Protocol

from ageofciv.server.errors import Refused
from ageofciv.server.tables.model.look_alikes import look_alike
from ageofciv.server.tables.model.seat import Seat
from ageofciv.server.tables.model.table import Table
from ageofciv.server.user_text import is_longer, isolated, one_line
from ageofciv.text.language import LANGUAGES, N_, Language, get_language

MAX_NAME_LENGTH = 20
BOT_NAMES = (N_("Red bot"), N_("Blue bot"), N_("Green bot"), N_("Violet bot"))
_PEOPLE = (N_("Red player"), N_("Blue player"), N_("Green player"), N_("Violet player"))
_YOU, _OPEN, _HOST = N_("You"), N_("Open seat"), N_("Host")
# A person with one of these names could pass for a role, or for someone who has gone.
_LABELS = (N_("Organiser"), N_("Former member"), N_("A player"), N_("Bot"))
_TAKEN = N_("Someone at this table is called {name} already.")


class Named(Protocol):
    @property
    def name(self) -> str: ...


def names_for(table: Table, player_id: str, language: Language) -> tuple[str, ...]:
    own = table.seats_of(player_id)

    def default(seat: Seat) -> str:
        if seat.is_open and not table.has_begun:
            return _OPEN
        return _YOU if own == [seat] else (BOT_NAMES if seat.bot else _PEOPLE)[seat.colour]

    return tuple([isolated(seat.name) or language.say(default(seat)) for seat in table.seats])


def checked_name(text: str, others: Iterable[Named], refusal: str = _TAKEN) -> str:
    """Tidy a typed name, and refuse one that could be taken for any of the `others`."""
    if not (name := one_line(text)):
        raise Refused(N_("Enter a name, so that the others know who you are."))
    if is_longer(name, MAX_NAME_LENGTH):
        raise Refused(N_("A name can have up to {limit} characters."), limit=MAX_NAME_LENGTH)
    defaults = (
        get_language(code).say(each)
        for code in LANGUAGES
        for each in (*BOT_NAMES, *_PEOPLE, _YOU, _OPEN, _HOST, *_LABELS)
    )
    if any(look_alike(name, each) for each in defaults):
        raise Refused(N_("The table itself uses the name {name}. Choose another."), name=name)
    if any(look_alike(name, each.name) for each in others):
        raise Refused(refusal, name=isolated(name))
    return name
