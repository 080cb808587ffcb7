"""This gives the compiled parts of the bots, from the build that is in use."""

from ageofciv.bots.features import Features
from ageofciv.bots.network import Evaluator, Network, largest_size
from ageofciv.bots.search import Search
from ageofciv.engine.build import use_compiled

use_compiled(globals())
