"""This is the network of `bots/network.py` in floating point, and how it learns by Adam."""

from array import array
from typing import Final

from ageofciv.bots.features import ROLES, SCALAR_ROWS
from ageofciv.bots.network import (
    EMBEDDING,
    FIRST_LAYER,
    LARGEST_EMBEDDING,
    LARGEST_ROW,
    LARGEST_SUM,
    LARGEST_WEIGHT,
    ONE_POINT,
    OUTPUT_POINTS,
    ROW_BITS,
    SECOND_LAYER,
    TRAIT_BITS,
    WEIGHT_BITS,
)
from ageofciv.bots.tree import zeros
from ageofciv.bots.vectors import Floats, floats_from, floats_in, square_root
from ageofciv.engine.constants import COMPILED
from ageofciv.engine.random_generator import RandomGenerator

LANES: Final = 16  # A long sum is kept in so many parts, which vector instructions add at once.
WEIGHT_ONE: Final = 1 << WEIGHT_BITS
ROW_ONE: Final = 1 << ROW_BITS
TRAIT_ONE: Final = 1 << TRAIT_BITS


def float_zeros(count: int) -> "array[float]":
    return array("f", [0]) * count


def as_floats(weights: "array[int]") -> "array[float]":
    converted = float_zeros(len(weights))
    floats = floats_in(converted)
    for nth in range(len(weights)):
        floats[nth] = weights[nth] / WEIGHT_ONE
    return converted


def as_integers(weights: "array[float]") -> "array[int]":
    converted = array("h", bytes(2 * len(weights)))
    integers = converted
    for nth in range(len(weights)):
        integers[nth] = int(weights[nth] * WEIGHT_ONE + (0.5 if weights[nth] > 0 else -0.5))
    return converted


def within(value: float, lowest: float, highest: float) -> float:
    return min(max(value, lowest), highest)


def dot(first: Floats, second: Floats, count: int) -> float:
    if not COMPILED:
        parts = [0.0] * LANES
    for lane in range(LANES):
        parts[lane] = first[lane] * second[lane]
    for start in range(LANES, count, LANES):
        for lane in range(LANES):
            parts[lane] += first[start + lane] * second[start + lane]
    for lane in range(4):
        parts[lane] = parts[lane] + parts[lane + 8] + (parts[lane + 4] + parts[lane + 12])
    return parts[0] + parts[2] + (parts[1] + parts[3])


def add_multiple(sums: Floats, factor: float, numbers: Floats, count: int) -> None:
    for nth in range(count):
        sums[nth] += factor * numbers[nth]


def clear(numbers: Floats, count: int) -> None:
    for nth in range(count):
        numbers[nth] = 0


class Layer:
    """A layer has weights, the slopes of the error along them, and Adam's two running means."""

    def __init__(self, arrays: "tuple[array[float], ...]") -> None:
        """`arrays` are the weights and the means. A layer that will not learn needs no means."""
        self.size = len(arrays[0])
        self.arrays = (*arrays, float_zeros(self.size))
        self.weights, self.means = floats_in(arrays[0]), floats_in(arrays[1])
        self.squares, self.slopes = floats_in(arrays[2]), floats_in(self.arrays[3])


def descend(layer: Layer, start: int, count: int, slopes: Floats, rate: float) -> None:
    """Take a step of Adam with `count` of a layer's weights, and clear their slopes."""
    weights, means = floats_from(layer.weights, start), floats_from(layer.means, start)
    squares, limit = floats_from(layer.squares, start), LARGEST_WEIGHT / WEIGHT_ONE
    # The tiny term keeps an unused weight's means from denormal numbers, which are slow.
    quick, slow, tiny, floor = 0.1, 0.001, 1e-15, 3e-4
    for nth in range(count):
        slope = slopes[nth] + tiny
        mean = means[nth] + quick * (slope - means[nth])
        square = squares[nth] + slow * (slope * slope - squares[nth])
        weight = weights[nth] - rate * mean / (square_root(square) + floor)
        weights[nth], means[nth], squares[nth] = within(weight, -limit, limit), mean, square
        slopes[nth] = 0


class Lesson:
    """A lesson is a batch of positions from `SelfPlay`, with the traits of their pack."""

    def __init__(
        self,
        positions: tuple[list[int], bytes, bytes, bytes, bytes],
        own: list[int],
        description: "tuple[array[int], ...]",
    ) -> None:
        """`own` has the place of each column's own weights in the layer of rows, or -1."""
        rows, columns, starts, stages, labels = positions
        self.rows, self.own, self.columns = array("i", rows), array("i", own), array("h", columns)
        self.starts, self.stages = array("i", starts), array("i", stages)
        self.labels, self.count = array("i", labels), len(self.stages)
        self.trait_starts, self.traits, self.amounts = description[:3]
        self.order = array("i", range(self.count))

    def shuffle(self, rng: RandomGenerator) -> None:
        for last in range(self.count - 1, 0, -1):
            other = rng.below(last + 1)
            self.order[last], self.order[other] = self.order[other], self.order[last]


