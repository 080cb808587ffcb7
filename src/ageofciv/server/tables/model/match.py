"""A match is two games between two people, with the seats swapped. This decides who wins it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ageofciv.server.tables.model.result import Ending, Result
from ageofciv.server.tables.model.seat import Seat

PLAYERS = GAMES = 2


class Side(NamedTuple):
    """This is how one player did in one game of a match."""

    colour: int  # which is theirs in both games
    place: int
    points: int | None  # None unless the game was played to its end
    gave_up: bool  # by resigning, by not coming, or by leaving the game to a bot


Played = tuple[Side, ...]


class Match(NamedTuple):
    """Game one has an empty one. Game two keeps what it needs of game one, which may be deleted."""

    first_id: str = ""
    first: Played = ()
    invited_at: float = 0.0  # to game two, by the wall clock
    wait_seconds: int = 0  # after which the win of game two can be claimed

    @property
    def game(self) -> int:
        return 2 if self.first else 1


class Decider(StrEnum):
    GAMES = "games"
    GIVING_UP = "giving_up"
    POINTS = "points"
    LAST_GAME = "last_game"
    DRAW = "draw"
    REMOVAL = "removal"


class MatchScore(NamedTuple):
    """Each of its tuples is in the order of the table's seats."""

    games: int  # that have a result
    wins: tuple[float, ...]  # A shared win counts as a half.
    points: tuple[int, ...] | None  # over those games, if all were played to the end
    gave_up: tuple[int, ...]
    decided_by: Decider | None = None
    winner: int | None = None


def sides_of(result: Result, seats: Sequence[Seat], points: Sequence[int]) -> Played:
    is_counted = result.ending == Ending.POINTS
    return tuple(
        Side(seat.colour, place, own if is_counted else None, penalty is not None)
        for seat, place, own, penalty in zip(
            seats, result.places, points, result.penalties, strict=True
        )
    )


def score_of(played: Sequence[Played], seats: Sequence[Seat]) -> MatchScore:
    """Add up the games that have a result, and name the winner once there is one."""
    sides = [[each for game in played for each in game if each.colour == s.colour] for s in seats]
    shares = [_shares(game) for game in played]
    is_counted = all(each.points is not None for game in played for each in game)
    score = MatchScore(
        len(played),
        tuple(sum(game[seat.colour] for game in shares) for seat in seats),
        tuple(sum(each.points or 0 for each in own) for own in sides) if is_counted else None,
        tuple(sum(each.gave_up for each in own) for own in sides),
    )
    if sum(score.wins) < len(played):
        return score._replace(decided_by=Decider.REMOVAL)
    if len(played) < GAMES:
        return score
    merits: dict[Decider, Sequence[float]] = {
        Decider.GAMES: score.wins,
        Decider.GIVING_UP: [-each for each in score.gave_up],
        Decider.POINTS: score.points or (0, 0),
        Decider.LAST_GAME: [shares[-1][seat.colour] for seat in seats],
    }
    for decider, (one, other) in merits.items():
        if one != other:
            return score._replace(decided_by=decider, winner=int(other > one))
    return score._replace(decided_by=Decider.DRAW)


def _shares(game: Played) -> dict[int, float]:
    """Return each colour's share of the game's win."""
    winners = sum(each.place == 1 for each in game)
    return {each.colour: 1 / winners if each.place == 1 else 0.0 for each in game}
