"""The network's weights on disk: a line of JSON and then 16-bit integers, compressed."""

import json
import sys
import zlib
from array import array
from dataclasses import dataclass
from functools import cache
from operator import add
from pathlib import Path

from ageofciv.bots import features
from ageofciv.bots.builds import Network
from ageofciv.bots.network import EMBEDDING, FIRST_LAYER, SECOND_LAYER, WEIGHT_BITS
from ageofciv.bots.traits import traits_of
from ageofciv.cards.pack import Pack, per_pack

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

        @cache
        def scaled(name: str, amount: float) -> list[float]:
            # Training may never have met the trait.
            return [amount * weight for weight in meanings.get(name, [0] * EMBEDDING)]

        embeddings = array("h")
        for traits in traits_of(pack):
            totals = [0.0] * EMBEDDING
            for trait in traits.items():
                totals = list(map(add, totals, scaled(*trait)))
            embeddings.extend([min(round(n), LARGEST_EMBEDDING) if n > 0 else 0 for n in totals])
        return Network(self.layers, embeddings)


def _little_endian(numbers: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


@cache
def shipped_weights() -> Weights:
    return Weights.from_bytes(SHIPPED.read_bytes())


@per_pack
def network_for(pack: Pack) -> Network:
    return shipped_weights().fitted_to(pack)