class Learner:
    def __init__(
        self,
        layers: "dict[str, tuple[array[float], ...]]",
        columns: int,
        learns_traits: bool,
        outlier: float,
    ) -> None:
        """No lesson may have more `columns`. An error past `outlier` points counts for no more."""
        self.meanings, self.roles = Layer(layers["traits"]), Layer(layers["roles"])
        self.own, self.second = Layer(layers["rows"]), Layer(layers["second"])
        self.second_bias, self.output = Layer(layers["second_bias"]), Layer(layers["output"])
        self.output_bias = Layer(layers["output_bias"])
        self.learns_traits, self.outlier, self.error = learns_traits, outlier, 0.0
        # By column: what its traits give, its whole row, the slopes along that, and its embedding
        self.arrays = [float_zeros(columns * FIRST_LAYER) for _ in range(4)]
        self.bases, self.rows = floats_in(self.arrays[0]), floats_in(self.arrays[1])
        self.slopes, self.embeddings = floats_in(self.arrays[2]), floats_in(self.arrays[3])
        self.is_seen = zeros("h", columns)  # in this step
        self.base_of: list[Lesson | None] = [None] * columns  # the lesson that its base is from

    def study(self, lesson: Lesson, first: int, end: int) -> float:
        """Add up the slopes for a run of a lesson's positions, and return their summed error."""
        self.error = 0
        for nth in range(first, end):
            study_position(self, lesson, lesson.order[nth])
        return self.error

    def step(self, lesson: Lesson, rates: dict[str, float]) -> None:
        """Move the weights down the slopes that were added up."""
        rate = rates["rows"]
        for column in range(len(lesson.rows)):
            if self.is_seen[column]:
                step_row(self, lesson, column, rate)
        for layer in (self.second, self.second_bias, self.output, self.output_bias):
            step_layer(layer, rates["upper"])
        if self.learns_traits:
            step_layer(self.meanings, rates["traits"])
            step_layer(self.roles, rates["roles"])


def step_layer(layer: Layer, rate: float) -> None:
    descend(layer, 0, layer.size, layer.slopes, rate)


