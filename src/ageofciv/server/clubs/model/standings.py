"""Work out a club's standings and head-to-head records from its tables' results."""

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
    """Rank the members, the best first. Former members are included if they have a result."""
    games, wins, points = Counter[int](), Counter[int](), [0.0] * len(club.members)
    meetings: dict[int, dict[int, list[int]]] = {member.number: {} for member in club.members}
    for game in club.games:
        # A member who has two seats since a merge has played that game twice.
        seats = list(zip(game.members, game.scores, strict=False))
        for number, score in seats:
            games[number] += 1
            wins[number] += score.place == 1
            points[number] += score.points
        for (one, own), (other, theirs) in permutations(seats, 2):
            if one != other:
                outcome = (own.place >= theirs.place) + (own.place > theirs.place)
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
    rows.sort(key=lambda row: (row.merit, row.games > 0), reverse=True)
    return [replace(row, rank=1 + sum(each.merit > row.merit for each in rows)) for row in rows]
