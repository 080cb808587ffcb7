"""Thinking that no clock cuts short, so that it gives the same answer on any machine.

A server's workers import this module, so it imports little.
"""

from types import SimpleNamespace

STOPPED_CLOCK = SimpleNamespace(thread_time=lambda: 0.0)  # for `analysis.plans.time`


def judge_turn(game, turn, weights=None):
    from ageofciv.analysis import plans, review

    plans.time = STOPPED_CLOCK  # for good, so this is for the worker of a test's own server
    return review.judge_turn(game, turn, weights)
