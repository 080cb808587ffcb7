"""Decide which puzzle a player gets next, and how hard it should be."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from ageofciv.analysis.puzzles.difficulty import LEVELS, level_of
from ageofciv.server.durations import DAY
from ageofciv.server.keys import hashed

ANY_CARDS = ""  # in place of a pack's key: all the player's games, and then the server's first pack
STEPS_A_LEVEL = 3
OTHERS_BETWEEN = 3  # puzzles before a missed one comes back, for each time that it was missed
MOST_OWN, MOST_FROM_BOTS, MOST_MISSED = 12, 6, 30  # that wait for one player


class Status(StrEnum):
    READY = "ready"
    OPEN = "open"  # It is on a table, or its answer has yet to be marked.
    MISSED = "missed"
    SOLVED = "solved"
    RETIRED = "retired"  # It was missed, and has made room for later ones.


class Cards(NamedTuple):
    """These are the cards that a player has asked for."""

    key: str
    digest: str


@dataclass(frozen=True)
class Entry:
    """This is one of a player's puzzles, without its position and its answer."""

    id: str
    pack: str | None  # its digest, while the puzzle may still be set
    difficulty: float
    found_at: float
    source: str = ""  # the player's own game that it comes from
    cost: float = 0.0
    status: Status = Status.READY
    chosen: str = ANY_CARDS  # the key that the player last asked for it by
    misses: int = 0
    table_id: str = ""  # of the latest attempt
    opened_at: float = 0.0
    first_answered_at: float = 0.0
    answered_at: float = 0.0

    @property
    def level(self) -> int:
        return level_of(self.difficulty)

    @property
    def was_solved_at_once(self) -> bool:
        return self.status == Status.SOLVED and not self.misses

    def fits(self, cards: Cards) -> bool:
        """Tell whether it can be set for this choice. One that was seen outlasts a change of cards."""
        is_personal = bool(self.source or self.opened_at)
        return self.pack == cards.digest or (is_personal and cards.key in (ANY_CARDS, self.chosen))

    def opened(self, cards: Cards, now: float) -> "Entry":
        """An attempt's table has a fixed id, so that two taps cannot set two."""
        table_id = hashed(f"{self.id} {self.misses}")[:24]
        return replace(self, status=Status.OPEN, chosen=cards.key, table_id=table_id, opened_at=now)

    def answered(self, now: float, *, is_right: bool) -> "Entry":
        return replace(
            self,
            status=Status.SOLVED if is_right else Status.MISSED,
            pack=None if is_right else self.pack,
            misses=self.misses + (not is_right),
            first_answered_at=self.first_answered_at or now,
            answered_at=now,
        )


class Progress:
    """These are all of a player's puzzles. Their level follows from them, so two records can be merged."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.tried = sorted(
            (each for each in entries if each.answered_at), key=lambda each: each.first_answered_at
        )
        self._steps = 0
        for each in self.tried:
            # A miss costs less if the puzzle was above the player's level.
            step = 1 if each.was_solved_at_once else -1 if each.level > self.level else -2
            self._steps = min(max(self._steps + step, 0), LEVELS * STEPS_A_LEVEL - 1)

    @property
    def level(self) -> int:
        return 1 + self._steps // STEPS_A_LEVEL

    @property
    def to_next_level(self) -> int:
        """Count the puzzles that are still to be solved for the next level, or 0 at the top."""
        return 0 if self.level == LEVELS else STEPS_A_LEVEL - self._steps % STEPS_A_LEVEL

    @property
    def coming_level(self) -> int:
        """This is the level of the next puzzle, if the player solves the one that is open."""
        is_rising = any(not each.misses for each in self.having(Status.OPEN))
        return self.level + (is_rising and self.to_next_level == 1)

    @property
    def latest(self) -> Entry | None:
        opened = (each for each in self.entries if each.opened_at)
        return max(opened, key=lambda each: each.opened_at, default=None)

    def having(self, status: Status, cards: Cards | None = None) -> list[Entry]:
        return [e for e in self.entries if e.status == status and (cards is None or e.fits(cards))]

    def is_stocked(self, cards: Cards) -> bool:
        ready = self.having(Status.READY, cards)
        return any(each.source or each.level == self.coming_level for each in ready)

    def due(self, cards: Cards, now: float) -> list[Entry]:
        """List the missed puzzles that may come back, after some others or on a later day."""

        def is_due(missed: Entry) -> bool:
            others = sum(each.answered_at > missed.answered_at for each in self.tried)
            return (
                others >= OTHERS_BETWEEN * missed.misses or now // DAY > missed.answered_at // DAY
            )

        found = filter(is_due, self.having(Status.MISSED, cards))
        return sorted(found, key=lambda each: each.answered_at)

    def next(self, cards: Cards, now: float, *, with_bots: bool) -> Entry | None:
        """Choose the open puzzle, a missed one, the player's costliest turn, or one of their level."""
        if unanswered := self.having(Status.OPEN, cards):
            return max(unanswered, key=lambda each: each.opened_at)
        last = self.latest
        has_just_returned = last and last.first_answered_at < last.answered_at
        if not has_just_returned and (due := self.due(cards, now)):
            return due[0]
        return min(
            (each for each in self.having(Status.READY, cards) if each.source or with_bots),
            key=lambda each: (-each.cost, abs(each.level - self.level), each.found_at),
            default=None,
        )

    def surplus(self) -> list[Entry]:
        """List the waiting puzzles for which there is no room: the cheapest, and the oldest."""
        ready = sorted(self.having(Status.READY), key=lambda each: (each.cost, each.found_at))
        seen = [*self.having(Status.MISSED), *self.having(Status.OPEN)]
        return [
            *[each for each in ready if each.source][:-MOST_OWN],
            *[each for each in ready if not each.source][:-MOST_FROM_BOTS],
            *sorted(seen, key=lambda each: each.opened_at)[:-MOST_MISSED],
        ]
