"""An unofficial edition of the board game Age of Civilization.

The names in `__all__` are public. Every submodule is internal.
"""

from ageofciv.bots import Bot, bot
from ageofciv.cards.faults import PackError
from ageofciv.cards.loading import load_pack
from ageofciv.cards.pack import Pack
from ageofciv.game.game import Game
from ageofciv.game.notation import IllegalMove, Move

__all__ = ["Bot", "Game", "IllegalMove", "Move", "Pack", "PackError", "bot", "load_pack"]
