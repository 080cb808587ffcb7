"""The search plays itself, and each position is labelled with the points that came of it."""

from typing import Final

from ageofciv.bots.features import MAX_SUMMED_ROWS, Features
from ageofciv.bots.network import ONE_POINT, Evaluator, Network
from ageofciv.bots.search import ROOT, WORST, Search, awaits_card, exact_points
from ageofciv.bots.tree import zeros
from ageofciv.engine import constants as c
from ageofciv.engine.lookahead import forget_deck, has_face_down_card, reveal
from ageofciv.engine.moves import MoveList, card_of, target_of
from ageofciv.engine.random_generator import RandomGenerator
from ageofciv.engine.state import State
from ageofciv.engine.turn import apply, offer_moves

MAX_POSITIONS: Final = 1 << 16  # in one batch of games
MAX_COLUMNS_SEEN: Final = 4000  # the different rows that the positions of a batch can have
LARGE_NOISE: Final = 8  # times the usual noise
EDGES_FOR_SELF_PLAY: Final = 100  # for each iteration


class SelfPlay:
    """This plays a batch of games, and keeps their positions.

    A position is a run of `columns`, from `starts[n]` up to `starts[n + 1]`. A column stands for
    one of the network's rows, and `rows` says which.
    """

    def __init__(
        self,
        network: Network,
        rng: RandomGenerator,
        iterations: int,
        noise: int,
        wild_percent: int,
        trace_percent: int,
    ) -> None:
        """Each choice has up to `noise` thousandths of a point of noise, and a wild one far more.

        `trace_percent` is the λ of TD(λ), for each choice.
        """
        self.search = Search(Evaluator(network), iterations * EDGES_FOR_SELF_PLAY)
        self.rng, self.iterations, self.noise = rng, iterations, noise
        self.wild_percent, self.trace_percent = wild_percent, trace_percent
        self.features, self.legal = Features(), MoveList()
        self.count = self.choices = self.work = 0
        self.rows: list[int] = []
        self.column_of = zeros("h", network.row_count)  # from 1 up, so that 0 is none
        self.is_wished = zeros("h", c.MAX_CARDS)
        self.wisher = 0
        # By position
        self.columns = zeros("h", MAX_POSITIONS * MAX_SUMMED_ROWS)
        self.starts = zeros("i", MAX_POSITIONS + 1)
        self.stages = zeros("i", MAX_POSITIONS)
        self.labels = zeros("i", MAX_POSITIONS)  # the points to come, in thousandths
        self.sources = zeros("i", MAX_POSITIONS)  # where in `promised` its label will be
        # By choice of one game and seat: the final points that the best and the chosen move promised
        self.promised = zeros("i", (MAX_POSITIONS + 1) * c.MAX_PLAYERS)
        self.hoped = zeros("i", MAX_POSITIONS * c.MAX_PLAYERS)

    def is_full(self) -> bool:
        return self.count == MAX_POSITIONS or len(self.rows) > MAX_COLUMNS_SEEN - MAX_SUMMED_ROWS

    def positions(self) -> tuple[list[int], bytes, bytes, bytes, bytes]:
        """Return the `rows`, `columns`, `starts`, `stages` and `labels` of the games so far."""
        return (
            self.rows,
            bytes(self.columns[: self.starts[self.count]]),
            bytes(self.starts[: self.count + 1]),
            bytes(self.stages[: self.count]),
            bytes(self.labels[: self.count]),
        )

    def play(self, s: State, deck: list[int], wisher: int, wishes: list[int]) -> None:
        """Play a game. The seat `wisher` takes each card of `wishes` as soon as it can."""
        self.wisher, self.choices = wisher, 0
        for card in wishes:
            self.is_wished[card] = 1
        forget_deck(s)  # so that positions have face-down cards, as they do in a search
        first, last_mover, drawn = self.count, 0, 0
        while s.phase != c.OVER:
            if awaits_card(s):
                self.look(s, last_mover)
                while has_face_down_card(s):
                    reveal(s, deck[drawn])
                    drawn += 1
            offer_moves(s, self.legal)
            move = self.legal.moves[0]
            if self.legal.count > 1:
                rival = (s.seat + 1 + self.rng.below(s.players - 1)) % s.players
                self.look(s, s.seat)
                self.look(s, rival if last_mover == s.seat else last_mover)
                move, last_mover = self.choose(s), s.seat
            apply(s, move)
        for card in wishes:
            self.is_wished[card] = 0
        self.label(s, first)

    def look(self, s: State, seat: int) -> None:
        """Keep the position as this seat sees it, if there is room."""
        if self.is_full():
            return
        self.features.extract(s, seat)
        start = self.starts[self.count]
        for nth in range(self.features.count):
            row = self.features.rows[nth]
            if not self.column_of[row]:
                self.rows.append(row)
                self.column_of[row] = len(self.rows)
            self.columns[start + nth] = self.column_of[row] - 1
        self.stages[self.count] = self.features.stage
        self.labels[self.count] = -self.features.sure_points * ONE_POINT
        self.sources[self.count] = self.choices * c.MAX_PLAYERS + seat
        self.count += 1
        self.starts[self.count] = start + self.features.count

    def choose(self, s: State) -> int:
        search, tree = self.search, self.search.tree
        search.begin(s, self.rng)
        search.run(self.iterations)
        self.work += tree.edges
        is_wild = self.rng.below(100) < self.wild_percent
        best, chosen = self.best_edge(0), self.wished_edge(s)
        if chosen < 0:
            chosen = self.best_edge(self.noise * (LARGE_NOISE if is_wild else 1))
        if self.choices < MAX_POSITIONS:
            for seat in range(s.players):
                place = self.choices * c.MAX_PLAYERS + seat
                self.promised[place] = tree.points[tree.child[best] * c.MAX_PLAYERS + seat]
                self.hoped[place] = tree.points[tree.child[chosen] * c.MAX_PLAYERS + seat]
            self.choices += 1
        return tree.move[chosen]

    def best_edge(self, noise: int) -> int:
        search, tree, chosen, highest = self.search, self.search.tree, 0, WORST
        for edge in range(tree.first_edge[ROOT], tree.edges_end[ROOT]):
            lead = search.lead(tree.child[edge], search.root.seat) + self.rng.below(noise + 1)
            if lead > highest:
                chosen, highest = edge, lead
        return chosen

    def wished_edge(self, s: State) -> int:
        """Pick any of the moves that take a card that the mover wishes for, or return -1."""
        tree, chosen, found = self.search.tree, -1, 0
        for edge in range(tree.first_edge[ROOT], tree.edges_end[ROOT]):
            if s.seat == self.wisher and self.is_wished[card_taken(tree.move[edge])]:
                found += 1
                if not self.rng.below(found):
                    chosen = edge
        if found:
            self.is_wished[card_taken(tree.move[chosen])] = 0
        return chosen

    def label(self, s: State, first: int) -> None:
        """Label each position with what its best move promised, corrected by what came of the chosen.

        So a move that was made only to explore teaches what follows it, and spoils nothing before it.
        """
        for seat in range(s.players):
            self.promised[self.choices * c.MAX_PLAYERS + seat] = exact_points(s, seat)
            for choice in range(self.choices - 1, -1, -1):
                place = choice * c.MAX_PLAYERS + seat
                surprise = self.promised[place + c.MAX_PLAYERS] - self.hoped[place]
                self.promised[place] += surprise * self.trace_percent // 100
        for position in range(first, self.count):
            self.labels[position] += self.promised[self.sources[position]]


def card_taken(move: int) -> int:
    """Return the card that a move gains, or else the one that it uses."""
    return target_of(move) or card_of(move)
