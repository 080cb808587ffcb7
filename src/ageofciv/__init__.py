"""An unofficial edition of the board game Age of Civilization.

The names in `__all__` are public. Every other submodule is internal.
"""

from ageofciv import envs
from ageofciv.analysis.position import Analysis, analyse
from ageofciv.bots import Bot, bot
from ageofciv.cards.account import Account
from ageofciv.cards.faults import PackError
from ageofciv.cards.pack import Pack
from ageofciv.game.game import Game
from ageofciv.game.notation import IllegalMove, Move
from ageofciv.importing.packs import ImportedPack, import_pack, load_pack

__all__ = [
    "Account",
    "Analysis",
    "Bot",
    "Game",
    "IllegalMove",
    "ImportedPack",
    "Move",
    "Pack",
    "PackError",
    "analyse",
    "bot",
    "envs",
    "import_pack",
    "load_pack",
]
