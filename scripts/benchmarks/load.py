"""Load a server with 500 tables for 20 minutes, and each other checkout's for a shorter time."""

import server_load

from benchmarks.run import BUILT_IN, OURS, Run

CPU, DELAY = "the server's CPU for a move", "99% of moves shown within"
RATE, MINUTES, OTHERS_MINUTES = 375, 20, 2


def measure(run: Run) -> None:
    for checkout in run.checkouts:
        seconds = 60 * (MINUTES if checkout == OURS else OTHERS_MINUTES)
        (found,) = server_load.measure(
            rates=[RATE],
            seconds=15 if run.given.brief else seconds,
            postgresql=run.given.postgresql,
            checkout=None if checkout == OURS else checkout.python.parents[2],
        )
        times = {CPU: found.cpu_ms, DELAY: found.p99_ms, "the longest pause": found.pause_ms}
        for name, milliseconds in times.items():
            run.add(name, BUILT_IN, [milliseconds / 1000], checkout=checkout.name)
