"""A file of the network's weights is a line of JSON and then 16-bit integers, compressed."""

import hashlib
import json
import os
import re
import sys
import zlib
from array import array
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from pathlib import Path

from ageofciv.bots import features
from ageofciv.bots.builds import Network
from ageofciv.bots.features import ROLES, SCALAR_ROWS, STAGES
from ageofciv.bots.network import EMBEDDING, FIRST_LAYER, SECOND_LAYER, TRAIT_BITS
from ageofciv.bots.traits import traits_of
from ageofciv.cards.faults import Unreadable, quote
from ageofciv.cards.loading import BUILT_IN, FIRST_EDITION, shipped_pack
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.importing.text_files import read_file

ANY_PACK = "*"  # in place of the id of the pack that weights were trained on
SHIPPED = {  # by that pack's name
    FIRST_EDITION: Path(__file__).with_name("first-edition.bin"),
    BUILT_IN: Path(__file__).with_name("weights.bin"),
    ANY_PACK: Path(__file__).with_name("any-pack.bin"),
}
FAMILIAR_SHARE = 0.75  # of a pack's abilities
MAX_BYTES = 8_000_000  # packed or unpacked
LARGEST_WEIGHT = 8100  # keeps the network's sums inside 32 bits


def _design() -> dict[str, int]:
    """Describe the features and the layers, since weights fit only those they were trained for."""
    names = {key: n for key, n in vars(features).items() if key.startswith(("SEE_", "AS_"))}
    return names | {"embedding": EMBEDDING, "first": FIRST_LAYER, "second": SECOND_LAYER}


def _sizes(traits: int) -> dict[str, int]:
    return {
        "traits": traits * EMBEDDING,
        "roles": ROLES * FIRST_LAYER * EMBEDDING,
        "scalars": SCALAR_ROWS * FIRST_LAYER,
        "second": STAGES * SECOND_LAYER * FIRST_LAYER,
        "second_bias": STAGES * SECOND_LAYER,
        "output": STAGES * SECOND_LAYER,
        "output_bias": STAGES,
    }


class Weights:
    """Weights can play any pack. `pack_id` names the one that they were trained on."""

    def __init__(self, pack_id: str, traits: list[str], layers: dict[str, "array[int]"]) -> None:
        self.pack_id, self.traits, self.layers = pack_id, traits, layers

    @cached_property
    def unpacked(self) -> bytes:
        header = {"design": _design(), "pack": self.pack_id, "traits": self.traits}
        numbers = sum((self.layers[name] for name in _sizes(0)), array("h"))
        return json.dumps(header).encode() + b"\n" + _little_endian(numbers).tobytes()

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.unpacked).hexdigest()

    def to_bytes(self) -> bytes:
        return zlib.compress(self.unpacked, 9)

    def fitted_to(self, pack: Pack) -> Network:
        known = {name: number for number, name in enumerate(self.traits)}
        starts, traits, amounts = array("i", [0]), array("i"), array("i")
        for thing in traits_of(pack):
            for name, amount in thing.items():
                if name in known:  # training may never have met it
                    traits.append(known[name])
                    amounts.append(round(amount * (1 << TRAIT_BITS)))
            starts.append(len(traits))
        return Network(self.layers, starts, traits, amounts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Weights) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __reduce__(self) -> tuple[Callable[[bytes], "Weights"], tuple[bytes]]:
        return restore_weights, (self.unpacked,)


@lru_cache(maxsize=4)  # a worker is sent the same weights with every job
def restore_weights(unpacked: bytes) -> Weights:
    line, _, rest = unpacked.partition(b"\n")
    header = json.loads(line)
    if header["design"] != _design():
        raise LookupError("design")
    numbers, layers = _little_endian(array("h", rest)), {}
    sizes = _sizes(len(header["traits"]))
    if len(numbers) != sum(sizes.values()) or max(max(numbers), -min(numbers)) > LARGEST_WEIGHT:
        raise ValueError("numbers")
    for name, size in sizes.items():
        layers[name], numbers = numbers[:size], numbers[size:]
    return Weights(str(header["pack"]), list(map(str, header["traits"])), layers)


def _little_endian(numbers: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def load_weights(path: "str | os.PathLike[str]") -> Weights:
    """Read a file of weights. One that does not fit raises a `ValueError` that names it."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"weights must be the path of a file, not {quote(path)}")
    try:
        data = read_file(Path(path), MAX_BYTES)
        return restore_weights(zlib.decompressobj().decompress(data, MAX_BYTES))
    except Unreadable as error:
        raise ValueError(f"{path}: {error}") from None
    except (zlib.error, ValueError, KeyError, TypeError, RecursionError):
        cause = "this is not a whole file of weights from `ageofciv train`"
    except LookupError:
        cause = "these weights are for the network of another release; train them again"
    raise ValueError(f"{path}: {cause}")


def is_weights_file(path: Path) -> bool:
    """Return whether a file holds weights, of this release or another."""
    try:
        return zlib.decompressobj().decompress(read_file(path, 9999)).startswith(b'{"design"')
    except (Unreadable, zlib.error):
        return False


@cache
def shipped_weights(name: str) -> Weights:
    return load_weights(SHIPPED[name])


def _shapes(pack: Pack) -> list[str]:
    """Describe each of a pack's abilities, without its numbers."""
    return [re.sub(r"-?\d+", "", repr(spec)) for spec in pack.layout.ability_specs]


def weights_for(pack: Pack) -> Weights:
    """Choose the weights of the shipped pack in this format, unless the pack is too unlike it."""
    name = FIRST_EDITION if pack.format == 1 else BUILT_IN
    if pack == shipped_pack(name):
        return shipped_weights(name)
    known = {shape for each in {FIRST_EDITION, name} for shape in _shapes(shipped_pack(each))}
    familiar = [shape in known for shape in _shapes(pack)]
    return shipped_weights(name if sum(familiar) >= FAMILIAR_SHARE * len(familiar) else ANY_PACK)


@per_pack
def network_for(pack: Pack, weights: Weights | None = None) -> Network:
    return (weights or weights_for(pack)).fitted_to(pack)
