"""This gives the compiled planner, from the build that is in use."""

from ageofciv.engine.build import use_compiled
from ageofciv.lab.hunt.planner import Planner

use_compiled(globals())
