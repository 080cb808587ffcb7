"""The parts of the bots that are compiled with the engine, in the build that is in use."""

from typing import TYPE_CHECKING

from ageofciv.engine import compiled

if TYPE_CHECKING or compiled is None:
    from ageofciv.bots.features import Sight
    from ageofciv.bots.network import Judge, Network
    from ageofciv.bots.search import Search
    from ageofciv.bots.valuation import turn_worth
else:
    Judge, Network, Sight = compiled.Judge, compiled.Network, compiled.Sight
    Search, turn_worth = compiled.Search, compiled.turn_worth

__all__ = ["Judge", "Network", "Search", "Sight", "turn_worth"]
