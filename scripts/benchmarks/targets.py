"""Each target compares a figure on the built-in cards with a peer's, or with an earlier commit's."""

from collections.abc import Iterator
from typing import NamedTuple

from benchmarks import engine, environments, load, painting, start_up
from benchmarks.run import BUILT_IN, SECONDS, Figure

BASELINE = "b6e484a"


class Target(NamedTuple):
    name: str
    unit: str
    times: float  # as fast
    peer: str = ""  # Without one, it is the same work in another checkout.
    commit: str = ""  # for which the target was set
    limit: float = 0  # in seconds, in place of either


TARGETS = (
    Target(engine.FROM_PYTHON, "moves/s", 1.3, engine.HEARTS),
    Target(engine.INSIDE, "moves/s", 6, engine.HEARTS),
    Target(environments.COMPACT, "steps/s", 1, environments.PGX),
    Target(environments.THREADED, "steps/s", 1.8, environments.PGX),
    Target(environments.WITH_RIVALS, "steps/s", 15, commit=BASELINE),
    Target(start_up.FIRST_GAME, SECONDS, 3, commit=BASELINE),
    Target(start_up.VERSION, SECONDS, 3, commit=BASELINE),
    Target(load.CPU, SECONDS, 2, commit=BASELINE),
    Target(load.DELAY, SECONDS, 1, limit=0.1),
    Target(painting.PAINTED, SECONDS, 1, limit=0.05),
)


def times_as_fast(ours: Figure, theirs: Figure) -> float:
    return ours.value / theirs.value if ours.unit.endswith("/s") else theirs.value / ours.value


def verdicts(figures: list[Figure]) -> Iterator[tuple[Figure, Figure | None, Target]]:
    """Yield each figure that has a target, with the one to compare it with if that was measured."""
    for target in TARGETS:
        found = {
            (each.name, each.checkout): each
            for each in figures
            if each.unit == target.unit
            and (each.case.startswith(BUILT_IN) or each.name == target.peer)
        }
        if ours := found.get((target.name, "")):
            theirs = found.get((target.peer or target.name, target.commit))
            yield ours, ours._replace(value=target.limit) if target.limit else theirs, target
