"""A model is a network while it is trained: its weights in floating point, and Adam's means."""

import random
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ageofciv.bots.features import ROLES, SCALAR_ROWS
from ageofciv.bots.network import EMBEDDING, FIRST_LAYER
from ageofciv.bots.weights import Weights, layer_sizes, row_key
from ageofciv.lab.training.builds import Lesson, as_floats, as_integers, float_zeros
from ageofciv.lab.training.games import Batch

MAX_OWN_ROWS = 6000  # The built-in cards use a tenth as many. Any others go by their traits alone.
SPREADS = {"traits": 0.15, "roles": 0.012, "rows": 0.03, "second": 0.1, "output": 0.1}


class Parameters(NamedTuple):
    weights: "array[float]"
    means: "array[float]"
    squares: "array[float]"

    def lengthen(self, count: int) -> None:
        for numbers in self:
            numbers.frombytes(bytes(count * numbers.itemsize))


def _parameters(weights: "array[float]") -> Parameters:
    return Parameters(weights, *(float_zeros(len(weights)) for _ in range(2)))


@dataclass
class Model:
    traits: tuple[str, ...]
    own: list[int]  # as in `Weights`
    layers: dict[str, Parameters]
    steps: int = 0

    @classmethod
    def random(cls, traits: Sequence[str], rng: random.Random) -> "Model":
        layers = {
            name: _parameters(array("f", [rng.gauss(0, SPREADS.get(name, 0.01)) for _ in range(n)]))
            for name, n in layer_sizes(len(traits), 0).items()
        }
        return cls(tuple(traits), [], layers)

    @classmethod
    def taking_over(cls, weights: Weights, new_traits: Sequence[str], things: set[int]) -> "Model":
        """Go on from stored weights, but keep the own rows only of the things with these keys."""
        layers, stored = dict(weights.layers), weights.layers["rows"]
        layers["rows"], own = stored[: SCALAR_ROWS * FIRST_LAYER], []
        for place, key in enumerate(weights.own, SCALAR_ROWS):
            if key // ROLES in things:
                layers["rows"] += stored[place * FIRST_LAYER : (place + 1) * FIRST_LAYER]
                own.append(key)
        floats = {name: _parameters(as_floats(layer)) for name, layer in layers.items()}
        floats["traits"].lengthen(len(new_traits) * EMBEDDING)
        return cls((*weights.traits, *new_traits), own, floats)

    def adopt_rows(self, batches: Iterable[Batch]) -> None:
        """Give each row that these batches use its own weights, while there is room."""
        keys = [
            row_key(b.description.keys, n)
            for b in batches
            for n in b.positions[0]
            if n >= SCALAR_ROWS
        ]
        had = len(self.own)
        self.own = list(dict.fromkeys([*self.own, *keys]))[: max(MAX_OWN_ROWS, had)]
        self.layers["rows"].lengthen((len(self.own) - had) * FIRST_LAYER)

    def lessons(self, batches: Iterable[Batch]) -> list[Lesson]:
        places = {key: place for place, key in enumerate(self.own, SCALAR_ROWS)}
        lessons = []
        for positions, description, _ in batches:
            own = [
                row if row < SCALAR_ROWS else places.get(row_key(description.keys, row), -1)
                for row in positions[0]
            ]
            lessons.append(Lesson(positions, own, tuple(description)))
        return lessons

    def weights(self, pack_id: str, rules: str) -> Weights:
        layers = {name: as_integers(each.weights) for name, each in self.layers.items()}
        return Weights(pack_id, rules, self.traits, self.own, layers)
