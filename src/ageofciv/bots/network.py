"""The network that predicts a player's final points. It uses integers, so all machines agree.

`scripts/training/model.py` is the same network in floating point, for training.
"""

from array import array
from typing import Final

from ageofciv.bots.features import GAUGE_ROWS, ROLES, Sight
from ageofciv.engine.constants import COMPILED
from ageofciv.engine.gains import clamp
from ageofciv.engine.state import State

ONE_POINT: Final = 1000  # predictions are in thousandths of a point
GIST: Final = 48  # the numbers that sum up an ability or a card
FIRST_LAYER: Final = 96
SECOND_LAYER: Final = 32
OUTPUT_POINTS: Final = 8  # what an output of 1 stands for

WEIGHT_BITS: Final = 10  # a stored weight or gist of 1 is 2**10
ROW_BITS: Final = 7  # a row's or a layer's 1 is 2**7
LARGEST_ROW: Final = (2 << ROW_BITS) - 1
LARGEST_SUM: Final = (8 << ROW_BITS) - 1


def rounded_shift(value: int, bits: int) -> int:
    return (value + (1 << (bits - 1))) >> bits


class Network:
    """The weights, fitted to one pack by the gists of its abilities and then its panels."""

    def __init__(self, weights: dict[str, "array[int]"], gists: "array[int]") -> None:
        self.gists = gists
        self.gauges = weights["gauges"]
        self.roles = weights["roles"]
        self.second = weights["second"]
        self.second_bias = weights["second_bias"]
        self.output = weights["output"]
        self.output_bias = weights["output_bias"]
        self.blank_row = GAUGE_ROWS + len(gists) // GIST * ROLES
        self.rows = array("h", [0]) * ((self.blank_row + 1) * FIRST_LAYER)
        self.is_ready = array("h", [0]) * self.blank_row

    def prepare(self, row: int) -> None:
        """Work out a row when it is first seen. Most never are."""
        for unit in range(FIRST_LAYER):
            if row < GAUGE_ROWS:
                total = self.gauges[row * FIRST_LAYER + unit] * (1 << WEIGHT_BITS)
            else:
                gist = (row - GAUGE_ROWS) // ROLES * GIST
                weight = ((row - GAUGE_ROWS) % ROLES * FIRST_LAYER + unit) * GIST
                total = 0
                for nth in range(GIST):
                    total += self.gists[gist + nth] * self.roles[weight + nth]
            total = rounded_shift(total, 2 * WEIGHT_BITS - ROW_BITS)
            self.rows[row * FIRST_LAYER + unit] = clamp(total, -LARGEST_ROW, LARGEST_ROW)
        self.is_ready[row] = 1


class Judge:
    """One thread's use of a network."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.sight = Sight()
        if not COMPILED:
            self.sums = [0] * FIRST_LAYER

    def final_points(self, s: State, seat: int) -> int:
        self.sight.look(s, seat)
        self.sum_rows()
        return self.sight.sure_points * ONE_POINT + self.points_to_come(self.sight.stage)

    def start_of(self, nth: int) -> int:
        """Where a row of the sight is in the network. Past the last, a row of zeros."""
        if nth >= self.sight.count:
            return self.network.blank_row * FIRST_LAYER
        row = self.sight.rows[nth]
        if not self.network.is_ready[row]:
            self.network.prepare(row)
        return row * FIRST_LAYER

    def sum_rows(self) -> None:
        network = self.network
        for unit in range(FIRST_LAYER):
            self.sums[unit] = 0
        # Four at a time, since storing the sums costs more than adding.
        for nth in range(0, self.sight.count, 4):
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
        """Each stage of the game has its own second layer and output."""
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
