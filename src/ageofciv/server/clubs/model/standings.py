"""Work out a club's standings and head-to-head records from its tables' results."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import NamedTuple

from ageofciv.server.clubs.model.club import Club, Member
from ageofciv.server.clubs.model.season import Placing, Season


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


def placings_of(club: Club, season: Season) -> tuple[Placing, ...]:
    """Rank those who have a result in the season: by club points, head to head, and then wins."""
    if season.ended_at is not None:
        return season.placings
    rows = [row for row in standings_of(replace(club, games=club.games_in(season))) if row.games]
    points = {row.member.number: row.points for row in rows}

    def lead(row: Standing) -> int:
        level = (each for each in row.against if points[each.rival.number] == row.points)
        return sum(each.ahead - each.behind for each in level)

    merits = [(row.points, lead(row), row.wins) for row in rows]
    ranks = (1 + sum(other > own for other in merits) for own in merits)
    placings = (
        Placing(row.member.number, rank, row.points, row.games, row.wins, lead(row))
        for row, rank in zip(rows, ranks, strict=True)
    )
    return tuple(sorted(placings, key=lambda each: each.rank))
