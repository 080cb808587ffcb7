"""A club's standings and head-to-head records, from the places in its rated games."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import NamedTuple

from ageofciv.tables.model.club import Club, Member

FIRST_PLACE = 6  # club points. The last place gets none, so a game's average is 3 at any table.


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
        places = dict(zip(game.members, game.places, strict=False))
        games.update(list(places))
        wins.update(number for number, place in places.items() if place == 1)
        for one, other in permutations(places, 2):
            outcome = (places[one] >= places[other]) + (places[one] > places[other])
            meetings[one].setdefault(other, [0, 0, 0])[outcome] += 1
            points[one] += FIRST_PLACE * (1 - outcome / 2) / (len(places) - 1)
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
