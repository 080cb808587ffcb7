"""The network's weights on disk: a line of JSON and then 16-bit integers, compressed."""

import json
import sys
import zlib
from array import array
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from ageofciv.bots import features
from ageofciv.bots.builds import Network
from ageofciv.bots.network import EMBEDDING, FIRST_LAYER, SECOND_LAYER, WEIGHT_BITS
from ageofciv.bots.traits import Traits, traits_of
from ageofciv.cards.pack import Pack

SHIPPED = Path(__file__).with_name("weights.bin")
LARGEST_EMBEDDING = 8 << WEIGHT_BITS


def _design() -> dict[str, int]:
    """Weights fit only the features and the layers that they were trained for."""
    names = {key: n for key, n in vars(features).items() if key.startswith(("SEE_", "AS_"))}
    return names | {"gist": EMBEDDING, "first": FIRST_LAYER, "second": SECOND_LAYER}


@dataclass(frozen=True, eq=False)
class Weights:
    traits: list[str]
    layers: dict[str, "array[int]"]

    def to_bytes(self, level: int = 9) -> bytes:
        sizes = {name: len(layer) for name, layer in self.layers.items()}
        header = json.dumps({"design": _design(), "traits": self.traits, "sizes": sizes})
        numbers = _little_endian(sum(self.layers.values(), array("h")))
        return zlib.compress(header.encode() + b"\n" + numbers.tobytes(), level)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Weights":
        line, _, rest = zlib.decompress(data).partition(b"\n")
        header, numbers, layers = json.loads(line), _little_endian(array("h", rest)), {}
        if header["design"] != _design():
            raise RuntimeError("The weights are for other features; run scripts/train.py")
        for name, size in header["sizes"].items():
            layers[name], numbers = numbers[:size], numbers[size:]
        return cls(header["traits"], layers)

    def fitted_to(self, pack: Pack) -> Network:
        weights = self.layers["traits"]
        meanings = {
            name: weights[n * EMBEDDING : (n + 1) * EMBEDDING] for n, name in enumerate(self.traits)
        }
        embeddings = array("h")
        for traits in traits_of(pack):
            embeddings.extend(_embedding(traits, meanings))
        return Network(self.layers, embeddings)


def _embedding(traits: Traits, meanings: dict[str, "array[int]"]) -> list[int]:
    totals = [0.0] * EMBEDDING
    for name, amount in traits.items():
        if name in meanings:  # training may never have met it
            totals = [t + amount * w for t, w in zip(totals, meanings[name], strict=True)]
    return [min(round(total), LARGEST_EMBEDDING) if total > 0 else 0 for total in totals]


def _little_endian(numbers: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


@cache
def shipped_weights() -> Weights:
    return Weights.from_bytes(SHIPPED.read_bytes())


@lru_cache(maxsize=8)
def network_for(pack: Pack) -> Network:
    return shipped_weights().fitted_to(pack)
