"""Play one move in each of many games, and fill their arrays. It is compiled with the engine."""

from collections.abc import Sequence
from typing import Any, Final

from ageofciv.bots.chooser import Chooser
from ageofciv.bots.guards import NO_MOVE
from ageofciv.engine import constants as c
from ageofciv.engine.counts import begin_counting, end_counting
from ageofciv.engine.moves import MoveList
from ageofciv.engine.random_generator import WORD, RandomGenerator
from ageofciv.engine.setup import Deal
from ageofciv.engine.state import State
from ageofciv.engine.turn import apply, offer_moves
from ageofciv.envs.encoder import Encoder, Masker, reward_of
from ageofciv.envs.pointers import bytes_in, numbers_in, prefetch, visit
from ageofciv.envs.rows import Row, seed_after

# A row's order is an action, or one of these.
GIVE_UP: Final = -1  # ends the game as a loss for its player
DEAL_ANEW: Final = -2
STAY_DONE: Final = -3
LEAVE_ALONE: Final = -4


class Rival:
    """A rival is one of our bots, or else it waits to be told its moves from Python."""

    def __init__(self, chooser: Chooser | None, is_ours: bool) -> None:
        """One of ours with no chooser moves at random."""
        self.chooser, self.is_ours = chooser, is_ours

    def move_in(self, row: Row, moves: MoveList, rng: RandomGenerator) -> int:
        """Choose as a bot with the row's seed does, or return NO_MOVE."""
        if not self.is_ours:
            return NO_MOVE
        rng.counter = row.chance
        row.chance = rng.word()
        if self.chooser is None:
            offer_moves(row.state, moves)
            return moves.moves[rng.below(moves.count)]
        self.chooser.follow(rng)
        return self.chooser.choose(row.state, row.record.moves, row.record.count)


