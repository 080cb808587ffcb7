"""Load a server with 500 tables for 20 minutes. Each checkout's gets as long, since short runs cost more."""

import server_load

from benchmarks.run import BUILT_IN, OURS, Run

CPU, DELAY = "the server's CPU for a move", "99% of moves shown within"
RATE, SECONDS, BRIEF_SECONDS = 375, 1200, 15


def measure(run: Run) -> None:
    for checkout in run.checkouts:
        (found,) = server_load.measure(
            rates=[RATE],
            seconds=BRIEF_SECONDS if run.given.brief else SECONDS,
            postgresql=run.given.postgresql,
            checkout=None if checkout == OURS else checkout.python.parents[2],
        )
        times = {CPU: found.cpu_ms, DELAY: found.p99_ms, "the longest pause": found.pause_ms}
        for name, milliseconds in times.items():
            run.add(name, BUILT_IN, [milliseconds / 1000], checkout=checkout.name)