def compose_base(learner: Learner, lesson: Lesson, column: int) -> None:
    """Work out what a column's traits mean in its role."""
    base, row = floats_from(learner.bases, column * FIRST_LAYER), lesson.rows[column] - SCALAR_ROWS
    if row < 0:
        clear(base, FIRST_LAYER)
        return
    embedding = floats_from(learner.embeddings, column * EMBEDDING)
    clear(embedding, EMBEDDING)
    for place in range(lesson.trait_starts[row // ROLES], lesson.trait_starts[row // ROLES + 1]):
        meaning = floats_from(learner.meanings.weights, lesson.traits[place] * EMBEDDING)
        add_multiple(embedding, lesson.amounts[place] / TRAIT_ONE, meaning, EMBEDDING)
    for nth in range(EMBEDDING):
        embedding[nth] = within(embedding[nth], 0, LARGEST_EMBEDDING / WEIGHT_ONE)
    role = floats_from(learner.roles.weights, row % ROLES * FIRST_LAYER * EMBEDDING)
    for unit in range(FIRST_LAYER):
        base[unit] = dot(embedding, floats_from(role, unit * EMBEDDING), EMBEDDING)


def compose_row(learner: Learner, lesson: Lesson, column: int) -> None:
    if learner.learns_traits or learner.base_of[column] is not lesson:
        compose_base(learner, lesson, column)
        learner.base_of[column] = lesson
    base = floats_from(learner.bases, column * FIRST_LAYER)
    row, limit = floats_from(learner.rows, column * FIRST_LAYER), LARGEST_ROW / ROW_ONE
    for unit in range(FIRST_LAYER):
        row[unit] = base[unit]
    if lesson.own[column] >= 0:
        own = floats_from(learner.own.weights, lesson.own[column] * FIRST_LAYER)
        add_multiple(row, 1, own, FIRST_LAYER)
    for unit in range(FIRST_LAYER):
        row[unit] = within(row[unit], -limit, limit)
    learner.is_seen[column] = 1


def study_position(learner: Learner, lesson: Lesson, position: int) -> None:
    """Predict a position's points to come, and add the slopes of the error."""
    if not COMPILED:
        first, by_first = floats_in(float_zeros(FIRST_LAYER)), floats_in(float_zeros(FIRST_LAYER))
        second = floats_in(float_zeros(SECOND_LAYER))
    start, end, limit = lesson.starts[position], lesson.starts[position + 1], LARGEST_SUM / ROW_ONE
    clear(first, FIRST_LAYER)
    for place in range(start, end):
        # With this test outside the loop, GCC would merge its rounds and not vectorize them.
        if not learner.is_seen[lesson.columns[place]]:
            compose_row(learner, lesson, lesson.columns[place])
        row = floats_from(learner.rows, lesson.columns[place] * FIRST_LAYER)
        add_multiple(first, 1, row, FIRST_LAYER)
    for unit in range(FIRST_LAYER):
        first[unit] = within(first[unit], 0, limit)
    stage = lesson.stages[position]
    output = learner.output_bias.weights[stage]
    for nth in range(SECOND_LAYER):
        neuron = stage * SECOND_LAYER + nth
        total = dot(first, floats_from(learner.second.weights, neuron * FIRST_LAYER), FIRST_LAYER)
        second[nth] = max(total + learner.second_bias.weights[neuron], 0)
        output += second[nth] * learner.output.weights[neuron]

    error = output * OUTPUT_POINTS - lesson.labels[position] / ONE_POINT
    learner.error += abs(error)
    by_output = OUTPUT_POINTS * error / square_root(error**2 + learner.outlier**2)
    learner.output_bias.slopes[stage] += by_output
    pull = 3e-4  # A unit that is out of its range has no slope, and without this it never returns.
    clear(by_first, FIRST_LAYER)
    for nth in range(SECOND_LAYER):
        neuron = stage * SECOND_LAYER + nth
        if second[nth] > 0:
            by_second = by_output * learner.output.weights[neuron]
            learner.output.slopes[neuron] += by_output * second[nth]
            learner.second_bias.slopes[neuron] += by_second
            row = floats_from(learner.second.slopes, neuron * FIRST_LAYER)
            add_multiple(row, by_second, first, FIRST_LAYER)
            row = floats_from(learner.second.weights, neuron * FIRST_LAYER)
            add_multiple(by_first, by_second, row, FIRST_LAYER)
        else:
            learner.second_bias.slopes[neuron] -= 10 * pull
    for unit in range(FIRST_LAYER):
        by_first[unit] = by_first[unit] if first[unit] < limit else pull
        by_first[unit] = by_first[unit] if first[unit] > 0 else -pull
    for place in range(start, end):
        row = floats_from(learner.slopes, lesson.columns[place] * FIRST_LAYER)
        add_multiple(row, 1, by_first, FIRST_LAYER)


def step_row(learner: Learner, lesson: Lesson, column: int, rate: float) -> None:
    """Hand a column's slopes on to its traits, and move its own weights."""
    slopes = floats_from(learner.slopes, column * FIRST_LAYER)
    row, limit = floats_from(learner.rows, column * FIRST_LAYER), LARGEST_ROW / ROW_ONE
    for unit in range(FIRST_LAYER):  # A weight at its limit can only come back.
        is_stuck = (abs(row[unit]) >= limit) & (row[unit] * slopes[unit] < 0)
        slopes[unit] = 0 if is_stuck else slopes[unit]
    if learner.learns_traits and lesson.rows[column] >= SCALAR_ROWS:
        add_trait_slopes(learner, lesson, column)
    if lesson.own[column] >= 0:
        descend(learner.own, lesson.own[column] * FIRST_LAYER, FIRST_LAYER, slopes, rate)
    clear(slopes, FIRST_LAYER)
    learner.is_seen[column] = 0


def add_trait_slopes(learner: Learner, lesson: Lesson, column: int) -> None:
    if not COMPILED:
        by_embedding = floats_in(float_zeros(EMBEDDING))
    row, limit = lesson.rows[column] - SCALAR_ROWS, LARGEST_EMBEDDING / WEIGHT_ONE
    embedding = floats_from(learner.embeddings, column * EMBEDDING)
    clear(by_embedding, EMBEDDING)
    for unit in range(FIRST_LAYER):
        slope = learner.slopes[column * FIRST_LAYER + unit]
        if slope:
            start = (row % ROLES * FIRST_LAYER + unit) * EMBEDDING
            add_multiple(floats_from(learner.roles.slopes, start), slope, embedding, EMBEDDING)
            add_multiple(by_embedding, slope, floats_from(learner.roles.weights, start), EMBEDDING)
    for nth in range(EMBEDDING):
        by_embedding[nth] = by_embedding[nth] if 0 < embedding[nth] < limit else 0
    for place in range(lesson.trait_starts[row // ROLES], lesson.trait_starts[row // ROLES + 1]):
        meaning = floats_from(learner.meanings.slopes, lesson.traits[place] * EMBEDDING)
        add_multiple(meaning, lesson.amounts[place] / TRAIT_ONE, by_embedding, EMBEDDING)
