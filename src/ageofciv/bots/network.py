"""This network predicts a player's final points. It uses integers, so all machines agree.

`lab/training/learner.py` is the same network in floating point, for training.
"""

from array import array
from typing import Final

from ageofciv.bots.features import MAX_SUMMED_ROWS, ROLES, SCALAR_ROWS, Features
from ageofciv.bots.tree import zeros
from ageofciv.engine.constants import COMPILED, MAX_AMOUNT
from ageofciv.engine.counts import clamp
from ageofciv.engine.state import State

ONE_POINT: Final = 1000  # predictions are in thousandths of a point
MOST_TO_COME: Final = MAX_AMOUNT * ONE_POINT
EMBEDDING: Final = 64  # the numbers that sum up an ability or a card
FIRST_LAYER: Final = 160
SECOND_LAYER: Final = 32
OUTPUT_POINTS: Final = 8  # what an output of 1 stands for

WEIGHT_BITS: Final = 10  # a stored weight or embedding of 1 is 2**10
LARGEST_WEIGHT: Final = 8100  # keeps the network's sums inside 32 bits
TRAIT_BITS: Final = 8  # a trait's amount of 1 is 2**8
LARGEST_EMBEDDING: Final = 8 << WEIGHT_BITS
ROW_BITS: Final = 7  # a row's or a layer's 1 is 2**7
LARGEST_ROW: Final = (2 << ROW_BITS) - 1
LARGEST_SUM: Final = (8 << ROW_BITS) - 1


def rounded_shift(value: int, bits: int) -> int:
    return (value + (1 << (bits - 1))) >> bits


def largest_size(weights: "array[int]") -> int:
    largest = 0
    for nth in range(len(weights)):
        largest = max(largest, weights[nth], -weights[nth])
    return largest


class Network:
    """A network is a set of weights, fitted to one pack.

    A row of its first layer is what the traits of a thing mean in a role, plus the row's own
    weights if it has any. A scalar's row has only its own.
    """

    def __init__(
        self,
        layers: dict[str, "array[int]"],
        starts: "array[int]",
        traits: "array[int]",
        amounts: "array[int]",
        own_rows: dict[int, int],
    ) -> None:
        """The nth thing has the `traits` and `amounts` from `starts[n]` up to `starts[n + 1]`.

        `own_rows` maps each row that has its own weights to their place in `layers["rows"]`.
        """
        self.starts, self.traits, self.amounts = starts, traits, amounts
        self.meanings = layers["traits"]
        self.own = layers["rows"]
        self.roles = layers["roles"]
        self.second = layers["second"]
        self.second_bias = layers["second_bias"]
        self.output = layers["output"]
        self.output_bias = layers["output_bias"]
        self.row_count = SCALAR_ROWS + (len(starts) - 1) * ROLES
        # Rows lie side by side in the order of their first use, which suits the processor's caches.
        self.rows = zeros("h", (self.row_count + 1) * FIRST_LAYER)
        self.row_starts = zeros("i", self.row_count)  # 0 until the row is prepared
        self.last_start = 0
        self.own_rows = zeros("i", self.row_count)  # 1 more than the place, or 0
        for row in range(self.row_count):
            self.own_rows[row] = own_rows.get(row, -1) + 1


def prepare_row(network: Network, row: int) -> None:
    """Compute a row of the first layer when it is first needed, since most never are."""
    if not COMPILED:
        embedding = [0] * EMBEDDING
    thing, role = (row - SCALAR_ROWS) // ROLES, (row - SCALAR_ROWS) % ROLES
    for nth in range(EMBEDDING if row >= SCALAR_ROWS else 0):
        total = 0
        for place in range(network.starts[thing], network.starts[thing + 1]):
            meaning = network.meanings[network.traits[place] * EMBEDDING + nth]
            total += network.amounts[place] * meaning
        embedding[nth] = min(rounded_shift(max(total, 0), TRAIT_BITS), LARGEST_EMBEDDING)
    own = network.own_rows[row] - 1
    start = network.last_start = network.last_start + FIRST_LAYER
    for unit in range(FIRST_LAYER):
        total = network.own[own * FIRST_LAYER + unit] * (1 << WEIGHT_BITS) if own >= 0 else 0
        if row >= SCALAR_ROWS:
            first = (role * FIRST_LAYER + unit) * EMBEDDING
            for nth in range(EMBEDDING):
                total += embedding[nth] * network.roles[first + nth]
        total = rounded_shift(total, 2 * WEIGHT_BITS - ROW_BITS)
        network.rows[start + unit] = clamp(total, -LARGEST_ROW, LARGEST_ROW)
    network.row_starts[row] = start


class Evaluator:
    """An evaluator runs a network for one thread."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.features = Features()
        self.points_to_come = 0

    def final_points(self, s: State, seat: int) -> int:
        self.features.extract(s, seat)
        predict(self, self.network, self.features)
        return self.features.sure_points * ONE_POINT + self.points_to_come


def predict(evaluator: Evaluator, network: Network, features: Features) -> None:
    """Set the evaluator's `points_to_come`, with the layers for this stage of the game."""
    if not COMPILED:
        sums, starts = [0] * FIRST_LAYER, [0] * (MAX_SUMMED_ROWS + 1)
    for nth in range(features.count):
        if not network.row_starts[features.rows[nth]]:
            prepare_row(network, features.rows[nth])
        starts[nth] = network.row_starts[features.rows[nth]]
    starts[features.count] = 0
    for unit in range(FIRST_LAYER):
        sums[unit] = network.rows[starts[0] + unit]
    nth = 1
    while starts[nth]:  # GCC would merge the rounds of a counted loop, and then not vectorize them.
        first = starts[nth]
        for unit in range(FIRST_LAYER):
            sums[unit] += network.rows[first + unit]
        nth += 1
    for unit in range(FIRST_LAYER):
        sums[unit] = clamp(sums[unit], 0, LARGEST_SUM)
    output = network.output_bias[features.stage] * (1 << ROW_BITS)
    for neuron in range(features.stage * SECOND_LAYER, (features.stage + 1) * SECOND_LAYER):
        total = network.second_bias[neuron] * (1 << ROW_BITS)
        first = neuron * FIRST_LAYER
        for unit in range(FIRST_LAYER):
            total += sums[unit] * network.second[first + unit]
        output += rounded_shift(max(total, 0), WEIGHT_BITS) * network.output[neuron]
    scaled = rounded_shift(output * OUTPUT_POINTS * ONE_POINT, WEIGHT_BITS + ROW_BITS)
    evaluator.points_to_come = min(max(scaled, -MOST_TO_COME), MOST_TO_COME)
