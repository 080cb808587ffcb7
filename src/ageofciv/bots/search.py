"""In this tree search over moves, each player widens their own lead over the best rival.

A node holds each seat's expected final points. An iteration walks down by upper confidence
bounds, judges every move of the position that it reaches, and brings the way back up to date.
The search never has the deck: at the end of a turn that took a card, it samples the new one.
"""

from typing import Final

from ageofciv.bots.network import ONE_POINT, Evaluator
from ageofciv.bots.tree import NO_NODE, NOBODY, Tree
from ageofciv.engine import constants as c
from ageofciv.engine.dawn import room_for_civs
from ageofciv.engine.lookahead import (
    forget_deck,
    has_face_down_card,
    is_unseen,
    position_key,
    reveal,
    turns_left,
)
from ageofciv.engine.moves import MoveList
from ageofciv.engine.random_generator import RandomGenerator
from ageofciv.engine.rounds import final_place
from ageofciv.engine.state import State
from ageofciv.engine.turn import apply, offer_moves

ROOT: Final = 0
DEEPEST: Final = 256
FULL_UNCERTAINTY: Final = 1024
WORST: Final = -(2**30)
EXPLORATION: Final = 2 * ONE_POINT  # what a move that was never tried may be worth beyond its look
SAMPLES: Final = 3  # cards tried in each place of the deck


def exact_points(s: State, seat: int) -> int:
    """Return the final points, with G1's tie-breaks added as parts of a point."""
    tie_break = (c.MAX_PLAYERS - final_place(s, seat)) * 100
    return s.points[seat] * ONE_POINT + tie_break + s.workers[seat] * 10 + min(s.coins[seat], 9)


def soft_max(first: int, second: int, softness: int) -> int:
    """Return the larger value, plus a little if the two are close, since either may win."""
    overlap = max(softness - abs(first - second), 0)
    return max(first, second) + (overlap * overlap >> 15)


def awaits_card(s: State) -> bool:
    return s.phase == c.DAWN and has_face_down_card(s)


def will_a_card_be_taken(s: State) -> bool:
    takes = 0
    for seat in range(s.players):
        takes += min(room_for_civs(s, seat), turns_left(s, seat))
    return takes > 0


