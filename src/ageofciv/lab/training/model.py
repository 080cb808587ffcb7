"""The network of `bots/network.py` in floating point, and how it learns."""

from array import array
from typing import NamedTuple

import numpy as np

from ageofciv.bots import network as net
from ageofciv.bots.features import BINS, ROLES, SCALAR_ROWS, SCALARS, STAGES
from ageofciv.bots.weights import LARGEST_WEIGHT, Weights
from ageofciv.lab.training.dataset import Dataset, Floats, Indexes

Layers = dict[str, Floats]
ONE = 1 << net.WEIGHT_BITS
WEIGHT_LIMIT = LARGEST_WEIGHT / ONE
EMBEDDING_LIMIT = net.LARGEST_EMBEDDING / ONE
ROW_LIMIT = net.LARGEST_ROW / (1 << net.ROW_BITS)
SUM_LIMIT = net.LARGEST_SUM / (1 << net.ROW_BITS)
HUBER_POINTS = 3.0  # past this, an error counts less: an odd pack can have a runaway game
PACES = {"roles": 0.3, "traits": 2.0}  # many rows share each role's weights, so those move slowest
# A scalar's row is the sum of the steps up to its reading, so near readings learn from each other.
STEPS = ((np.tri(BINS) + np.eye(BINS)) / 2).astype(np.float32)


class Activations(NamedTuple):
    embeddings: Floats
    rows: Floats
    seen: Floats  # which rows each position has
    first: Floats
    second: Floats
    points: Floats


def _scalar_rows(layers: Layers) -> Floats:
    return (STEPS @ layers["scalars"]).reshape(SCALAR_ROWS, -1)


def forward(layers: Layers, data: Dataset, batch: Indexes) -> Activations:
    """`batch` has a row of positions for each stage."""
    embeddings = np.clip(data.traits @ layers["traits"][data.trait_numbers], 0, EMBEDDING_LIMIT)
    rows = np.zeros((data.row_count + 1, net.FIRST_LAYER), np.float32)
    rows[: len(data.scalar_rows)] = _scalar_rows(layers)[data.scalar_rows]
    for role, (places, things) in enumerate(data.by_role):
        rows[places] = embeddings[things] @ layers["roles"][role]
    np.clip(rows, -ROW_LIMIT, ROW_LIMIT, out=rows)
    seen = np.zeros((batch.size, len(rows)), np.float32)
    starts = np.arange(batch.size)[:, None] * len(rows)
    np.add.at(seen.ravel(), (starts + data.features[batch.ravel()]).ravel(), np.float32(1))
    first = np.clip(seen @ rows, 0, SUM_LIMIT).reshape(*batch.shape, -1)
    second = np.maximum(first @ layers["second"] + layers["second_bias"], 0)
    points = (second @ layers["output"] + layers["output_bias"])[..., 0] * net.OUTPUT_POINTS
    return Activations(embeddings, rows, seen, first, second, points)


def backward(layers: Layers, data: Dataset, at: Activations, by_points: Floats) -> Layers:
    """The gradient for each layer, from that for the predicted points."""
    by_output = by_points[..., None] * net.OUTPUT_POINTS
    by_second = by_output * layers["output"].swapaxes(1, 2) * (at.second > 0)
    by_first = (
        by_second @ layers["second"].swapaxes(1, 2) * ((at.first > 0) & (at.first < SUM_LIMIT))
    )
    by_rows = at.seen.T @ by_first.reshape(-1, net.FIRST_LAYER) * (np.abs(at.rows) < ROW_LIMIT)
    by_scalars = np.zeros((SCALAR_ROWS, net.FIRST_LAYER), np.float32)
    by_scalars[data.scalar_rows] = by_rows[: len(data.scalar_rows)]
    by_roles, by_embeddings = np.empty_like(layers["roles"]), np.zeros_like(at.embeddings)
    for role, (places, things) in enumerate(data.by_role):
        by_roles[role] = at.embeddings[things].T @ by_rows[places]
        by_embeddings[things] += by_rows[places] @ layers["roles"][role].T
    by_embeddings *= (at.embeddings > 0) & (at.embeddings < EMBEDDING_LIMIT)
    by_traits = np.zeros_like(layers["traits"])
    by_traits[data.trait_numbers] = data.traits.T @ by_embeddings
    return {
        "traits": by_traits,
        "roles": by_roles,
        "scalars": STEPS.T @ by_scalars.reshape(SCALARS, BINS, -1),
        "second": at.first.swapaxes(1, 2) @ by_second,
        "second_bias": by_second.sum(axis=1, keepdims=True),
        "output": at.second.swapaxes(1, 2) @ by_output,
        "output_bias": by_output.sum(axis=1, keepdims=True),
    }


