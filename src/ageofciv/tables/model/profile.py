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


class Device(NamedTuple):
    key: str  # the hash of its secret
    user_agent: str = ""
    seen_at: float = 0.0  # to the hour; 0 if that is not known
    has_alerts: bool = False


class Attempts(NamedTuple):
    """One player's, at the tutorial, a scenario or a daily deal."""

    table_id: str = ""  # of the one that counts
    is_running: bool = False
    medal: int = 0  # the best
    has_moves: bool = False
