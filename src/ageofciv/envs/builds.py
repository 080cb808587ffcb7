"""This gives the compiled parts of the environments, from the build that is in use."""

from ageofciv.engine.build import use_compiled
from ageofciv.envs.encoder import Encoder, Masker, reward_of
from ageofciv.envs.stepper import Row, Stepper, seed_after

use_compiled(globals())
