"""This gives the compiled parts of the environments, from the build that is in use."""

from ageofciv.engine.build import use_compiled
from ageofciv.envs.crew import Crew, Helper
from ageofciv.envs.encoder import Encoder, Masker, reward_of
from ageofciv.envs.rows import Record, Row, row_of, seed_after
from ageofciv.envs.stepper import Rival, Stepper

use_compiled(globals())
