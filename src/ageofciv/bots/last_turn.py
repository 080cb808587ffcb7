"""Anybody can count the last turn out, since nothing comes after it to be judged."""

from typing import Final

from ageofciv.bots.tree import NO_NODE, Tree, zeros
from ageofciv.engine import constants as c
from ageofciv.engine.holdings import hand
from ageofciv.engine.idling import end_now
from ageofciv.engine.lookahead import forget_deck, position_key
from ageofciv.engine.moves import MoveList
from ageofciv.engine.state import State
from ageofciv.engine.turn import apply, offer_moves

MOST_TRIES: Final = 2000  # which covers most turns whole, and takes the plain engine under a second
LENGTH_SHARE: Final = 3  # The lines of one length get a third of the tries that are left.


def means_of(s: State) -> int:
    """Guess what the mover can still make of their workers and coins, in half points."""
    return 4 * hand(s, s.seat) + s.coins[s.seat]


class LastTurn:
    """A line is a shorter line and one more move. Line 0 has no moves."""

    def __init__(self, sample: State, seen: Tree, most_tries: int) -> None:
        """`seen` is only borrowed to know positions again. It has room for `most_tries` or more."""
        self.seen, self.most_tries = seen, most_tries
        self.start, self.here = sample.copy(), sample.copy()
        self.after, self.moves = sample.copy(), MoveList()
        self.moves.trial = sample.copy()
        self.shorter, self.last_move = zeros("i", most_tries), zeros("i", most_tries)
        self.opening, self.promise = zeros("i", most_tries), zeros("i", most_tries)
        self.queue = zeros("i", most_tries)  # by length, and then those that promise most first
        self.lines = self.first_longer = self.tries_left = 0
        self.best_move = self.best_points = self.best_result = 0

    def offer(self, s: State) -> int:
        """Put the legal moves in `moves`, and return their number."""
        offer_moves(s, self.moves)
        return self.moves.count

    def count_out(self, s: State) -> int:
        """Return which of `moves` begins the shortest line to the player's best final score.

        A turn with too many lines is still followed to its end, along those that promise most.
        """
        self.start.copy_from(s)
        forget_deck(self.start)
        self.seen.clear()
        self.best_move, self.best_result = c.END, -1
        self.lines, self.first_longer, self.tries_left = 1, 0, self.most_tries
        while self.first_longer < self.lines and self.tries_left > 0:
            first, self.first_longer = self.first_longer, self.lines
            kept = self.tries_left - self.tries_left // LENGTH_SHARE
            for place in range(first, self.first_longer):
                self.extend(self.queue[place])
                if self.tries_left <= kept:
                    break
        return self.best_move

    def reach(self, line: int) -> None:
        if line:
            self.reach(self.shorter[line])
            apply(self.here, self.last_move[line])
        else:
            self.here.copy_from(self.start)

    def extend(self, line: int) -> None:
        self.reach(line)
        if line:
            offer_moves(self.here, self.moves)
        # The moves that stop are listed last, and should win a tie.
        for nth in range(self.moves.count - 1, -1, -1):
            self.tries_left -= 1
            self.after.copy_from(self.here)
            apply(self.after, self.moves.moves[nth])
            key = position_key(self.after)
            if self.seen.find(key) == NO_NODE:
                self.seen.add_node(key)
                self.judge(self.after, line, self.moves.moves[nth])

    def judge(self, s: State, line: int, move: int) -> None:
        """Score the position after a line and a move, which this uses up."""
        seat, opening = self.start.seat, self.opening[line] if line else move
        goes_on, means = s.phase not in (c.DAWN, c.OVER), means_of(s)
        end_now(s)
        result = s.points[seat]  # and then the tie-breaks of G1
        result = (result * (c.MAX_WORKERS + 1) + s.workers[seat]) * (c.MAX_AMOUNT + 1)
        result += s.coins[seat]
        if result > self.best_result:
            self.best_move, self.best_points, self.best_result = opening, s.points[seat], result
        if goes_on and self.tries_left > 0:
            self.shorter[self.lines], self.last_move[self.lines] = line, move
            self.opening[self.lines] = opening
            self.enqueue(2 * s.points[seat] + means)

    def enqueue(self, promise: int) -> None:
        place = self.lines
        while place > self.first_longer and self.promise[self.queue[place - 1]] < promise:
            self.queue[place] = self.queue[place - 1]
            place -= 1
        self.queue[place], self.promise[self.lines] = self.lines, promise
        self.lines += 1