class Stepper:
    """Each thread has a stepper. They share the rows and the arrays, and nothing else that changes."""

    def __init__(
        self,
        sample: State,
        encoder: Encoder,
        masker: Masker,
        rows: tuple[Row, ...],
        arrays: dict[str, Any],
        rivals: Sequence[Rival],
        skips_forced: bool,
        deals_again: bool,
    ) -> None:
        """`sample` is a game that has not begun. The rivals are in turn order after the learner."""
        self.sample, self.encoder, self.masker = sample, encoder, masker
        self.rows, self.row_count = rows, len(rows)
        self.skips_forced, self.deals_again = skips_forced, deals_again
        self.is_compact = arrays["observations"].itemsize == 1
        if self.is_compact:
            self.bytes = arrays["observations"]
        else:
            self.floats = arrays["observations"]
            self.bytes = arrays["masks"][:1, :1].repeat(encoder.size, 1)  # one row to work in
        self.masks, self.seats, self.rewards = arrays["masks"], arrays["seats"], arrays["rewards"]
        self.terminated, self.orders = arrays["terminated"], arrays["orders"]
        self.legal = arrays["legal"]  # the masks as bits, which no caller can write to
        self.has_rivals, self.has_waiting = len(rivals) > 0, False
        if rivals:
            self.first_rival, self.second_rival = rivals[0], rivals[1 % len(rivals)]
            self.third_rival = rivals[2 % len(rivals)]
        self.rng, self.moves, self.cards = RandomGenerator(0), MoveList(), Deal()
        self.moves.trial = sample.copy()

    def take_actions(self, actions: Any, gives_up: bool) -> int:
        """Make the actions the rows' orders. Return the first row whose action is refused, or -1."""
        for number in range(self.row_count):
            action = actions[number]
            if not self.deals_again and self.is_done(number):
                action = STAY_DONE
            elif not 0 <= action < self.masker.size:
                return number
            elif not self.legal[number, action >> 3] >> (action & 7) & 1:
                if not gives_up:
                    return number
                action = GIVE_UP
            self.orders[number] = action
        return -1

    def is_done(self, number: int) -> bool:
        row = self.rows[number]
        return row.is_done

    def obey_rows(self, first: int, end: int) -> None:
        for number in range(first, end):
            if self.orders[number] != LEAVE_ALONE:
                prefetch(self, number, end)
                visit(self, number)

    def obey(self, row: Row, number: int) -> None:
        order = self.orders[number]
        self.clear_result(row, number)
        if order == STAY_DONE:
            self.show(row, number)
            return
        if order == DEAL_ANEW:
            row.seat = number % self.sample.players
            row.has_ended = self.terminated[number] = False
            self.deal(row, number)
        elif order == GIVE_UP:
            self.finish(row, number)
        else:
            self.play(row, self.masker.codes[order])
        self.go_on(row, number)

    def clear_result(self, row: Row, number: int) -> None:
        self.terminated[number] = row.is_done
        for seat in range(self.sample.players):
            self.rewards[number, seat] = 0

    def play(self, row: Row, move: int) -> None:
        apply(row.state, move)
        row.record.add(move)

    def deal(self, row: Row, number: int) -> None:
        """Deal the row's next game. The row's number goes into each seed, so no two rows agree."""
        self.rng.counter = (row.future + number) & WORD
        row.chance = seed_after(self.rng.counter)
        row.future = seed_after(seed_after(row.future) ^ number)
        has_events, has_tiles = self.sample.events[0] != c.NO_CARD, self.sample.innovations_left > 0
        self.cards.shuffle(self.sample.arrays, self.sample.players, has_events, has_tiles, self.rng)
        row.state.copy_from(self.sample)
        self.cards.lay_out(row.state)
        row.record.begin(self.cards)
        row.is_done = False

    def go_on(self, row: Row, number: int) -> None:
        """Play on until the row needs an action, or has to wait."""
        row.is_waiting = False
        while True:
            if row.state.phase == c.OVER and not row.is_done:
                self.finish(row, number)
            if row.record.count == row.record.room:
                move = NO_MOVE
            elif self.has_rivals and row.state.seat != row.seat and not row.is_done:
                move = self.rivals_move(row)
            elif self.show(row, number):
                return
            else:
                move = self.moves.moves[0]
            if move == NO_MOVE:
                row.is_waiting = self.has_waiting = True
                return
            self.play(row, move)

    def rivals_move(self, row: Row) -> int:
        nth = (row.state.seat + row.state.players - row.seat) % row.state.players
        if nth == 1:
            return self.first_rival.move_in(row, self.moves, self.rng)
        if nth == 2:
            return self.second_rival.move_in(row, self.moves, self.rng)
        return self.third_rival.move_in(row, self.moves, self.rng)

    def finish(self, row: Row, number: int) -> None:
        """End a row's game. If it is not over, its mover loses, and the others share the win."""
        self.terminated[number], loss = 1, -1.0 / (row.state.players - 1)
        for seat in range(row.state.players):
            if row.state.phase == c.OVER:
                self.rewards[number, seat] = reward_of(row.state, seat)
            else:
                self.rewards[number, seat] = loss if seat == row.state.seat else loss * loss
        row.ended.copy_from(row.record)
        row.has_ended = row.is_done = True
        if self.deals_again:
            self.deal(row, number)

    def show(self, row: Row, number: int) -> bool:
        """Fill the row's arrays and return True, unless its only move is to be skipped."""
        begin_counting(row.state)
        self.moves.count = 0
        if not row.is_done:
            offer_moves(row.state, self.moves)
        is_shown = self.moves.count != 1 or not self.skips_forced
        if is_shown:
            self.write(row, number)
        end_counting(row.state)
        return is_shown

    def write(self, row: Row, number: int) -> None:
        self.seats[number] = row.seat = row.seat if self.has_rivals else row.state.seat
        out = bytes_in(self.bytes, number if self.is_compact else 0)
        self.encoder.write(row.state, row.seat, out)
        if not self.is_compact:
            self.encoder.widen(row.state, row.seat, out, numbers_in(self.floats, number))
        self.masker.write(self.moves, bytes_in(self.masks, number), bytes_in(self.legal, number))

    def waiting_rows(self) -> list[int]:
        numbers = []
        for number in range(self.row_count):
            row = self.rows[number]
            if row.is_waiting:
                numbers.append(number)
        return numbers

    def resume(self, number: int, moves: list[int]) -> None:
        """Play these legal moves in a row that waits, and go on."""
        row = self.rows[number]
        row.make_room(row.record.count + len(moves))
        for move in moves:
            self.play(row, move)
        self.go_on(row, number)
        self.has_waiting = False  # The caller sees to this row until it no longer waits.

    def restore(self, numbers: list[int], saved: list[Row], has_seeds: bool, seed: Any) -> None:
        """Put saved rows in place. Given a `seed`, draw anew whatever is hidden in them."""
        mixed_seed = 0 if seed is None else seed_after(seed)
        for nth in range(len(numbers)):
            number, source = numbers[nth], saved[nth]
            row = self.rows[number]
            row.copy_from(source)
            row.has_ended = row.is_waiting = False
            if seed is not None:
                self.rng.counter = seed_after(mixed_seed ^ number)
                row.shuffle(self.rng)
            elif has_seeds:
                row.chance, row.future = source.chance, source.future
            self.moves.count = 0
            if not row.is_done:
                row.seat = row.state.seat
                offer_moves(row.state, self.moves)
            self.clear_result(row, number)
            self.write(row, number)
