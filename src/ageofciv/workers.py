"""Worker processes that never outlive their parent."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def process_pool(size: int) -> ProcessPoolExecutor:
    # Forking would copy the parent's threads' locks and its listening socket.
    pool = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start_worker)
    if sys.version_info < (3, 11, 5):
        # These wait for ever to send a job to a dead worker (CPython's gh-94777). Debian 12 has one.
        pool._call_queue.cancel_join_thread()  # type: ignore[attr-defined]
    return pool


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
