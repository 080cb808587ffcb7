"""A chooser picks the moves of every level, for a bot and for the rivals of a batch alike.

The levels below `hard` search little, and the weakest also misjudge what they find. They err as
someone new to the game does, by grabbing points too early and by backing the wrong plan. An error
only chooses among moves that do something, so it never looks like giving up.
"""

from typing import Final

from ageofciv.bots.budget import edges_for, iterations_for, share_of_turn
from ageofciv.bots.guards import NO_MOVE, Guards, is_stop, play_blind, rested_last_turn
from ageofciv.bots.last_turn import MOST_TRIES, LastTurn
from ageofciv.bots.network import ONE_POINT, Evaluator
from ageofciv.bots.ranking import Ranking
from ageofciv.bots.search import ROOT, WORST, Search
from ageofciv.bots.tree import zeros
from ageofciv.bots.vectors import Ints
from ageofciv.engine import constants as c
from ageofciv.engine.random_generator import RandomGenerator
from ageofciv.engine.state import State

PLAIN_SEARCH: Final = -1  # as an error, for a level that plays whatever its search finds
GREED: Final = 4  # with an error of 25%, a point in hand counts double


class Chooser:
    """A chooser serves one pack and one thread. A game's `history` has `count` moves so far."""

    def __init__(self, evaluator: Evaluator, sample: State, size: int) -> None:
        """`size` is the most edges that any of its searches will have."""
        self.search, self.rng = Search(evaluator, max(size, MOST_TRIES)), RandomGenerator(0)
        self.search.begin(sample, self.rng)
        self.guards = Guards(evaluator, sample)
        self.ranking = Ranking(self.guards, c.MAX_MOVES)
        self.last_turn = LastTurn(sample, self.search.tree, MOST_TRIES)
        self.after, self.looks = sample.copy(), zeros("i", c.MAX_MOVES)
        self.error = self.most_edges = self.iterations_left = 0
        self.a_turn = 0.0

    def set_level(self, iterations: float, error: int, most_edges: int) -> None:
        """Search for so many iterations a turn, and stop when a move's tree has `most_edges`.

        Each move is overrated by up to `error` thousandths of the points that the player has yet
        to gain. So the errors fit any pack's scale of points, and shrink as the end comes into sight.
        """
        self.a_turn, self.error, self.most_edges = iterations, error, most_edges

    def follow(self, rng: RandomGenerator) -> None:
        """Take the random numbers that this generator would give next."""
        self.rng.counter = rng.counter

    def choose(self, s: State, history: Ints, count: int) -> int:
        """Take all the steps below at once. A bot takes them singly, to watch its clock."""
        move = self.sure_move(s, history, count)
        if move != NO_MOVE:
            return move
        self.begin(s, iterations_for(share_of_turn(s, history, count), self.a_turn))
        self.think(self.iterations_left)
        return self.pick(s, history, count)

    def sure_move(self, s: State, history: Ints, count: int) -> int:
        """Return the move if it needs no search, or else NO_MOVE."""
        if self.last_turn.offer(s) == 1:
            return self.last_turn.moves.moves[0]
        if s.round < c.ROUNDS or self.error == PLAIN_SEARCH:
            return NO_MOVE
        best = self.last_turn.count_out(s)
        if best != c.REST or not rested_last_turn(s, history, count):
            return best
        # A second rest has to score, not just break ties.
        points, works = self.last_turn.best_points, 0
        for nth in range(self.last_turn.offer(s)):
            move = self.last_turn.moves.moves[works] = self.last_turn.moves.moves[nth]
            works += self.guards.is_work(s, move)
        self.last_turn.moves.count = works
        move = self.last_turn.count_out(s)
        return move if works and self.last_turn.best_points >= points else best

    def begin(self, s: State, iterations: int) -> None:
        self.iterations_left = max(iterations, 1)
        self.search.tree.size = edges_for(iterations, self.most_edges)
        self.search.restart(s)

    def think(self, most: int) -> bool:
        """Search for up to so many iterations, and return whether there is more to do."""
        iterations = min(most, self.iterations_left)
        self.iterations_left -= iterations
        return self.search.run(iterations) and self.iterations_left > 0

    def pick(self, s: State, history: Ints, count: int) -> int:
        self.ranking.read(self.search)
        if self.error == PLAIN_SEARCH:
            return self.ranking.take(s)
        best = self.sound_move(s)
        if best == c.REST and rested_last_turn(s, history, count):
            best = self.best_work(s, best)
        return self.misjudge(s, best, self.search.tree.points[ROOT * c.MAX_PLAYERS + s.seat])

    def sound_move(self, s: State) -> int:
        """Return the best move of the ranking, unless it idles or leaves the player no worker."""
        best = self.ranking.take(s)
        is_early = s.round < c.ROUNDS - 1  # later, the last worker can be well spent
        if (is_early or best == c.PASS) and self.guards.strands(s, best):
            move = self.ranking.take(s)
            while move != NO_MOVE and not self.keeps_going(s, move):
                move = self.ranking.take(s)
            best = best if move == NO_MOVE else move
        return c.REST if best == c.END and self.ranking.rank_of(c.REST) != WORST else best

    def keeps_going(self, s: State, move: int) -> bool:
        for nth in range(self.ranking.count if move == c.END else 0):
            if self.guards.is_pure_gain(s, self.ranking.moves[nth]):
                return False
        return (is_stop(move) or self.guards.is_work(s, move)) and not self.guards.strands(s, move)

    def best_work(self, s: State, otherwise: int) -> int:
        """Return the best move that gains something, and if possible one that does not strand."""
        self.ranking.rewind()
        best = NO_MOVE
        for _ in range(self.ranking.count):
            move = self.ranking.take(s)
            if self.guards.is_work(s, move):
                if not self.guards.strands(s, move):
                    return move
                best = move if best == NO_MOVE else best
        return otherwise if best == NO_MOVE else best

    def misjudge(self, s: State, best: int, expected: int) -> int:
        """Return the move that looks best to a player who expects these final points."""
        if is_stop(best) or not self.error:
            return best
        self.overrate(s, max(expected - s.points[s.seat] * ONE_POINT, ONE_POINT))
        ending = self.ranking.rank_of(c.END)  # A placement that is worse wastes its workers.
        while True:
            top = 0
            for nth in range(self.ranking.count):
                top = nth if self.looks[nth] > self.looks[top] else top
            move, self.looks[top] = self.ranking.moves[top], WORST
            if move == best or (
                self.ranking.ranks[top] >= ending
                and self.guards.is_work(s, move)
                and not self.guards.strands(s, move)
            ):
                return move

    def overrate(self, s: State, to_come: int) -> None:
        spread, greed = to_come * self.error // 1000, GREED * self.error * ONE_POINT // 1000
        for nth in range(self.ranking.count):
            self.looks[nth] = WORST
            if not is_stop(self.ranking.moves[nth]):
                play_blind(self.after, s, self.ranking.moves[nth])
                bias = greed * self.after.points[s.seat] + self.rng.below(spread + 1)
                self.looks[nth] = self.ranking.ranks[nth] + bias
