"""The engine has its own random numbers, so that a seed means the same on every platform."""

from typing import Final

from ageofciv.engine.constants import COMPILED, MAX_SECTION

# SplitMix64
WORD: Final = 2**64 - 1
STRIDE: Final = 0x9E3779B97F4A7C15
FIRST_MIX: Final = 0xBF58476D1CE4E5B9
SECOND_MIX: Final = 0x94D049BB133111EB


def scramble(word: int) -> int:
    # C wraps at 64 bits by itself; Python needs the mask.
    word = ((word ^ (word >> 30)) * FIRST_MIX) & WORD
    word = ((word ^ (word >> 27)) * SECOND_MIX) & WORD
    return word ^ (word >> 31)


def scaled_below(word: int, limit: int) -> int:
    return ((word >> 32) * limit) >> 32


class RandomGenerator:
    def __init__(self, seed: int) -> None:
        self.counter = seed % 2**64
        if not COMPILED:
            self.order = [0] * MAX_SECTION

    def word(self) -> int:
        self.counter = (self.counter + STRIDE) & WORD
        return scramble(self.counter)

    def below(self, limit: int) -> int:
        return scaled_below(self.word(), limit)

    def shuffled(self, cards: list[int]) -> list[int]:
        if len(cards) > MAX_SECTION:
            raise OverflowError("pile")
        self.permute(len(cards))
        return [cards[self.order[place]] for place in range(len(cards))]

    def permute(self, size: int) -> None:
        """Fill the start of `order` with the numbers below `size`, in a random order."""
        order = self.order
        for place in range(size):
            order[place] = place
        for last in range(size - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
