"""Carry out the lab's plans in this process, with no journal."""

from functools import partial

from ageofciv.lab.plans import Games, Run


def finished(plan, seen=None):
    """Return the plan's result. Each game's result is also appended to `seen`."""
    run = Run(plan)
    while games := run.request:
        for result in games.play(games.numbers):
            if seen is not None:
                seen.append(result)
            run.take(result)
    return run.result


def greedy_plan(*_, **__):
    """Ask for a game that needs more memory than any machine has."""
    yield Games("greedy", partial(map, bytearray), range(2**60, 2**60 + 1), bytearray)
