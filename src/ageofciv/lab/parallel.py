"""Run numbered games in batches: here, on all cores, or on a Dask cluster."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from functools import cache, partial
from typing import Any, TypeVar

from ageofciv import engine
from ageofciv.bots.weights import SHIPPED
from ageofciv.cards.faults import quote
from ageofciv.workers import process_pool

T = TypeVar("T")
Work = Callable[[range], list[T]]
Batches = Callable[[int], Iterator[range]]  # for so many workers
BATCHES_A_WORKER = 12  # enough to show progress and to finish together
LARGEST_BATCH = 250
CLUSTER_SECONDS = 20  # to wait for a scheduler, and then for its first worker


def run_in_parallel(
    work: Work[T], numbers: range, jobs: int, scheduler: str | None = None, smallest_batch: int = 1
) -> Iterator[T]:
    """The results of `work` on these numbers, in order. Bad input is a `ValueError`."""
    batches = partial(_batches, numbers, smallest_batch)
    if scheduler is not None:
        yield from _on_cluster(work, batches, scheduler)
    elif jobs == 1:
        for batch in batches(1):
            yield from work(batch)
    else:
        pool = process_pool(min(jobs, len(numbers)))
        try:
            yield from _in_order(partial(pool.submit, work), batches, jobs)
        except BrokenExecutor:
            raise ValueError(
                "A worker process was killed or crashed, perhaps for lack of memory. "
                "Run the command again, with fewer --jobs if that repeats."
            ) from None
        finally:
            pool.shutdown(kill_workers=True)  # after Ctrl+C, nobody wants to wait for a batch


def _batches(numbers: range, smallest: int, workers: int) -> Iterator[range]:
    count = len(numbers)
    size = min(count // (workers * BATCHES_A_WORKER), LARGEST_BATCH)
    size = max(size, min(smallest, count // workers), 1)
    return (numbers[first : first + size] for first in range(0, count, size))


def _in_order(submit: Callable[[range], Any], batches: Batches, workers: int) -> Iterator[Any]:
    """Only so many batches are out at a time, so a long run needs no more memory."""
    pending: deque[Any] = deque()
    for batch in batches(workers):
        pending.append(submit(batch))
        if len(pending) >= max(4 * workers, 64):
            yield from pending.popleft().result()
    while pending:
        yield from pending.popleft().result()


@cache
def build_name() -> str:
    """All that a seed's results depend on."""
    digest = hashlib.sha256(SHIPPED.read_bytes())
    for layer in ("engine", "cards", "game", "bots", "lab"):
        for path in sorted((SHIPPED.parents[1] / layer).rglob("*.py")):
            digest.update(path.read_text("utf-8").encode())
    return f"{'compiled' if engine.compiled else 'plain'} {digest.hexdigest()[:8]}"


def _if_same_build(build: str, work: Work[T], batch: range) -> list[T]:
    if build != build_name():
        raise ValueError(
            f"A worker has another build of ageofciv ({build_name()}, not {build}), so its results "
            "would differ. Install the same one on every machine."
        )
    return work(batch)


def _on_cluster(work: Work[T], batches: Batches, address: str) -> Iterator[T]:
    """Dask plays a lost worker's batches again elsewhere."""
    try:
        from distributed import Client, KilledWorker
    except ModuleNotFoundError:
        raise ValueError("--scheduler needs Dask: pip install '.[dask]' in a clone") from None
    try:
        client = Client(address, timeout=CLUSTER_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ValueError(f"No Dask scheduler answers at {quote(address)}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_SECONDS)
            submit = partial(client.submit, partial(_if_same_build, build_name(), work), pure=False)
            yield from _in_order(submit, batches, max(sum(client.nthreads().values()), 1))
        except TimeoutError:
            raise ValueError(f"The Dask scheduler at {quote(address)} has no workers") from None
        except (OSError, ImportError, RuntimeError, KilledWorker, CancelledError) as error:
            raise ValueError(
                f"The Dask cluster failed: {error}. Its scheduler and workers need ageofciv."
            ) from None
