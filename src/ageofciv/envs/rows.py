"""A row holds one game of a batch, with all that replays it. It is compiled with the engine."""

from collections.abc import Sequence
from typing import Final

from ageofciv.bots.tree import zeros
from ageofciv.engine import constants as c
from ageofciv.engine.random_generator import STRIDE, WORD, RandomGenerator, scramble
from ageofciv.engine.setup import PILE_KINDS, Deal
from ageofciv.engine.state import State

MAX_DEALT: Final = c.MAX_SECTION + c.ACTION_CARDS + c.MAX_WONDERS + c.EVENTS + c.MAX_INNOVATIONS


def seed_after(seed: int) -> int:
    """Return a seed that follows from this one. Both are below 2**64."""
    return scramble(((seed ^ WORD) + STRIDE) & WORD)


class Record:
    """A record is a deal, with its piles end to end in the order of their kinds, and the moves."""

    def __init__(self, room: int) -> None:
        self.count, self.room, self.moves = 0, room, zeros("i", room)
        if not c.COMPILED:
            self.starts, self.cards = [0] * (c.KINDS + 1), [0] * MAX_DEALT

    def begin(self, deal: Deal) -> None:
        self.count = 0
        for kind in range(c.KINDS):
            first = self.starts[kind]
            self.starts[kind + 1] = first + deal.sizes[kind]
            for place in range(deal.sizes[kind]):
                self.cards[first + place] = deal.card(kind, place)

    def add(self, move: int) -> None:
        self.moves[self.count] = move
        self.count += 1

    def copy_from(self, other: "Record") -> None:
        """Overwrite this record with another, for whose moves it has room."""
        self.count = other.count
        self.starts[:] = other.starts
        self.cards[:] = other.cards
        for nth in range(other.count):
            self.moves[nth] = other.moves[nth]

    def make_room(self, room: int) -> None:
        if room > self.room:
            moves = zeros("i", room)
            for nth in range(self.count):
                moves[nth] = self.moves[nth]
            self.room, self.moves = room, moves

    def piles(self) -> list[list[int]]:
        return [
            [self.cards[place] for place in range(self.starts[kind], self.starts[kind + 1])]
            for kind in PILE_KINDS
        ]

    def codes(self) -> list[int]:
        return [self.moves[nth] for nth in range(self.count)]


class Row:
    """A row holds game after game, so that the positions stay side by side in memory."""

    def __init__(self, s: State, record: Record, ended: Record) -> None:
        self.state, self.record = s.copy(), record
        self.ended, self.has_ended = ended, False  # the game that last ended here
        self.seat = 0  # the learner's, or with no rivals the one to move
        self.is_done = False  # its game has ended, and it has not been dealt another
        self.is_waiting = False  # for something that takes the GIL
        self.chance = self.future = 0  # the seeds of the rivals' next move, and of later deals

    def make_room(self, moves: int) -> None:
        """Make room for so many moves and one more, which a step plays without asking."""
        if moves >= self.record.room:
            self.record.make_room(2 * moves)
            self.ended.make_room(2 * moves)

    def copy_from(self, other: "Row") -> None:
        self.state.copy_from(other.state)
        self.make_room(other.record.count)
        self.record.copy_from(other.record)
        self.seat, self.is_done = other.seat, other.is_done

    def saved(self) -> "Row":
        record = Record(self.record.count + 1)
        twin = Row(self.state, record, record)
        twin.copy_from(self)
        twin.chance, twin.future = self.chance, self.future
        return twin

    def shuffle(self, rng: RandomGenerator) -> None:
        """Draw anew all that a player cannot know: the deck, the rivals' errors and later deals."""
        self.chance, self.future = rng.word(), rng.word()
        top = self.record.starts[c.CIV] + c.MARKET_SIZE
        first, size = top + self.state.drawn, self.record.starts[c.CIV + 1] - top - self.state.drawn
        rng.permute(size)
        for place in range(size):
            rng.order[place] = self.record.cards[first + rng.order[place]]
        for place in range(size):
            self.record.cards[first + place] = rng.order[place]
        for place in range(self.state.drawn, min(self.state.drawn + size, c.MAX_DRAWS)):
            self.state.deck[place] = self.record.cards[top + place]


def row_of(s: State, piles: list[list[int]], codes: Sequence[int]) -> Row:
    """Make a row from a game's position, its deal and its moves."""
    deal, record = Deal(), Record(len(codes) + 1)
    for nth in range(len(PILE_KINDS)):
        deal.stack(PILE_KINDS[nth], piles[nth])
    record.begin(deal)
    for code in codes:
        record.add(code)
    row = Row(s, record, record)
    row.seat, row.is_done = s.seat, s.phase == c.OVER
    return row
