"""Read a prepared deal from its file."""

from functools import cache
from pathlib import Path
from typing import Self

import tomli

from ageofciv.cards.pack import Pack
from ageofciv.cards.strict_model import StrictModel
from ageofciv.game.game import Game, play_all
from ageofciv.importing.packs import load_pack

DATA = Path(__file__).parent / "data"
PLAYER = 0  # The person always has this seat.


@cache
def cards() -> Pack:
    """Load the scenarios' pack. They have one of their own, so that a medal always means the same."""
    return load_pack(DATA / "cards.toml")


class PreparedDeal(StrictModel):
    rivals: list[str]  # These are the bots' levels, in turn order.
    expansions: list[str] = []
    deal: dict[str, list[str]]
    opening: list[str] = []  # These moves are played before the person starts.

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.model_validate(tomli.loads(path.read_text("utf-8")))

    @property
    def pack(self) -> Pack:
        return cards()

    def game(self) -> Game:
        game = Game(1 + len(self.rivals), 0, self.pack, self.expansions, self.deal)
        return play_all(game, self.opening)
