"""Terms are what a table plays by: the clock, the cards, the expansions and the options."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ageofciv.cards.pack import Pack
from ageofciv.game.game import Game
from ageofciv.game.options import OPTIONS
from ageofciv.game.setup import EXPANSIONS, expansions_of
from ageofciv.server.errors import Refused
from ageofciv.server.user_text import one_of
from ageofciv.text.language import N_


class Terms(NamedTuple):
    turn_seconds: int  # 0 for no clock
    pack: str  # its key, as in the address of its pages
    expansions: Sequence[str]
    options: Mapping[str, str]

    def game(self, players: int, pack: Pack) -> Game:
        """Check the terms, and deal a new game by them."""
        chosen = [one_of("expansion", name, *EXPANSIONS) for name in self.expansions]
        if not set(chosen) <= set(expansions_of(pack)):
            raise Refused(N_("This pack has no cards for an expansion that you chose."))
        named = {one_of("options", name, *OPTIONS): value for name, value in self.options.items()}
        checked = {
            name: one_of(name, value, *OPTIONS[name].values) for name, value in named.items()
        }
        return Game(players, pack=pack, expansions=chosen, options=checked)
