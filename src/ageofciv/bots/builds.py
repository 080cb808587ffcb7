"""This gives the compiled parts of the bots, from the build that is in use."""

from ageofciv.bots.budget import edges_for, iterations_for, share_of_turn
from ageofciv.bots.chooser import Chooser
from ageofciv.bots.features import Features
from ageofciv.bots.guards import Guards, rested_last_turn
from ageofciv.bots.last_turn import LastTurn
from ageofciv.bots.network import Evaluator, Network, largest_size
from ageofciv.bots.ranking import Ranking
from ageofciv.bots.search import Search
from ageofciv.engine.build import use_compiled

use_compiled(globals())
