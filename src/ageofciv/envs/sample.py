"""The game that an environment takes its cards and terms from."""

from collections.abc import Iterable, Mapping

from ageofciv.cards.loading import BUILT_IN, FIRST_EDITION, shipped_pack
from ageofciv.cards.pack import Pack
from ageofciv.game.game import Game


def usual_pack(version: object) -> Pack:
    """Version 1 cannot show the built-in cards, so a program that asks for it keeps the first ones."""
    return shipped_pack(FIRST_EDITION if version == 1 else BUILT_IN)


def sample_game(
    players: int,
    pack: Pack | None,
    expansions: Iterable[str],
    options: Mapping[str, str] | None,
    version: int | None,
) -> Game:
    return Game(
        players, 0, usual_pack(version) if pack is None else pack, expansions, None, options
    )
