"""A tree keeps a search's positions in flat arrays. Moves to one position share its node."""

from mmap import ACCESS_COPY, mmap
from typing import Final, Literal

from ageofciv.engine.constants import MAX_MOVES, MAX_PLAYERS

NO_NODE: Final = -1
NOBODY: Final = -1  # as the mover, where a card is revealed
SMALL_BLOCK: Final = 1 << 18  # bytes


def zeros(kind: Literal["h", "i", "Q"], count: int) -> "memoryview[int]":
    """Make an array of zeros. A large one is mapped, so that it takes memory only as it is used."""
    size = count * {"h": 2, "i": 4, "Q": 8}[kind]
    block = bytearray(size) if size < SMALL_BLOCK else mmap(-1, size, access=ACCESS_COPY)
    return memoryview(block).cast(kind)


class Tree:
    def __init__(self, size: int) -> None:
        """`size` is the number of edges, and so of nodes, that the tree can hold."""
        self.size = size
        room = size + MAX_MOVES + 1
        self.nodes = self.edges = 0
        self.mask = (1 << (size // 4).bit_length()) - 1
        self.bucket = zeros("i", self.mask + 1)
        # By node
        self.key = zeros("Q", room)
        self.next_in_bucket = zeros("i", room)
        self.mover = zeros("i", room)
        self.first_edge = zeros("i", room)
        self.edges_end = zeros("i", room)  # 0 until it is expanded
        self.visits = zeros("i", room)
        self.is_solved = zeros("i", room)
        self.points = zeros("i", room * MAX_PLAYERS)  # each seat's expected final points
        # By edge
        self.move = zeros("i", room)
        self.child = zeros("i", room)
        self.tries = zeros("i", room)
        self.uncertainty = zeros("i", room)

    def clear(self) -> None:
        self.nodes = self.edges = 0

    def is_full(self) -> bool:
        return self.edges >= self.size

    def first_in_bucket(self, key: int) -> int:
        # Buckets are never cleared, so an entry counts only if its node points back to it.
        node = self.bucket[key & self.mask]
        is_current = node < self.nodes and self.key[node] & self.mask == key & self.mask
        return node if is_current else NO_NODE

    def find(self, key: int) -> int:
        node = self.first_in_bucket(key)
        while node != NO_NODE and self.key[node] != key:
            node = self.next_in_bucket[node]
        return node

    def add_node(self, key: int) -> int:
        node = self.nodes
        self.next_in_bucket[node] = self.first_in_bucket(key)
        self.bucket[key & self.mask] = node
        self.key[node] = key
        self.first_edge[node] = self.edges_end[node] = self.visits[node] = self.is_solved[node] = 0
        self.nodes += 1
        return node

    def add_edge(self, move: int, child: int, uncertainty: int) -> None:
        self.move[self.edges] = move
        self.child[self.edges] = child
        self.tries[self.edges] = 0
        self.uncertainty[self.edges] = uncertainty
        self.edges += 1

    def copy_points(self, node: int, source: int) -> None:
        for seat in range(MAX_PLAYERS):
            self.points[node * MAX_PLAYERS + seat] = self.points[source * MAX_PLAYERS + seat]
