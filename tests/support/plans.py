"""Carry out the lab's plans in this process, with no journal."""

from ageofciv.lab.plans import Run


def finished(plan, seen=None):
    """Return the plan's result. Each game's result is also appended to `seen`."""
    run = Run(plan)
    while games := run.request:
        for result in games.play(games.numbers):
            if seen is not None:
                seen.append(result)
            run.take(result)
    return run.result
