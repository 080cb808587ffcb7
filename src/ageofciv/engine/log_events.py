"""Log events say what a move did. These functions add them up, and shorten them for telling."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ageofciv.engine import constants as c
from ageofciv.engine.moves import unpack_effect_subject

# These kinds of log event are made from the engine's.
SUMMED = -1  # It stands for `subject` others of one seat, and adds them up.
NO_ROOM = -2  # A worker was not gained, because the player has all that they may have.
LogRow = tuple[int, int, int, int, int, int]  # a log event as the engine writes it


class LogEvent(NamedTuple):
    """This is one thing that a move did. The amounts of a move's log events add up to its effect."""

    kind: int
    seat: int
    subject: int
    coins: int
    points: int
    workers: int

    @property
    def ability(self) -> int | None:
        """This is the ability that the log event is about, if any."""
        if self.kind in (c.EFFECT_APPLIED, c.PLACED_OTHERWISE, c.AFFECTED):
            return unpack_effect_subject(self.subject)[0]
        return self.subject if self.kind in _ABOUT_AN_ABILITY else None

    @property
    def by(self) -> int | None:
        """This is the rival whose card did it, if it is a rival's doing."""
        if self.kind == c.AFFECTED:
            return unpack_effect_subject(self.subject)[2]
        return self.subject if self.kind == c.GAVE_COINS else None


_ABOUT_AN_ABILITY = {
    *(c.PLACED, c.GAINED, c.DEMANDED, c.SPARED, c.EXCHANGED),
    *(c.USED, c.PAID, c.SKIPPED, c.LAPSED),
}
_AFTER_A_TURN = (c.ROUND_BEGAN, c.FINAL_SCORING)
_CAN_BE_MANY = {
    *(c.GAINED, c.DEMANDED, c.SPARED, c.PAID, c.LAPSED),
    *(c.EFFECT_APPLIED, c.GAVE_COINS, c.TOOK_COINS, c.AFFECTED, NO_ROOM),
}


def is_worth_telling(log_event: LogEvent) -> bool:
    changes_nothing = not (log_event.coins or log_event.points or log_event.workers)
    is_amount = log_event.kind in (c.TOOK_BONUS, c.NEW_WORKERS, c.GAINED, c.PAID, c.AFFECTED)
    return not (changes_nothing and is_amount) and log_event.kind != c.HANDED_OVER


def netted(rows: Iterable[LogRow]) -> list[LogEvent]:
    """Take what a limit cut off out of the gains and losses that it was cut from.

    The engine adds up a moment's amounts and then limits the sum (R14), so its own log tells of
    workers that were never gained and of coins that were never lost.
    """
    kept = list[LogEvent]()
    for event in map(LogEvent._make, rows):
        if event.kind != c.CLAMPED:
            kept.append(event)
            continue
        cut = [event.coins, event.points, event.workers]
        for place in reversed(range(len(kept))):
            if not any(cut):
                break
            if (earlier := kept[place]).seat == event.seat:
                amounts = [_cancelled(*each) for each in zip(earlier[3:], cut, strict=True)]
                kept[place] = LogEvent(*earlier[:3], *(amount for amount, _ in amounts))
                cut = [rest for _, rest in amounts]
        if event.workers < 0:
            kept.append(LogEvent(NO_ROOM, event.seat, 0, 0, 0, 0))
    return kept


def _cancelled(amount: int, cut: int) -> tuple[int, int]:
    """Return what is left of two amounts once opposite ones have cancelled each other."""
    if amount * cut >= 0:
        return amount, cut
    return (amount + cut, 0) if abs(amount) > abs(cut) else (0, amount + cut)


def parted(log_events: Sequence[LogEvent]) -> tuple[Sequence[LogEvent], Sequence[LogEvent]]:
    """Part a move's log events into those of its turn, and those of a new round or the game's end."""
    for start, each in enumerate(log_events):
        if each.kind in _AFTER_A_TURN:
            return log_events[:start], log_events[start:]
    return log_events, ()


def total(log_events: Iterable[LogEvent]) -> tuple[int, int, int]:
    """Add up the coins, the points and the workers."""
    coins = points = workers = 0
    for each in log_events:
        coins, points, workers = coins + each.coins, points + each.points, workers + each.workers
    return coins, points, workers


def abridged(log_events: Sequence[LogEvent], most: int) -> Sequence[LogEvent]:
    """Sum up, for each seat, what abilities do beyond the first `most` things in a part of a move.

    A new round and the final scoring each begin a part. The amounts still add up to the same.
    """
    if len(log_events) <= most:
        return log_events
    kept, sums, left = list[LogEvent](), dict[int, LogEvent](), most
    for event in log_events:
        if event.kind in _AFTER_A_TURN:
            kept, sums, left = [*kept, *sums.values()], {}, most
        left -= event.kind in _CAN_BE_MANY
        if left >= 0 or event.kind not in _CAN_BE_MANY:
            kept.append(event)
        else:
            _, _, n, coins, points, workers = sums.get(event.seat, (0,) * 6)
            amounts = coins + event.coins, points + event.points, workers + event.workers
            sums[event.seat] = LogEvent(SUMMED, event.seat, n + 1, *amounts)
    return [*kept, *sums.values()]
