"""A profile is what is kept of a player between games."""

from dataclasses import dataclass

PROVISIONAL_GAMES = 5


@dataclass(frozen=True)
class Profile:
    name: str = ""
    rating: int | None = None
    games: int = 0
    wins: int = 0
