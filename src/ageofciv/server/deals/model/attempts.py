"""An attempt is one player's go at a shared deal. This says which count, and how they rank."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from ageofciv.server.tables.model.bot_version import MIXED


class Unranked(StrEnum):
    """This says why an attempt has no place."""

    GAVE_UP = "gave_up"
    EXTRA = "extra"
    SEEN = "seen"
    HINTS = "hints"
    OTHER_BOTS = "other_bots"
    LATE = "late"


@dataclass(frozen=True, slots=True)
class Attempt:
    id: str  # It is the secret of the attempt's "Beat my score" link.
    deal: str
    player: str
    name: str = ""  # that the player chose to show
    table_id: str | None = None  # until the game is deleted
    bots: str = ""  # the key of their version
    followed: str | None = None  # the id of the attempt whose link led here
    begun_at: float | None = None  # Someone who has only looked at the deal has not begun.
    seen_at: float | None = None  # when the player looked at another game of the deal, too early
    ended_at: float | None = None
    points: int | None = None  # if the player finished the game themselves
    is_late: bool = False  # whether it began after the deal's day
    is_extra: bool = False  # whether a device that was linked later had finished the deal before
    had_hints: bool = False

    @property
    def has_ended(self) -> bool:
        return self.ended_at is not None

    @property
    def is_running(self) -> bool:
        return self.begun_at is not None and not self.has_ended

    @property
    def knows_deal(self) -> bool:
        return self.has_ended or self.seen_at is not None

    def unranked_beside(self, bots: str) -> Unranked | None:
        """Tell why the attempt has no place among those against this version of the bots."""
        if self.ended_at is not None and self.points is None:
            return Unranked.GAVE_UP
        if self.is_extra:
            return Unranked.EXTRA
        if self.seen_at is not None:
            return Unranked.SEEN
        if self.had_hints:
            return Unranked.HINTS
        if self.begun_at is not None and self.bots != bots:
            return Unranked.OTHER_BOTS
        return Unranked.LATE if self.is_late else None


def counting(own: Iterable[Attempt]) -> Attempt | None:
    """Choose among a player's attempts at one deal: the first that ended, or else the first begun."""
    return min(
        own, key=lambda a: (not a.has_ended, a.ended_at or a.begun_at or 0, a.id), default=None
    )


class Row(NamedTuple):
    attempt: Attempt
    place: int | None
    unranked: Unranked | None


class Place(NamedTuple):
    place: int
    among: int


class Board:
    """A board ranks some attempts at one deal by their points. Equal points share a place."""

    def __init__(self, attempts: Iterable[Attempt], bots: str) -> None:
        scored = [each for each in attempts if each.points is not None and not each.is_extra]
        scored.sort(key=lambda each: (-(each.points or 0), each.ended_at or 0, each.id))
        ranked = [each for each in scored if not each.unranked_beside(bots)]
        self._bots, self._scores = bots, [-(each.points or 0) for each in ranked]
        self.rows = [
            *(Row(each, self._place_of(each), None) for each in ranked),
            *(Row(each, None, why) for each in scored if (why := each.unranked_beside(bots))),
        ]

    def place(self, own: Attempt) -> Place | None:
        """Return the attempt's place or, for a late one, the place that it would have had."""
        why = own.unranked_beside(self._bots)
        if own.points is None or why not in (None, Unranked.LATE):
            return None
        return Place(self._place_of(own), len(self._scores) + own.is_late)

    def _place_of(self, attempt: Attempt) -> int:
        return 1 + bisect_left(self._scores, -(attempt.points or 0))


class ClubNames(NamedTuple):
    name: str
    members: dict[str, str]  # each one's name in the club, by their id as a player


@dataclass(frozen=True)
class Standings:
    """These are the attempts at one deal, as one player sees them."""

    own: Attempt | None
    attempts: Sequence[Attempt]
    clubs: Sequence[ClubNames]  # the player's
    deal_bots: str  # the key of the version that the deal was stored with

    @property
    def bots(self) -> str:
        """Only the attempts against this version are ranked."""
        if self.own and self.own.bots not in ("", MIXED):
            return self.own.bots
        return self.deal_bots or min(self._versions - {MIXED}, default="")

    @property
    def is_mixed(self) -> bool:
        return len({self.bots, *self._versions}) > 1

    @property
    def _versions(self) -> set[str]:
        return {each.bots for each in self.attempts if each.points is not None}

    def board(self, club: ClubNames | None = None) -> Board:
        chosen = (each for each in self.attempts if club is None or each.player in club.members)
        return Board(chosen, self.bots)

    def latest_follower(self, link: Attempt) -> Attempt | None:
        """Return the attempt that last ended with a score after this link, and still has its game."""
        found = (each for each in self.attempts if each.followed == link.id and each.table_id)
        others = (each for each in found if each.player != link.player)
        return max(others, key=lambda each: each.ended_at or 0, default=None)

    def name_of(self, attempt: Attempt) -> str:
        """Return the name that the player chose to show, or else one from a club in common."""
        in_clubs = (club.members.get(attempt.player) for club in self.clubs)
        return attempt.name or next(filter(None, in_clubs), "")


class Streak(NamedTuple):
    days: int
    best: int


def streak_of(played: Collection[date], today: date) -> Streak:
    """Count the days in a row. Today's deal adds to the count, but does not break it until it is over."""
    lengths: dict[date, int] = {}
    for day in sorted(played):
        lengths[day] = 1 + lengths.get(day - timedelta(1), 0)
    days = lengths.get(today) or lengths.get(today - timedelta(1), 0)
    return Streak(days, max(lengths.values(), default=0))
