"""A file of the network's weights is a line of JSON and then 16-bit integers, compressed."""

import hashlib
import json
import os
import sys
import zlib
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from ageofciv.bots import features
from ageofciv.bots.builds import Network, largest_size
from ageofciv.bots.features import ROLES, SCALAR_ROWS, STAGES
from ageofciv.bots.network import EMBEDDING, FIRST_LAYER, LARGEST_WEIGHT, SECOND_LAYER
from ageofciv.bots.traits import describe
from ageofciv.cards.faults import Unreadable, quote
from ageofciv.cards.loading import BUILT_IN
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.schema import CARD_TYPES
from ageofciv.cards.verbs.inputs import by_field_names
from ageofciv.importing.text_files import read_file

ANY_PACK = "*"  # in place of the id of the pack that weights were trained on
SHIPPED = {  # by that pack's name
    BUILT_IN: Path(__file__).with_name("built-in.bin"),
    ANY_PACK: Path(__file__).with_name("general.bin"),
}
MAX_BYTES = 8_000_000  # packed or unpacked
_LOOKS = {"name", "note", "text", "emblem", "picture"}


def _design() -> dict[str, int]:
    """Describe the features and the layers, since weights fit only those they were trained for."""
    names = {key: n for key, n in vars(features).items() if key.startswith(("SEE_", "AS_"))}
    return names | {"embedding": EMBEDDING, "first": FIRST_LAYER, "second": SECOND_LAYER}


def layer_sizes(traits: int, own_rows: int) -> dict[str, int]:
    return {
        "traits": traits * EMBEDDING,
        "roles": ROLES * FIRST_LAYER * EMBEDDING,
        "rows": (SCALAR_ROWS + own_rows) * FIRST_LAYER,
        "second": STAGES * SECOND_LAYER * FIRST_LAYER,
        "second_bias": STAGES * SECOND_LAYER,
        "output": STAGES * SECOND_LAYER,
        "output_bias": STAGES,
    }


@per_pack
def rules_digest(pack: Pack) -> str:
    """Hash what a pack's cards do, without their names, notes and pictures."""
    data = json.loads(pack.json)
    rules = {key: data[key] for key in ("starting_coins", *CARD_TYPES) if key in data}
    for card in (card for section in CARD_TYPES for card in data.get(section, ())):
        for key in _LOOKS:
            card.pop(key, None)
    return hashlib.sha256(json.dumps(by_field_names(rules), sort_keys=True).encode()).hexdigest()


def row_key(keys: Sequence[int], row: int) -> int:
    """Return the key of a thing's row, from the keys of the pack's things."""
    thing, role = divmod(row - SCALAR_ROWS, ROLES)
    return keys[thing] * ROLES + role


@dataclass(eq=False)
class Weights:
    """Weights can play any pack, and play best the one that they were trained on."""

    pack_id: str
    rules: str  # the `rules_digest` of that pack, or nothing
    traits: tuple[str, ...]
    own: list[int]  # the `row_key` of each row of `layers["rows"]` after the scalars'
    layers: dict[str, "array[int]"]

    @cached_property
    def unpacked(self) -> bytes:
        header = {"design": _design(), "pack": self.pack_id, "rules": self.rules}
        line = json.dumps(header | {"traits": self.traits, "own": self.own}).encode()
        numbers = sum((self.layers[name] for name in layer_sizes(0, 0)), array("h"))
        return line + b"\n" + _little_endian(numbers).tobytes()

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.unpacked).hexdigest()

    def to_bytes(self) -> bytes:
        return zlib.compress(self.unpacked)

    def knows(self, pack: Pack) -> bool:
        """Return whether they were trained on cards that do exactly what this pack's do."""
        return self.rules == rules_digest(pack)

    def fitted_to(self, pack: Pack) -> Network:
        starts, traits, amounts, keys = describe(pack, self.traits)
        things = {key: thing for thing, key in enumerate(keys)}
        own_rows = {row: row for row in range(SCALAR_ROWS)}
        for place, key in enumerate(self.own, SCALAR_ROWS):
            if key // ROLES in things:
                own_rows[SCALAR_ROWS + things[key // ROLES] * ROLES + key % ROLES] = place
        return Network(self.layers, starts, traits, amounts, own_rows)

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
    # The first files had neither `rules` nor `own`.
    traits, own = tuple(map(str, header["traits"])), list(map(int, header.get("own", ())))
    numbers, layers, sizes = (
        _little_endian(array("h", rest)),
        {},
        layer_sizes(len(traits), len(own)),
    )
    if len(numbers) != sum(sizes.values()):
        raise ValueError("numbers")
    for name, size in sizes.items():
        layers[name], numbers = numbers[:size], numbers[size:]
    return Weights(str(header["pack"]), str(header.get("rules", "")), traits, own, layers)


def _little_endian(numbers: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def weights_from_bytes(data: bytes) -> Weights:
    """Read what `Weights.to_bytes` wrote, or raise a `ValueError` that says what is wrong."""
    try:
        weights = restore_weights(zlib.decompressobj().decompress(data, MAX_BYTES))
        if max(map(largest_size, weights.layers.values())) <= LARGEST_WEIGHT:
            return weights
    except (zlib.error, ValueError, KeyError, TypeError, OverflowError, RecursionError):
        pass
    except LookupError:
        raise ValueError(
            "these weights are for the network of another release; train them again"
        ) from None
    raise ValueError("this is not a whole file of weights from `ageofciv train`")


def load_weights(path: "str | os.PathLike[str]") -> Weights:
    """Read a file of weights. One that does not fit raises a `ValueError` that names it."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"weights must be the path of a file, not {quote(path)}")
    try:
        return weights_from_bytes(read_file(Path(path), MAX_BYTES))
    except (Unreadable, ValueError) as error:
        raise ValueError(f"{path}: {error}") from None


def is_weights_file(path: Path) -> bool:
    """Return whether a file holds weights, of this release or another."""
    try:
        return zlib.decompressobj().decompress(read_file(path, 9999)).startswith(b'{"design"')
    except (Unreadable, zlib.error):
        return False


@cache
def shipped_weights(name: str) -> Weights:
    return load_weights(SHIPPED[name])


def weights_for(pack: Pack) -> Weights:
    """Return the built-in cards' weights for those very cards, and the general ones for any other."""
    built_in = shipped_weights(BUILT_IN)
    return built_in if built_in.knows(pack) else shipped_weights(ANY_PACK)


@per_pack
def network_for(pack: Pack, weights: Weights | None = None) -> Network:
    return (weights or weights_for(pack)).fitted_to(pack)
