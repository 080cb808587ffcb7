"""A seat is a place at a table, with whoever plays it."""

from dataclasses import dataclass, replace
from enum import StrEnum

STAND_IN = "normal"  # the bot that plays for a person who is away


class Away(StrEnum):
    """This says why a person is not playing their seat."""

    NO = ""
    INVITED = "invited"  # to a rematch, and has not answered
    CLOCK = "clock"
    LEFT = "left"
    RESIGNED = "resigned"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Seat:
    colour: int  # names the seat for good: its place in the turn order is drawn at the start
    name: str = ""
    bot: str | None = None
    holder: str | None = None  # the id of the player
    away: Away = Away.NO
    stand_in_turns: int = 0  # that the stand-in finished
    rating: int | None = None  # when the player sat down
    claim: str | None = None  # the hash of the secret that takes over a reissued seat
    out_order: int = 0  # 1 for the first to resign or be removed, 2 for the next
    out_at: int | None = None  # how many moves the game had then, if that is known
    missed_deadlines: int = 0
    lapse_round: int = 0  # whose turn the person went away in, while that turn or its sequel lasts

    @property
    def is_open(self) -> bool:
        return self.bot is None and self.holder is None

    @property
    def is_playing(self) -> bool:
        """Tell whether a person plays the seat now."""
        return self.holder is not None and not self.away

    @property
    def can_return(self) -> bool:
        return self.away in (Away.CLOCK, Away.LEFT)

    @property
    def is_out(self) -> bool:
        return self.away in (Away.RESIGNED, Away.REMOVED)

    @property
    def has_missed_a_turn(self) -> bool:
        return bool(self.stand_in_turns or self.missed_deadlines)

    @property
    def has_stand_in(self) -> bool:
        return self.can_return or self.is_out

    def after(self, moves: int) -> "Seat":
        """Return the seat as it was after so many moves. Of its absences, only going out is dated."""
        was_out = self.out_at is not None and self.out_at <= moves
        return self if was_out else replace(self, away=Away.NO, out_order=0)

    @property
    def level(self) -> str | None:
        """Return the level of the bot that plays the seat now, if one does."""
        return self.bot or (STAND_IN if self.has_stand_in else None)
