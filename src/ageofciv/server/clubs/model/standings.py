"""A club's standings and head-to-head records, which follow from its tables' results."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import NamedTuple

from ageofciv.server.clubs.model.club import Club, Member


class HeadToHead(NamedTuple):
    rival: Member
    ahead: int
    level: int
    behind: int


@dataclass(frozen=True)
class Standing:
    member: Member
    games: int
    wins: int
    points: float
    against: list[HeadToHead] = field(default_factory=list)
    rank: int = 0

    @property
    def average(self) -> float:
        return self.points / self.games if self.games else 0.0

    @property
    def merit(self) -> tuple[float, float, int]:
        return self.points, self.average, self.wins


def standings_of(club: Club) -> list[Standing]:
    """The best first. Former members stay in them if they have a result."""
    games, wins, points = Counter[int](), Counter[int](), [0.0] * len(club.members)
    meetings: dict[int, dict[int, list[int]]] = {member.number: {} for member in club.members}
    for game in club.games:
        # A member who has two seats since a merge gets the points of both, and the better place.
        places: dict[int, int] = {}
        for number, score in zip(game.members, game.scores, strict=False):
            places[number] = min(score.place, places.get(number, score.place))
            points[number] += score.points
        games.update(list(places))
        wins.update(number for number, place in places.items() if place == 1)
        for one, other in permutations(places, 2):
            outcome = (places[one] >= places[other]) + (places[one] > places[other])
            meetings[one].setdefault(other, [0, 0, 0])[outcome] += 1
    rows = [
        Standing(
            member,
            games[n],
            wins[n],
            points[n],
            [HeadToHead(club.members[rival], *met) for rival, met in sorted(meetings[n].items())],
        )
        for n, member in enumerate(club.members)
        if member.belongs or games[n]
    ]
    rows.sort(key=lambda row: row.merit, reverse=True)
    return [replace(row, rank=1 + sum(each.merit > row.merit for each in rows)) for row in rows]
