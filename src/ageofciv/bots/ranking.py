"""A ranking gives a search's first moves in order, once the guards have marked them up or down."""

from typing import Final

from ageofciv.bots.guards import DOES_MORE, HAS_GAIN, NO_MOVE, Guards
from ageofciv.bots.search import ROOT, WORST, Search
from ageofciv.bots.tree import zeros
from ageofciv.engine import constants as c
from ageofciv.engine.state import State

IDLE_MOVE: Final = 90  # marked down by this in an exact search, which is less than a tie-break
# How far a move has come
UNTRIED: Final = 0
TAKEN: Final = 2  # Between the two, it has been tried.


class Ranking:
    def __init__(self, guards: Guards, size: int) -> None:
        """`size` is the most moves that it can hold."""
        self.guards = guards
        self.moves, self.ranks = zeros("i", size), zeros("i", size)
        self.upper_bounds, self.progress = zeros("i", size), zeros("i", size)
        self.count, self.is_exact = 0, False

    def read(self, search: Search) -> None:
        """Take the first moves of a search, which is then free for other work."""
        self.count, self.is_exact = 0, search.is_exact()
        for edge in range(search.tree.first_edge[ROOT], search.tree.edges_end[ROOT]):
            self.add(search.tree.move[edge], search.lead(search.tree.child[edge], search.root.seat))
        self.rewind()

    def add(self, move: int, rank: int) -> None:
        self.moves[self.count], self.ranks[self.count] = move, rank
        self.count += 1

    def rank_of(self, move: int) -> int:
        """Return the search's own rank for a move, or WORST if the move is not legal."""
        for nth in range(self.count):
            if self.moves[nth] == move:
                return self.ranks[nth]
        return WORST

    def rewind(self) -> None:
        # The network can misjudge mid-turn by more than a small gain.
        over_ending = WORST if self.is_exact else self.rank_of(c.END) + 1
        for nth in range(self.count):
            self.upper_bounds[nth], self.progress[nth] = max(self.ranks[nth], over_ending), UNTRIED

    def take(self, s: State) -> int:
        """Return the best move that has not been taken, or NO_MOVE.

        Trying a move is slow, so each keeps the best rank that it could get until it comes on top.
        """
        while True:
            top = -1
            for nth in range(self.count):
                is_higher = top < 0 or self.upper_bounds[nth] > self.upper_bounds[top]
                if is_higher and self.progress[nth] != TAKEN:
                    top = nth
            if top < 0:
                return NO_MOVE
            self.progress[top] += 1
            if self.progress[top] == TAKEN:
                return self.moves[top]
            self.upper_bounds[top] = self.tried_rank(s, top)

    def tried_rank(self, s: State, nth: int) -> int:
        changes = self.guards.changes(s, self.moves[nth])
        if changes == HAS_GAIN:
            return self.upper_bounds[nth]
        if changes & (HAS_GAIN | DOES_MORE) and not self.guards.buys_in_vain(s, self.moves[nth]):
            return self.ranks[nth]
        return self.ranks[nth] - IDLE_MOVE if self.is_exact else WORST
