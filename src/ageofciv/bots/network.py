"""This network predicts a player's final points. It uses integers, so all machines agree.

`lab/training/model.py` is the same network in floating point, for training.
"""

from array import array
from typing import Final

from ageofciv.bots.features import ROLES, SCALAR_ROWS, Features
from ageofciv.bots.tree import zeros
from ageofciv.engine.constants import COMPILED
from ageofciv.engine.counts import clamp
from ageofciv.engine.state import State

ONE_POINT: Final = 1000  # predictions are in thousandths of a point
EMBEDDING: Final = 64  # the numbers that sum up an ability or a card
FIRST_LAYER: Final = 160
SECOND_LAYER: Final = 32
OUTPUT_POINTS: Final = 8  # what an output of 1 stands for

WEIGHT_BITS: Final = 10  # a stored weight or embedding of 1 is 2**10
TRAIT_BITS: Final = 8  # a trait's amount of 1 is 2**8
LARGEST_EMBEDDING: Final = 8 << WEIGHT_BITS
ROW_BITS: Final = 7  # a row's or a layer's 1 is 2**7
LARGEST_ROW: Final = (2 << ROW_BITS) - 1
LARGEST_SUM: Final = (8 << ROW_BITS) - 1


def rounded_shift(value: int, bits: int) -> int:
    return (value + (1 << (bits - 1))) >> bits


class Network:
    """A network is a set of weights, fitted to the traits of one pack's abilities and lists."""

    def __init__(
        self,
        weights: dict[str, "array[int]"],
        starts: "array[int]",
        traits: "array[int]",
        amounts: "array[int]",
    ) -> None:
        """The nth thing has the `traits` and `amounts` from `starts[n]` up to `starts[n + 1]`."""
        self.starts, self.traits, self.amounts = starts, traits, amounts
        self.meanings = weights["traits"]
        self.scalars = weights["scalars"]
        self.roles = weights["roles"]
        self.second = weights["second"]
        self.second_bias = weights["second_bias"]
        self.output = weights["output"]
        self.output_bias = weights["output_bias"]
        self.embeddings = zeros("h", len(starts) * EMBEDDING)
        self.blank_row = SCALAR_ROWS + (len(starts) - 1) * ROLES
        self.rows = zeros("h", (self.blank_row + 1) * FIRST_LAYER)
        self.is_ready = zeros("h", self.blank_row)

    def embed(self, thing: int) -> None:
        for nth in range(EMBEDDING):
            total = 0
            for place in range(self.starts[thing], self.starts[thing + 1]):
                total += self.amounts[place] * self.meanings[self.traits[place] * EMBEDDING + nth]
            total = min(rounded_shift(max(total, 0), TRAIT_BITS), LARGEST_EMBEDDING)
            self.embeddings[thing * EMBEDDING + nth] = total

    def prepare(self, row: int) -> None:
        """Compute a row of the first layer when it is first needed, since most never are."""
        if row >= SCALAR_ROWS:
            self.embed((row - SCALAR_ROWS) // ROLES)
        for unit in range(FIRST_LAYER):
            if row < SCALAR_ROWS:
                total = self.scalars[row * FIRST_LAYER + unit] * (1 << WEIGHT_BITS)
            else:
                embedding = (row - SCALAR_ROWS) // ROLES * EMBEDDING
                weight = ((row - SCALAR_ROWS) % ROLES * FIRST_LAYER + unit) * EMBEDDING
                total = 0
                for nth in range(EMBEDDING):
                    total += self.embeddings[embedding + nth] * self.roles[weight + nth]
            total = rounded_shift(total, 2 * WEIGHT_BITS - ROW_BITS)
            self.rows[row * FIRST_LAYER + unit] = clamp(total, -LARGEST_ROW, LARGEST_ROW)
        self.is_ready[row] = 1


class Evaluator:
    """An evaluator runs a network for one thread."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.features = Features()
        if not COMPILED:
            self.sums = [0] * FIRST_LAYER

    def final_points(self, s: State, seat: int) -> int:
        self.features.extract(s, seat)
        self.sum_rows()
        return self.features.sure_points * ONE_POINT + self.points_to_come(self.features.stage)

    def start_of(self, nth: int) -> int:
        """Return where the nth feature's row starts, or a row of zeros if there is no nth."""
        if nth >= self.features.count:
            return self.network.blank_row * FIRST_LAYER
        row = self.features.rows[nth]
        if not self.network.is_ready[row]:
            self.network.prepare(row)
        return row * FIRST_LAYER

    def sum_rows(self) -> None:
        network = self.network
        for unit in range(FIRST_LAYER):
            self.sums[unit] = 0
        # Four at a time, since storing the sums costs more than adding.
        for nth in range(0, self.features.count, 4):
            a, b = self.start_of(nth), self.start_of(nth + 1)
            c, d = self.start_of(nth + 2), self.start_of(nth + 3)
            for unit in range(FIRST_LAYER):
                self.sums[unit] += (
                    network.rows[a + unit]
                    + network.rows[b + unit]
                    + network.rows[c + unit]
                    + network.rows[d + unit]
                )
        for unit in range(FIRST_LAYER):
            self.sums[unit] = clamp(self.sums[unit], 0, LARGEST_SUM)

    def points_to_come(self, stage: int) -> int:
        """Predict the points still to come, with the layers for this stage of the game."""
        network = self.network
        output = network.output_bias[stage] * (1 << ROW_BITS)
        for neuron in range(stage * SECOND_LAYER, (stage + 1) * SECOND_LAYER):
            total = network.second_bias[neuron] * (1 << ROW_BITS)
            first = neuron * FIRST_LAYER
            for unit in range(FIRST_LAYER):
                total += self.sums[unit] * network.second[first + unit]
            active = rounded_shift(max(total, 0), WEIGHT_BITS)
            output += active * network.output[neuron]
        return rounded_shift(output * OUTPUT_POINTS * ONE_POINT, WEIGHT_BITS + ROW_BITS)
