"""Worker processes that never outlive their parent."""

import multiprocessing
import os
import signal
import threading
from functools import cache
from typing import Any

import loky


def cores() -> int:
    return int(loky.cpu_count())


def process_pool(size: int, *, niceness: int = 0, idle_seconds: float | None = None) -> Any:
    """A `loky` executor. Unlike the standard one, it can kill its workers."""
    lifeline = _lifeline()[0]
    return loky.ProcessPoolExecutor(
        size, timeout=idle_seconds, initializer=_start_worker, initargs=(lifeline, niceness)
    )


@cache
def _lifeline() -> tuple[Any, Any]:
    """A pipe that nobody writes to. Its readers see it close when this process dies."""
    return multiprocessing.Pipe(duplex=False)


def _start_worker(lifeline: Any, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()


def _exit_with_parent(lifeline: Any) -> None:
    try:
        lifeline.recv()
    finally:
        os._exit(1)
