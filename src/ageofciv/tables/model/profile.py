"""What is kept of a player between games."""

from dataclasses import dataclass
from typing import NamedTuple

PROVISIONAL_GAMES = 5


@dataclass(frozen=True)
class Profile:
    name: str = ""
    rating: int | None = None
    games: int = 0
    wins: int = 0


class Attempts(NamedTuple):
    """One player's, at the tutorial, a scenario or a daily deal."""

    table_id: str = ""  # of the one that counts
    is_running: bool = False
    medal: int = 0  # the best
    has_moves: bool = False
