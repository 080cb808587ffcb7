"""This gives the compiled readers of a seat, from the build that is in use."""

from ageofciv.engine.build import use_compiled
from ageofciv.game.seats import changes_in, empire_of, empire_section, player_of, player_section

use_compiled(globals())
