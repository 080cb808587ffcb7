"""This gives the compiled parts of training, from the build that is in use."""

from ageofciv.engine.build import use_compiled
from ageofciv.lab.training.learner import Learner, Lesson, as_floats, as_integers, float_zeros
from ageofciv.lab.training.self_play import SelfPlay

use_compiled(globals())
