"""The form that sets up a game."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from starlette.datastructures import FormData

from ageofciv.bots import LEVELS
from ageofciv.cards.faults import quote
from ageofciv.cards.pack import Pack
from ageofciv.cards.reading import to_half_width
from ageofciv.game.game import Game
from ageofciv.game.setup import EXPANSIONS, OPTIONS
from ageofciv.tables.errors import Refused
from ageofciv.tables.gathering import set_table
from ageofciv.tables.seat import Seat
from ageofciv.tables.table import DAY, DEFAULT_PACE, PACES, Table
from ageofciv.tables.typed import LONGEST_NAME, checked_name, one_line
from ageofciv.text.language import N_

PERSON, FRIEND = "person", "open"
CLOCKS = (0, 60, 120, 300, DAY, 3 * DAY, 7 * DAY)  # seconds a turn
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
    "clock": "0",
    "listed": "",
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
        return checked(key, self.values[key], *allowed)

    def table(self, host: str, rating: int | None, pack: Pack) -> Table:
        players = int(self._one_of("players", "2", "3", "4"))
        kinds = [self._one_of(f"seat{n}", PERSON, FRIEND, *LEVELS) for n in range(players)]
        seats = [
            Seat(n, self._name(n, is_needed=FRIEND in kinds), holder=host, rating=rating)
            if kind == PERSON
            else Seat(n, bot=None if kind == FRIEND else kind)
            for n, kind in enumerate(kinds)
        ]
        start = self._one_of("start", "random", "0", "1", "2", "3")
        if start != "random" and int(start) >= players:
            raise Refused(N_("Seat {n} cannot start, since nobody sits there."), n=int(start) + 1)
        options = {name: self._one_of(name, *values) for name, values in OPTIONS.items()}
        return set_table(
            host,
            game_for(players, pack, self.expansions, options),
            seats,
            self._one_of("pace", *PACES),
            opener=None if start == "random" else int(start),
            turn_seconds=int(self._one_of("clock", *map(str, CLOCKS))),
            is_listed=bool(self.values["listed"]) and FRIEND in kinds,
        )

    def _name(self, colour: int, *, is_needed: bool) -> str:
        name = one_line(self.values.get(f"name{colour}", ""))
        if len(name) > LONGEST_NAME:
            raise Refused(
                N_("The name in seat {n} is longer than {limit} characters."),
                n=colour + 1,
                limit=LONGEST_NAME,
            )
        return checked_name(name) if is_needed else name


def game_for(players: int, pack: Pack, expansions: Sequence[str], options: dict[str, str]) -> Game:
    chosen = [checked("expansion", name, *EXPANSIONS) for name in expansions]
    if not all(getattr(pack.spec, EXPANSIONS[name]) for name in chosen):
        raise Refused(N_("This pack has no cards for an expansion that you chose."))
    return Game(players, pack=pack, expansions=chosen, options=options)


def checked(key: str, value: str, *allowed: str) -> str:
    if to_half_width(value) not in allowed:
        raise Refused(
            N_("The field {key} must be one of {known}, not {value}."),
            key=key,
            known=", ".join(allowed),
            value=quote(value),
        )
    return to_half_width(value)
