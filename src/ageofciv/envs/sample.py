"""An environment takes its cards, expansions and options from a sample game."""

from collections.abc import Iterable, Mapping

import numpy as np

from ageofciv.cards.faults import quote
from ageofciv.cards.pack import Pack
from ageofciv.envs.encoding import check_version
from ageofciv.game.game import Game


def sample_game(
    players: int,
    pack: Pack | None,
    expansions: Iterable[str],
    options: Mapping[str, str] | None,
    version: int | None,
) -> Game:
    check_version(version)
    return Game(players, 0, pack, expansions, None, options)


def check_flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, not {quote(value)}")
    return bool(value)
