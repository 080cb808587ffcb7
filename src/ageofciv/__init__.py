"""An unofficial edition of the board game Age of Civilization.

The names in `__all__` are public. Every other submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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
# Each name is imported when it is first used, so that a program waits only for what it needs.
_HOMES = {
    "Account": "cards.account",
    "Analysis": "analysis.position",
    "Bot": "bots",
    "Game": "game.game",
    "IllegalMove": "game.notation",
    "ImportedPack": "importing.packs",
    "Move": "game.notation",
    "Pack": "cards.pack",
    "PackError": "cards.faults",
    "analyse": "analysis.position",
    "bot": "bots",
    "import_pack": "importing.packs",
    "load_pack": "importing.packs",
}

if not TYPE_CHECKING:  # A type checker would take any misspelt name for one of these.

    def __getattr__(name: str) -> object:
        if name == "envs":
            return import_module("ageofciv.envs")
        if name not in _HOMES:
            raise AttributeError(f"module 'ageofciv' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"ageofciv.{_HOMES[name]}"), name)
        return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
