"""The public environments for learning are `batch`, `gymnasium`, `openspiel` and `pettingzoo`."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from ageofciv.cards.pack import Pack
from ageofciv.envs.rivals import RivalsGiven
from ageofciv.extras import needing_extra

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

    from ageofciv.envs.batched import Batch

__all__ = ["batch"]


def batch(
    n: int,
    players: int = 2,
    pack: Pack | None = None,
    expansions: Iterable[str] = (),
    options: Mapping[str, str] | None = None,
    *,
    seed: int | None = None,
    rivals: RivalsGiven | None = None,
    dtype: "DTypeLike" = "float32",
    threads: int = 1,
    skip_forced: bool = False,
    autoreset: bool = True,
    version: int | None = None,
) -> "Batch":
    """Make `n` games that move together, as arrays. With `rivals`, bots play all seats but one."""
    with needing_extra("batch"):
        from ageofciv.envs.batched import Batch
        from ageofciv.envs.sample import sample_game
    sample = sample_game(players, pack, expansions, options, version)
    return Batch(n, sample, seed, rivals, dtype, threads, skip_forced, autoreset)
