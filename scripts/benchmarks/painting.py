"""Time a game's moves in Chromium on each screen, and give the time within which 95% fall."""

import sys

from benchmarks.run import BUILT_IN, Run

PAINTED = "95% of moves painted, desktop"


def measure(run: Run) -> None:
    import page_speed  # It needs Playwright, which no other part does.

    for found in page_speed.measure(delays=[0], moves=3 if run.given.brief else sys.maxsize):
        for stage in found.times:
            run.add(f"95% of moves {stage}, {found.size}", BUILT_IN, [found.within(stage) / 1000])
        if found.review:
            run.add(f"a review, {found.size}", BUILT_IN, [found.review])
