"""Thinking that no clock cuts short, so that it gives the same answer on any machine.

A server's workers import this module, so it imports little.
"""

import math
from types import SimpleNamespace

from ageofciv.bots import timed_move

STOPPED_CLOCK = SimpleNamespace(thread_time=lambda: 0.0)  # for `analysis.plans.time`


def bot_move(level, seed, game, seconds=math.inf, weights=None):
    """Only `hard` keeps its time, since it thinks for as long as it is given."""
    return timed_move(level, seed, game, seconds if level == "hard" else math.inf, weights)


def judge_turn(game, turn):
    from ageofciv.analysis import plans, review

    plans.time = STOPPED_CLOCK  # for good, so this is for the worker of a test's own server
    return review.judge_turn(game, turn)