class Model:
    def __init__(self, names: list[str], rng: np.random.Generator) -> None:
        """`names` are the traits that it can learn."""
        shapes = {
            "traits": ((len(names), net.EMBEDDING), 0.15),
            "roles": ((ROLES, net.EMBEDDING, net.FIRST_LAYER), 0.012),
            "scalars": ((SCALARS, BINS, net.FIRST_LAYER), 0.03),
            "second": ((STAGES, net.FIRST_LAYER, net.SECOND_LAYER), 0.1),
            "second_bias": ((STAGES, 1, net.SECOND_LAYER), 0.01),
            "output": ((STAGES, net.SECOND_LAYER, 1), 0.1),
            "output_bias": ((STAGES, 1, 1), 0.01),
        }
        self.names = names
        self.layers: Layers = {
            name: rng.normal(0, spread, shape).astype(np.float32)
            for name, (shape, spread) in shapes.items()
        }
        self.moments: Layers = {
            name: np.zeros((2, *layer.shape), np.float32) for name, layer in self.layers.items()
        }
        self.steps = 0

    def take_over(self, weights: Weights) -> None:
        """Go on from stored weights, whose traits must be its first. The others start at 0."""
        for name, layer in self.layers.items():
            stored = np.array(weights.layers[name], np.float32) / ONE
            if name in ("roles", "second"):
                layer[:] = stored.reshape(layer.swapaxes(1, 2).shape).swapaxes(1, 2)
            elif name == "scalars":
                layer[:] = np.linalg.solve(STEPS, stored.reshape(layer.shape))
            else:
                layer[:] = np.pad(stored, (0, layer.size - stored.size)).reshape(layer.shape)

    def learn(self, data: Dataset, size: int, rate: float, rng: np.random.Generator) -> float:
        """One step of Adam on so many positions. It returns their mean error, in points."""
        batch, counted = data.minibatch(size, rng)
        at = forward(self.layers, data, batch)
        errors = (at.points - data.points_to_come[batch]) * counted
        by_points = (errors / np.hypot(errors, HUBER_POINTS)).astype(np.float32, copy=False)
        slopes = backward(self.layers, data, at, by_points)
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for name, layer in self.layers.items():
            mean, square = self.moments[name]
            # The tiny terms keep unused weights' moments from denormal numbers, which are slow.
            mean += 0.1 * (slopes[name] - mean) + 1e-20
            square += 0.001 * (slopes[name] ** 2 - square) + 1e-20
            layer -= rate * PACES.get(name, 1.0) * mean / (np.sqrt(square) + 3e-4)
            np.clip(layer, -WEIGHT_LIMIT, WEIGHT_LIMIT, out=layer)
        return float(np.abs(errors).mean())

    def weights(self, pack_id: str) -> Weights:
        layers = self.layers | {
            "scalars": np.clip(_scalar_rows(self.layers), -ROW_LIMIT, ROW_LIMIT),
            "roles": self.layers["roles"].swapaxes(1, 2),
            "second": self.layers["second"].swapaxes(1, 2),
        }
        whole = {name: np.rint(w * ONE).astype(np.int16).tobytes() for name, w in layers.items()}
        return Weights(
            pack_id, self.names, {name: array("h", data) for name, data in whole.items()}
        )
