"""The engine's own random numbers, so that a seed means the same on every platform."""

from typing import Final

# SplitMix64
WORD: Final = 2**64 - 1
STRIDE: Final = 0x9E3779B97F4A7C15
FIRST_MIX: Final = 0xBF58476D1CE4E5B9
SECOND_MIX: Final = 0x94D049BB133111EB


class Chance:
    def __init__(self, seed: int) -> None:
        self.counter = seed % 2**64

    def word(self) -> int:
        # C wraps at 64 bits by itself; Python needs the mask.
        self.counter = (self.counter + STRIDE) & WORD
        mixed = self.counter
        mixed = ((mixed ^ (mixed >> 30)) * FIRST_MIX) & WORD
        mixed = ((mixed ^ (mixed >> 27)) * SECOND_MIX) & WORD
        return mixed ^ (mixed >> 31)

    def below(self, limit: int) -> int:
        return ((self.word() >> 32) * limit) >> 32

    def shuffled(self, cards: list[int]) -> list[int]:
        pile = cards[:]
        for last in range(len(pile) - 1, 0, -1):
            other = self.below(last + 1)
            pile[last], pile[other] = pile[other], pile[last]
        return pile
