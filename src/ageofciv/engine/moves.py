"""A move, a refusal and the subject of an effect's log event are each packed into one integer."""

from typing import Final

from ageofciv.engine.constants import COMPILED, LEGAL, MAX_MOVES
from ageofciv.engine.state import State

KIND_BITS: Final = 4
CARD_BITS: Final = 11
NTH_BITS: Final = 4
TARGET_SHIFT: Final = KIND_BITS + CARD_BITS + NTH_BITS
REASON_BITS: Final = 8
NUMBER_BITS: Final = 20
ABILITY_SPAN: Final = 2**14
OPERATION_SPAN: Final = 2**5
MAX_LOGGED_NUMBER: Final = 2000


def low_bits(value: int, bits: int) -> int:
    return value & ((1 << bits) - 1)


def make_move(kind: int, card: int, nth: int) -> int:
    """Pack a move. `nth` counts a card's slots from 0, main before legacy."""
    return kind | (card | nth << CARD_BITS) << KIND_BITS


def with_target(move: int, target: int) -> int:
    return move | target << TARGET_SHIFT


def kind_of(move: int) -> int:
    return low_bits(move, KIND_BITS)


def card_of(move: int) -> int:
    return low_bits(move >> KIND_BITS, CARD_BITS)


def nth_of(move: int) -> int:
    return low_bits(move >> (KIND_BITS + CARD_BITS), NTH_BITS)


def target_of(move: int) -> int:
    return move >> TARGET_SHIFT


def shortfall(reason: int, need: int, have: int) -> int:
    """Return LEGAL if the player has enough, and otherwise a refusal with both numbers."""
    return (reason | (need | have << NUMBER_BITS) << REASON_BITS) if need > have else LEGAL


def unpack_refusal(refusal: int) -> tuple[int, int, int]:
    """Return a refusal's reason, what is needed, and what the player has."""
    numbers = refusal >> REASON_BITS
    return low_bits(refusal, REASON_BITS), low_bits(numbers, NUMBER_BITS), numbers >> NUMBER_BITS


def effect_subject(ability: int, operation: int, number: int) -> int:
    """Pack what an effect did, for the log. The number is an amount or a card."""
    told = max(-MAX_LOGGED_NUMBER, min(number, MAX_LOGGED_NUMBER))
    return (told * OPERATION_SPAN + operation) * ABILITY_SPAN + ability


def unpack_effect_subject(subject: int) -> tuple[int, int, int]:
    rest, ability = divmod(subject, ABILITY_SPAN)
    return ability, rest % OPERATION_SPAN, rest // OPERATION_SPAN


class MoveList:
    """Move generation fills this buffer."""

    def __init__(self) -> None:
        self.count = 0
        self.is_lent = False
        self.tries_left = 0  # see `dead_ends.py`
        # An owner that keeps to one pack can lend a position to try moves on, which spares the GIL.
        self.trial: State | None = None
        if not COMPILED:
            self.moves = [0] * MAX_MOVES

    def add(self, move: int) -> None:
        self.moves[self.count] = move
        self.count += 1

    def add_if(self, move: int, is_legal: bool) -> None:
        # No branch: the processor cannot predict what a player can afford.
        self.moves[self.count] = move
        self.count += is_legal

    def has(self, move: int) -> bool:
        found = False
        for nth in range(self.count):
            found |= self.moves[nth] == move
        return found


_shared_moves = MoveList()


def borrow_moves() -> MoveList:
    """Lend an empty buffer. The borrower clears `is_lent` when it has finished.

    Plain Python always gets a new one, since another thread could come between test and set.
    """
    moves = _shared_moves if COMPILED and not _shared_moves.is_lent else MoveList()
    moves.is_lent, moves.count = True, 0
    return moves
