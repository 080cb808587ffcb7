"""A prepared deal."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Self

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import Spec
from ageofciv.game.game import Game, play_all
from ageofciv.importing.packs import load_pack

DATA = Path(__file__).parent / "data"
PLAYER = 0  # the person's seat


@cache
def cards() -> Pack:
    """The scenarios have a pack of their own, so that a medal always means the same."""
    return load_pack(DATA / "cards.toml")


class PreparedDeal(Spec):
    rivals: list[str]  # their levels, in turn order
    expansions: list[str] = []
    deal: dict[str, list[str]]
    opening: list[str] = []  # moves that are played already

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.model_validate(tomllib.loads(path.read_text("utf-8")))

    @property
    def pack(self) -> Pack:
        return cards()

    def game(self) -> Game:
        game = Game(1 + len(self.rivals), 0, self.pack, self.expansions, self.deal)
        return play_all(game, self.opening)
