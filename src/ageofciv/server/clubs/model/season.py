"""A season is a set number of a club's rounds. Once it has ended, it holds its own standings."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ageofciv.server.clubs.model.schedule import Schedule


class Placing(NamedTuple):
    """This is one line of a season's standings. It has no name, which the member may yet delete."""

    member: int
    rank: int
    points: float
    games: int
    wins: int
    lead: int  # how often they finished ahead of those with as many points, less how often behind


@dataclass(frozen=True)
class Season:
    number: int
    first_round: int  # among all the club's rounds
    length: int  # in rounds
    schedule: Schedule | None = None  # With none, a round starts when the last has ended.
    due_at: float | None = None  # when the next round starts, if that is known
    missed_at: float | None = None  # the date on which the next round could not start
    check_at: float | None = None  # when a server must look at it again
    news_at: float | None = None  # when it last had something new to alert of
    ended_at: float | None = None
    last_round: int | None = None  # once it has ended
    placings: tuple[Placing, ...] = ()  # once it has ended

    @property
    def champions(self) -> list[int]:
        first = (each.member for each in self.placings if each.rank == 1 and each.points)
        return list(dict.fromkeys(first))

    def is_due(self, now: float) -> bool:
        return self.due_at is not None and self.due_at <= now

    def round_of(self, club_round: int) -> int:
        """Number a round of the club within this season."""
        return club_round - self.first_round + 1

    def has_round(self, club_round: int) -> bool:
        return self.first_round <= club_round <= (self.last_round or club_round)

    def with_member_renumbered(self, old: int, new: int) -> "Season":
        """Give one member's line to another. It stays a line of its own, so no place changes."""
        lines = (p._replace(member=new) if p.member == old else p for p in self.placings)
        return replace(self, placings=tuple(lines))
