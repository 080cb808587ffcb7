"""These locks need no GIL. Compiled, they give way to the C in the .pxd beside them."""

import _thread
from contextlib import nullcontext

Lock = _thread.LockType
without_gil = nullcontext()  # `setup.py` makes a `with` block of this release the GIL


def new_lock() -> Lock:
    return _thread.allocate_lock()


def free_lock(lock: Lock) -> None:
    """Do nothing, since Python frees its own."""


def acquire_lock(lock: Lock, waits: bool) -> bool:
    return lock.acquire(waits)


def release_lock(lock: Lock) -> None:
    lock.release()
