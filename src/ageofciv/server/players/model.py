"""A profile is what is kept of a player between games."""

from dataclasses import dataclass
from typing import NamedTuple

from ageofciv.solo.ladder import Outcome

PROVISIONAL_GAMES = 5
MOST_POINTS = 200  # of a history: a phone could not tell more apart
MOST_DAYS = 30


@dataclass(frozen=True)
class Profile:
    name: str = ""
    rating: int | None = None
    games: int = 0
    wins: int = 0
    solo_rating: int | None = None
    solo_games: int = 0


class SoloResult(NamedTuple):
    """This is a rated game against bots, as it is kept even after its table is deleted."""

    table_id: str
    bots: tuple[str, ...]  # their levels
    outcome: Outcome
    civs: tuple[str, ...] = ()  # the ids of the player's, if they finished the game

    @property
    def is_win(self) -> bool:
        return self.outcome.places[0] == 1


class SoloStep(NamedTuple):
    """This is what one game did to the solo rating."""

    result: SoloResult
    at: float
    before: int
    after: int


class SoloHistory(NamedTuple):
    """This is as much of the solo rating's past as a chart can show."""

    ratings: dict[int, int]  # after so many games, evenly spread from none to all
    lowest: int  # after any game
    highest: int
    first_at: float
    days: list[tuple[float, int, int]]  # the newest first: a time, the games, and the last rating
