"""A chat holds what is said at a table, with notices of who came and went."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ageofciv.server.errors import Refused
from ageofciv.server.tables.model.seat import Seat
from ageofciv.text.language import N_

KEPT_LINES = 100
MAX_WATCHERS_MUTES = 200
MAX_MESSAGES = 1000  # from one seat, since the receipt of each is kept
SAID, DECLINED = "said", "declined"


class ChatLine(NamedTuple):
    number: int
    kind: str  # SAID, a reason to be away, or another notice, such as "returned"
    colour: int
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Chat:
    lines: tuple[ChatLine, ...] = ()
    mutes: frozenset[tuple[str, int]] = frozenset()  # who does not hear which colour
    receipts: tuple[tuple[int, str], ...] = ()  # each message's colour, and a hash of its request

    def with_message(self, seat: Seat, text: str, receipt: str | None) -> "Chat":
        if receipt is None:
            return self.plus(SAID, seat, text)
        if sum(colour == seat.colour for colour, _ in self.receipts) >= MAX_MESSAGES:
            message = N_("You have sent {limit} messages at this table, which is the most.")
            raise Refused(message, limit=MAX_MESSAGES)
        receipts = (*self.receipts, (seat.colour, receipt))
        return replace(self.plus(SAID, seat, text), receipts=receipts)

    def plus(self, kind: str, seat: Seat, text: str = "") -> "Chat":
        number = self.lines[-1].number + 1 if self.lines else 1
        line = ChatLine(number, str(kind), seat.colour, seat.name, text)
        return replace(self, lines=(*self.lines, line)[-KEPT_LINES:])

    def muting(self, listener: str, colour: int, *, is_muted: bool, is_seated: bool) -> "Chat":
        if not is_muted:
            return replace(self, mutes=self.mutes - {(listener, colour)})
        if not is_seated and len(self.mutes) >= MAX_WATCHERS_MUTES:
            raise Refused(N_("Too many people have muted someone at this table."))
        return replace(self, mutes=self.mutes | {(listener, colour)})

    def without_receipts(self, colour: int) -> "Chat":
        """Forget a seat's request ids, since whoever takes it over may number theirs from 1 again."""
        return replace(self, receipts=tuple(each for each in self.receipts if each[0] != colour))

    def without(self, colour: int) -> "Chat":
        """Remove a seat's name, messages and mutes, so that whoever sits there next starts afresh."""
        lines = (
            line._replace(name="", text="") if line.colour == colour else line
            for line in self.lines
        )
        mutes = frozenset(mute for mute in self.mutes if mute[1] != colour)
        return replace(self.without_receipts(colour), lines=tuple(lines), mutes=mutes)

    def without_refusal(self, colour: int) -> "Chat":
        """Blank the name in the notice of a declined rematch, which alone names someone with no seat."""
        lines = (
            line._replace(name="") if (line.kind, line.colour) == (DECLINED, colour) else line
            for line in self.lines
        )
        return replace(self, lines=tuple(lines))

    def heard_by(self, listener: str) -> tuple[ChatLine, ...]:
        return tuple(
            line
            for line in self.lines
            if line.kind != SAID or (line.text and (listener, line.colour) not in self.mutes)
        )