class Search:
    """A search serves one pack, which is that of its evaluator's network."""

    def __init__(self, evaluator: Evaluator, size: int) -> None:
        self.evaluator = evaluator
        self.tree = Tree(size)
        self.options, self.forced = MoveList(), MoveList()
        self.pile_size = self.softness = self.depth = 0
        self.has_begun = False
        if not c.COMPILED:
            self.pile, self.path = [0] * c.MAX_SECTION, [0] * DEEPEST
            self.totals = [0] * c.MAX_PLAYERS

    def begin(self, s: State, rng: RandomGenerator) -> None:
        if not self.has_begun:
            self.root, self.here, self.after = s.copy(), s.copy(), s.copy()
            self.options.trial = self.forced.trial = s.copy()
            self.has_begun = True
        self.rng = rng
        self.restart(s)

    def restart(self, s: State) -> None:
        """Begin again with the same generator."""
        self.root.copy_from(s)
        forget_deck(self.root)
        self.softness = 1 << 13 if s.round < c.ROUNDS else 0
        self.pile_size = 0
        self.tree.clear()
        self.tree.add_node(position_key(s))

    def shuffle_pile(self) -> None:
        """Shuffle the unseen cards. A short search never needs them."""
        self.rng.permute(self.root.arrays.kind_sizes[c.CIV])
        for place in range(self.root.arrays.kind_sizes[c.CIV]):
            civ = self.root.arrays.kind_starts[c.CIV] + self.rng.order[place]
            if is_unseen(self.root, civ):
                self.pile[self.pile_size] = civ
                self.pile_size += 1

    def run(self, iterations: int) -> bool:
        """Search for so many iterations, and return whether more could tell more."""
        for _ in range(iterations):
            self.iterate()
            if self.tree.is_solved[ROOT] or self.tree.is_full():
                return False
        return True

    def is_exact(self) -> bool:
        """Return whether the search has followed every line to the end of the game."""
        return self.tree.is_solved[ROOT] != 0

    def results(self) -> list[tuple[int, int, list[int]]]:
        """List each first move, its rank (higher is better) and the expected final points."""
        tree, found = self.tree, []
        for edge in range(tree.first_edge[ROOT], tree.edges_end[ROOT]):
            child = tree.child[edge]
            found.append((tree.move[edge], self.lead(child, self.root.seat), self.expected(child)))
        return found

    def visits(self) -> list[int]:
        """List how many iterations began with each move of `results`."""
        tree = self.tree
        return [tree.tries[edge] for edge in range(tree.first_edge[ROOT], tree.edges_end[ROOT])]

    def expected(self, node: int) -> list[int]:
        return [self.tree.points[node * c.MAX_PLAYERS + n] for n in range(self.root.players)]

    def iterate(self) -> None:
        node = ROOT
        self.here.copy_from(self.root)
        self.depth = 0
        while self.tree.edges_end[node] and self.depth < DEEPEST:
            edge = self.edge_to_try(node)
            if edge == NO_NODE:
                break
            self.tree.visits[node] += 1
            self.tree.tries[edge] += 1
            self.tree.uncertainty[edge] = int(
                FULL_UNCERTAINTY * (self.tree.tries[edge] + 1.0) ** -0.5
            )
            self.path[self.depth] = node
            self.depth += 1
            self.advance(self.here, self.tree.move[edge])
            node = self.tree.child[edge]
        if not self.tree.edges_end[node]:
            self.expand(self.here, node)
        self.update(node)
        while self.depth:
            self.depth -= 1
            self.update(self.path[self.depth])

    def advance(self, s: State, move: int) -> None:
        """Play a move or reveal a card, and go on through any moves that are forced."""
        if awaits_card(s):
            reveal(s, move)
        else:
            apply(s, move)
        while s.phase != c.OVER and not awaits_card(s):
            offer_moves(s, self.forced)
            if self.forced.count > 1:
                return
            apply(s, self.forced.moves[0])

    def lead(self, node: int, seat: int) -> int:
        best_rival = WORST
        for rival in range(self.root.players):
            if rival != seat:
                points = self.tree.points[node * c.MAX_PLAYERS + rival]
                best_rival = soft_max(best_rival, points, self.softness)
        return self.tree.points[node * c.MAX_PLAYERS + seat] - best_rival

    def edge_to_try(self, node: int) -> int:
        chosen, highest = NO_NODE, WORST
        mover = self.tree.mover[node]
        reach = int(EXPLORATION * (self.tree.visits[node] + 1.0) ** 0.2)
        for edge in range(self.tree.first_edge[node], self.tree.edges_end[node]):
            child = self.tree.child[edge]
            if not self.tree.is_solved[child]:
                if mover == NOBODY:
                    upper_bound = -self.tree.tries[edge]
                else:
                    upper_bound = (
                        self.lead(child, mover)
                        + reach * self.tree.uncertainty[edge] // FULL_UNCERTAINTY
                    )
                if upper_bound > highest:
                    chosen, highest = edge, upper_bound
        return chosen

    def sample_cards(self, s: State) -> None:
        """Offer the same few cards at every line's nth draw, so that luck favours no line."""
        if not self.pile_size:
            self.shuffle_pile()
        wanted = SAMPLES if will_a_card_be_taken(s) else 1
        first = (s.drawn - self.root.drawn) * SAMPLES
        self.options.count = 0
        for place in range(first, first + self.pile_size):
            civ = self.pile[place % self.pile_size]
            if self.options.count < wanted and is_unseen(s, civ):
                self.options.add(civ)

    def expand(self, s: State, node: int) -> None:
        if awaits_card(s):
            self.tree.mover[node] = NOBODY
            self.sample_cards(s)
        else:
            self.tree.mover[node] = s.seat
            offer_moves(s, self.options)
        for seat in range(s.players):
            if seat != s.seat:
                self.tree.points[node * c.MAX_PLAYERS + seat] = self.evaluator.final_points(s, seat)
        self.tree.first_edge[node] = self.tree.edges
        for nth in range(self.options.count):
            self.after.copy_from(s)
            self.advance(self.after, self.options.moves[nth])
            key = position_key(self.after)
            child = self.tree.find(key)
            if child == NO_NODE:
                child = self.tree.add_node(key)
                self.estimate(self.after, child, node)
            self.tree.add_edge(self.options.moves[nth], child, FULL_UNCERTAINTY)
        self.tree.edges_end[node] = self.tree.edges

    def estimate(self, s: State, child: int, parent: int) -> None:
        """Judge a new node for its mover alone. The rivals are judged when it is visited."""
        self.tree.is_solved[child] = s.phase == c.OVER
        if s.phase == c.OVER:
            for seat in range(s.players):
                self.tree.points[child * c.MAX_PLAYERS + seat] = exact_points(s, seat)
        else:
            self.tree.copy_points(child, parent)
            seat = self.here.seat
            self.tree.points[child * c.MAX_PLAYERS + seat] = self.evaluator.final_points(s, seat)

    def update(self, node: int) -> None:
        """Update a node's value. Its best move counts for half, as the best guess is too hopeful."""
        best, highest, is_solved = NO_NODE, WORST, 1
        mover = self.tree.mover[node]
        for edge in range(self.tree.first_edge[node], self.tree.edges_end[node]):
            child = self.tree.child[edge]
            is_solved &= self.tree.is_solved[child]
            if mover != NOBODY:
                lead = self.lead(child, mover)
                if lead > highest:
                    best, highest = edge, lead
        self.tree.is_solved[node] = is_solved
        if mover != NOBODY and is_solved:
            self.tree.copy_points(node, self.tree.child[best])
            return
        weights = 0
        for seat in range(c.MAX_PLAYERS):
            self.totals[seat] = 0
        for edge in range(self.tree.first_edge[node], self.tree.edges_end[node]):
            weight = 1 if mover == NOBODY else self.tree.tries[edge]
            if edge == best:
                weight += self.tree.visits[node] + 1
            weights += weight
            for seat in range(c.MAX_PLAYERS):
                self.totals[seat] += (
                    weight * self.tree.points[self.tree.child[edge] * c.MAX_PLAYERS + seat]
                )
        for seat in range(self.root.players):
            self.tree.points[node * c.MAX_PLAYERS + seat] = self.totals[seat] // weights
