"""The network of `ageofciv/bots/network.py` in floating point, and how it learns."""

from array import array

import autograd.numpy as anp
import numpy as np
from autograd import value_and_grad

from ageofciv.bots import network as net
from ageofciv.bots.features import BINS, ROLES, SCALAR_ROWS, SCALARS, STAGES
from ageofciv.bots.traits import Traits
from ageofciv.bots.weights import LARGEST_EMBEDDING, Weights
from training.self_play import TrainingBatch

Layers = dict[str, np.ndarray]
ONE = 1 << net.WEIGHT_BITS
LARGEST_WEIGHT = 7.9  # keeps the second layer's sums inside 32 bits
ROW_LIMIT = net.LARGEST_ROW / (1 << net.ROW_BITS)
SUM_LIMIT = net.LARGEST_SUM / (1 << net.ROW_BITS)
HUBER_POINTS = 3.0
# A scalar's row is the sum of the steps up to its reading, so near readings learn from each other.
STEPS = (np.tri(BINS) + np.eye(BINS)).astype(np.float32) / 2


class Dataset:
    """A batch, laid out for learning."""

    def __init__(self, batch: TrainingBatch, names: list[str]) -> None:
        self.batch = batch
        self.scalar_rows = batch.rows[batch.rows < SCALAR_ROWS]
        things, roles = np.divmod(batch.rows[len(self.scalar_rows) :] - SCALAR_ROWS, ROLES)
        # Rows are padded to the same number for each role, so one product makes them all.
        place = np.zeros(len(roles), int)
        for role in range(ROLES):
            place[roles == role] = np.arange(np.sum(roles == role))
        width = place.max() + 1
        self.places = roles * width + place
        self.things = np.zeros((ROLES, width), int)
        self.things[roles, place] = things
        self.traits = trait_matrix(batch.traits, names)
        self.by_stage = [np.flatnonzero(batch.stages == stage) for stage in range(STAGES)]

    def minibatch(self, size: int, rng: np.random.Generator) -> np.ndarray:
        """Positions by stage, as many for each."""
        return np.array([rng.choice(each, size // STAGES) for each in self.by_stage])


def trait_matrix(things: list[Traits], names: list[str]) -> np.ndarray:
    column = {name: n for n, name in enumerate(names)}
    table = np.zeros((len(things), len(names)), np.float32)
    for row, traits in enumerate(things):
        for name in traits.keys() & column.keys():
            table[row, column[name]] = traits[name]
    return table


def predict(layers: Layers, dataset: Dataset, minibatch: np.ndarray) -> np.ndarray:
    """Points to come, for positions in one row for each stage."""
    embeddings = anp.clip(dataset.traits @ layers["traits"], 0, LARGEST_EMBEDDING / ONE)
    in_roles = anp.matmul(embeddings[dataset.things], layers["roles"])
    rows = anp.concatenate(
        [
            scalar_matrix(layers)[dataset.scalar_rows],
            anp.reshape(in_roles, (-1, net.FIRST_LAYER))[dataset.places],
        ]
    )
    features = dataset.batch.features[minibatch.ravel()]
    seen = np.zeros((len(features), len(rows) + 1), np.float32)
    seen[np.arange(len(features))[:, None], features] = 1
    first = anp.clip(anp.dot(seen[:, :-1], anp.clip(rows, -ROW_LIMIT, ROW_LIMIT)), 0, SUM_LIMIT)
    first = anp.reshape(first, (*minibatch.shape, -1))
    second = anp.matmul(first, layers["second"]) + layers["second_bias"]
    output = anp.matmul(second * (second > 0), layers["output"]) + layers["output_bias"]
    return output[..., 0] * net.OUTPUT_POINTS


def scalar_matrix(layers: Layers) -> np.ndarray:
    return anp.reshape(anp.matmul(STEPS, layers["gauges"]), (SCALAR_ROWS, -1))


def loss(layers: Layers, dataset: Dataset, minibatch: np.ndarray) -> float:
    """Huber's, since a runaway game on an odd pack should not count for hundreds."""
    error = predict(layers, dataset, minibatch) - dataset.batch.points_to_come[minibatch]
    return anp.sum(anp.sqrt(1 + (error / HUBER_POINTS) ** 2) - 1)


class Model:
    def __init__(self, names: list[str], rng: np.random.Generator) -> None:
        shapes = {
            "traits": ((len(names), net.EMBEDDING), 0.25),
            "roles": ((ROLES, net.EMBEDDING, net.FIRST_LAYER), 0.015),
            "gauges": ((SCALARS, BINS, net.FIRST_LAYER), 0.03),
            "second": ((STAGES, net.FIRST_LAYER, net.SECOND_LAYER), 0.12),
            "second_bias": ((STAGES, 1, net.SECOND_LAYER), 0.01),
            "output": ((STAGES, net.SECOND_LAYER, 1), 0.1),
            "output_bias": ((STAGES, 1, 1), 0.01),
        }
        self.names = names
        self.layers = {
            name: rng.normal(0, spread, shape).astype(np.float32)
            for name, (shape, spread) in shapes.items()
        }
        self._moments = {
            name: np.zeros((2, *w.shape), np.float32) for name, w in self.layers.items()
        }
        self._steps = 0

    def take_over(self, weights: Weights) -> None:
        """Go on from stored weights, which must have the same traits."""
        for name, layer in self.layers.items():
            stored = np.array(weights.layers[name], np.float32) / ONE
            if name in ("roles", "second"):
                layer[:] = stored.reshape(layer.swapaxes(1, 2).shape).swapaxes(1, 2)
            elif name == "gauges":
                layer[:] = np.linalg.solve(STEPS, stored.reshape(layer.shape))
            else:
                layer[:] = stored.reshape(layer.shape)

    def learn(self, dataset: Dataset, minibatch: np.ndarray, rate: float) -> float:
        """One step of Adam. It returns about the typical error, in points."""
        total, slopes = value_and_grad(loss)(self.layers, dataset, minibatch)
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, weights in self.layers.items():
            mean, square = self._moments[name]
            mean += 0.1 * (slopes[name] - mean)
            square += 0.001 * (slopes[name] ** 2 - square)
            # Many rows share each role's weights, so those move slowest.
            pace = {"roles": 0.3, "traits": 3.0}.get(name, 1.0)
            weights -= rate * pace * mean / (np.sqrt(square) + 1e-4)
            np.clip(weights, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=weights)
        return float(HUBER_POINTS * (2 * total / minibatch.size) ** 0.5)

    def weights(self) -> Weights:
        layers = self.layers | {
            "gauges": np.clip(scalar_matrix(self.layers), -ROW_LIMIT, ROW_LIMIT),
            "roles": self.layers["roles"].swapaxes(1, 2),
            "second": self.layers["second"].swapaxes(1, 2),
        }
        whole = {name: np.rint(w * ONE).astype(np.int16).tobytes() for name, w in layers.items()}
        return Weights(self.names, {name: array("h", data) for name, data in whole.items()})
