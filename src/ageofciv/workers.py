"""Start worker processes that never outlive their parent."""

import asyncio
import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from mmap import PAGESIZE
from pathlib import Path
from typing import Any

# A worker that got no memory ends with our own exit code, or with that of Rust's abort.
_OUT_OF_MEMORY = (12, -signal.SIGABRT)
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # These are defined in malloc.h.


class WorkerEnded(Exception):
    """The process crashed or was ended before it had answered."""


class Worker:
    """One process that runs a job at a time. Jobs, their arguments and their answers are pickled.

    A job that uses more than `seconds` of processor time ends in a `TimeoutError`, except on
    Windows. On Linux, one that asks for more than `most_bytes` ends in a `MemoryError`.
    """

    def __init__(self, niceness: int, seconds: float, most_bytes: int | None = None) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        settings = (theirs, _lifeline()[0], niceness, seconds, most_bytes)
        self._process = context.Process(target=_serve, args=settings, daemon=True)
        with theirs:
            self._process.start()
        # In a thread, pickling blocks no event loop.
        self._thread = ThreadPoolExecutor(1, "worker")
        self.was_ended = False

    @property
    def resident_bytes(self) -> int:
        return 0 if self.was_ended else resident_bytes(self._process.pid)

    def start(self, job: Callable[..., Any], *arguments: Any) -> asyncio.Future[Any]:
        return asyncio.wrap_future(self._thread.submit(self._call, job, arguments))

    def end(self) -> None:
        if not self.was_ended:
            self.was_ended = True
            self._process.kill()
            self._thread.submit(self._process.join)
            self._thread.shutdown(wait=False)

    def _call(self, job: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        try:
            self._pipe.send((job, arguments))
            answer, error = self._pipe.recv()
        except (EOFError, OSError):
            self._process.join()
            if self._process.exitcode in _OUT_OF_MEMORY:
                raise MemoryError from None
            if sys.platform != "win32" and self._process.exitcode == -signal.SIGPROF:
                raise TimeoutError from None
            raise WorkerEnded from None
        try:
            if error:
                raise error
            return answer
        finally:
            del error  # Its traceback holds this frame, and a cycle would keep the arguments.


def resident_bytes(pid: int | None) -> int:
    """Return how much memory a process takes. Only Linux says, and elsewhere this is 0."""
    try:
        return int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) * PAGESIZE
    except OSError:
        return 0


def return_freed_memory() -> None:
    """Make glibc give large blocks back to the system. By default each thread keeps its own."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, 300_000)  # This is more than asyncio takes for each read.
        mallopt(_M_ARENA_MAX, 1)


def cores() -> int:
    import loky  # A server's workers import this module, and are smaller without loky.

    return int(loky.cpu_count())


def process_pool(size: int) -> Any:
    """Make a `loky` executor. Unlike the standard one, it can kill its workers."""
    import loky

    return loky.ProcessPoolExecutor(size, initializer=_start_worker, initargs=(_lifeline()[0],))


@cache
def _lifeline() -> tuple[Any, Any]:
    """Return a pipe that nobody writes to. Its readers see it close when this process dies."""
    return multiprocessing.Pipe(duplex=False)


def _serve(pipe: Any, lifeline: Any, niceness: int, seconds: float, most_bytes: int | None) -> None:
    _start_worker(lifeline)
    return_freed_memory()
    if hasattr(os, "nice"):
        os.nice(niceness)
    # Where NumPy is installed, openpyxl imports it, and it reserves 90 MB that no job uses.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    if most_bytes and sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= hard < most_bytes:
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, hard))
    try:
        while True:
            # The timer's signal ends the process, even inside a library's C code.
            if sys.platform != "win32":
                signal.setitimer(signal.ITIMER_PROF, seconds)
            pipe.send(_outcome(*pipe.recv()))
    except MemoryError:
        os._exit(_OUT_OF_MEMORY[0])  # Reporting the error would take memory too.
    except (EOFError, ConnectionError):
        return


def _outcome(job: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, Exception | None]:
    try:
        return job(*arguments), None
    except MemoryError:
        raise
    except Exception as error:
        error.add_note("In a worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return None, error.with_traceback(None)


def _start_worker(lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl+C.
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()


def _exit_with_parent(lifeline: Any) -> None:
    try:
        lifeline.recv()
    finally:
        os._exit(1)
