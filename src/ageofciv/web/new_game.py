"""The form that sets up a game."""

import secrets
import unicodedata
from dataclasses import dataclass, field

from starlette.datastructures import FormData

from ageofciv.bots import LEVELS
from ageofciv.cards.faults import quote
from ageofciv.cards.pack import Pack
from ageofciv.cards.reading import narrow
from ageofciv.game.game import Game
from ageofciv.game.setup import EXPANSIONS, OPTIONS
from ageofciv.tables.errors import Refused
from ageofciv.tables.table import DEFAULT_PACE, LONGEST_NAME, PACES, Seat
from ageofciv.text.language import later

PERSON = "person"
# With no field changed, this is the game that one click starts.
DEFAULTS = {
    "players": "3",
    "seat0": PERSON,
    "seat1": "easy",
    "seat2": "normal",
    "seat3": "normal",
    "start": "0",
    "bonus_coins": OPTIONS["bonus_coins"][0],
    "pace": DEFAULT_PACE,
}


@dataclass
class NewGame:
    """What was typed, kept as it is so that a refused form loses nothing."""

    values: dict[str, str] = field(default_factory=lambda: dict(DEFAULTS))
    expansions: list[str] = field(default_factory=list)

    @classmethod
    def from_form(cls, form: FormData) -> "NewGame":
        values = DEFAULTS | {key: str(value) for key, value in form.items()}
        return cls(values, [str(name) for name in form.getlist("expansion")])

    def _one_of(self, key: str, *allowed: str) -> str:
        return _checked(key, self.values[key], *allowed)

    @property
    def players(self) -> int:
        return int(self._one_of("players", "2", "3", "4"))

    @property
    def pace(self) -> str:
        return self._one_of("pace", *PACES)

    def game(self, pack: Pack) -> Game:
        options = {name: self._one_of(name, *values) for name, values in OPTIONS.items()}
        expansions = [_checked("expansion", name, *EXPANSIONS) for name in self.expansions]
        if not all(getattr(pack.spec, EXPANSIONS[name]) for name in expansions):
            raise Refused(later("This pack has no cards for an expansion that you chose."))
        return Game(self.players, pack=pack, expansions=expansions, options=options)

    def seats(self, visitor: str) -> list[Seat]:
        """In turn order: the engine's seat 0 always starts (R3)."""
        seats = [self._seat(colour, visitor) for colour in range(self.players)]
        start = self._one_of("start", "random", "0", "1", "2", "3")
        first = secrets.randbelow(len(seats)) if start == "random" else int(start)
        if first >= len(seats):
            raise Refused(later("Seat {n} cannot start, since nobody sits there."), n=first + 1)
        return seats[first:] + seats[:first]

    def _seat(self, colour: int, visitor: str) -> Seat:
        kind = self._one_of(f"seat{colour}", PERSON, *LEVELS)
        if kind != PERSON:
            return Seat(colour, bot=kind)
        name = " ".join(self.values.get(f"name{colour}", "").split())
        name = "".join(char for char in name if unicodedata.category(char) not in ("Cc", "Cs"))
        if len(name) > LONGEST_NAME:
            raise Refused(
                later("The name in seat {n} is longer than {limit} characters."),
                n=colour + 1,
                limit=LONGEST_NAME,
            )
        return Seat(colour, name, holder=visitor)


def _checked(key: str, value: str, *allowed: str) -> str:
    if narrow(value) not in allowed:
        raise Refused(
            later("The field {key} must be one of {known}, not {value}."),
            key=key,
            known=", ".join(allowed),
            value=quote(value),
        )
    return narrow(value)
