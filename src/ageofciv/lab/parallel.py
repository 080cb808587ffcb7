"""Run numbered games in batches: here, on all cores, or on a Dask cluster."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ageofciv import engine
from ageofciv.bots.levels import LADDER
from ageofciv.bots.weights import SHIPPED
from ageofciv.cards.faults import quote
from ageofciv.extras import needing_extra
from ageofciv.workers import process_pool

T = TypeVar("T")
Work = Callable[[range], list[T]]
BATCHES_A_WORKER = 12  # These are enough to show progress and to finish together.
LARGEST_BATCH = 250
CLUSTER_SECONDS = 20  # This is the wait for a scheduler, and then for its first worker.


class Workers(NamedTuple):
    submit: Callable[..., Any]  # This takes a function and its arguments, and returns a future.
    size: int


def run_in_parallel(
    work: Work[T], numbers: range, jobs: int, scheduler: str | None = None, smallest_batch: int = 1
) -> Iterator[T]:
    """Yield the results of `work` on these numbers, in order. Bad input raises `ValueError`."""
    with workers_on(min(jobs, max(len(numbers), 1)), scheduler) as workers:
        yield from in_order(workers, work, numbers, smallest_batch)


def workers_on(jobs: int, scheduler: str | None = None) -> AbstractContextManager[Workers]:
    """Start `jobs` processes, or connect to a Dask scheduler. A failure raises `ValueError`."""
    if scheduler is not None:
        return _cluster(scheduler)
    return nullcontext(Workers(_Deferred, 1)) if jobs == 1 else _processes(jobs)


class _Deferred:
    """A future whose work is done in this process, when its result is asked for."""

    def __init__(self, work: Callable[..., Any], *arguments: object) -> None:
        self.result = partial(work, *arguments)


@contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    pool = process_pool(jobs)
    try:
        yield Workers(pool.submit, jobs)
    except BrokenExecutor:
        raise ValueError(
            "A worker process was killed or crashed, perhaps for lack of memory. "
            "Run the command again, with fewer --jobs if that repeats."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)  # After Ctrl+C, nobody wants to wait for a batch.


def _batches(numbers: range, smallest: int, workers: int) -> Iterator[range]:
    count = len(numbers)
    size = min(count // (workers * BATCHES_A_WORKER), LARGEST_BATCH)
    size = max(size, min(smallest, count // workers), 1)
    return (numbers[first : first + size] for first in range(0, count, size))


def in_order(
    workers: Workers, work: Work[T], numbers: range, smallest_batch: int = 1
) -> Iterator[T]:
    """Yield the results of `work` in order, with few batches out at a time to bound the memory."""
    pending: deque[Any] = deque()
    for batch in _batches(numbers, smallest_batch, workers.size):
        pending.append(workers.submit(work, batch))
        if len(pending) >= max(4 * workers.size, 64):
            yield from pending.popleft().result()
    while pending:
        yield from pending.popleft().result()


@cache
def build_name() -> str:
    """Name this build by a hash of all the code and weights that a seed's results depend on."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in SHIPPED.values()))
    digest.update(repr(LADDER).encode())
    for layer in ("engine", "cards", "game", "bots", "lab"):
        for path in sorted((Path(__file__).parents[1] / layer).rglob("*.py")):
            digest.update(path.read_text("utf-8").encode())
    return f"{'compiled' if engine.compiled else 'plain'} {digest.hexdigest()[:8]}"


def _if_same_build(build: str, work: Callable[..., T], *arguments: object) -> T:
    if build != build_name():
        raise ValueError(
            f"A worker has another build of ageofciv ({build_name()}, not {build}), so its results "
            "would differ. Install the same one on every machine."
        )
    return work(*arguments)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    """Use a Dask cluster's workers. Dask plays a lost worker's batches again elsewhere."""
    with needing_extra("dask"):
        from distributed import Client, KilledWorker
        from distributed.comm import CommClosedError
    try:
        client = Client(address, timeout=CLUSTER_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ValueError(f"No Dask scheduler answers at {quote(address)}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_SECONDS)

            def submit(work: Callable[..., Any], *arguments: object) -> Any:
                job = partial(_if_same_build, build_name(), work, *arguments)
                return client.submit(job, pure=False)

            yield Workers(submit, max(sum(client.nthreads().values()), 1))
        except TimeoutError:
            raise ValueError(f"The Dask scheduler at {quote(address)} has no workers") from None
        except (CommClosedError, ImportError, RuntimeError, KilledWorker, CancelledError) as error:
            raise ValueError(
                f"The Dask cluster failed: {error}. Its scheduler and workers need ageofciv."
            ) from None
