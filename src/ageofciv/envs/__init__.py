"""The public environments for learning are `batch`, `gymnasium`, `openspiel` and `pettingzoo`."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from ageofciv.cards.pack import Pack
from ageofciv.envs.rivals import RivalsGiven
from ageofciv.extras import needing_extra

if TYPE_CHECKING:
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
    version: int | None = None,
) -> "Batch":
    """Make `n` games that move together, as arrays. With `rivals`, bots play all seats but one."""
    with needing_extra("batch"):
        from ageofciv.envs.batched import Batch
        from ageofciv.envs.sample import sample_game
    return Batch(n, sample_game(players, pack, expansions, options, version), seed, rivals)
